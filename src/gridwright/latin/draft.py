"""A Latin square in the editor."""

from collections.abc import Sequence

from gridwright.families.draft import Draft
from gridwright.latin.puzzle import Calcudoku, Latin


class LatinDraft(Draft):
    @property
    def own_types(self) -> Sequence[str]:
        return [self.family.clue_type] if issubclass(self.family, Latin) and self.family.clue_type else []

    @property
    def is_tiled(self) -> bool:
        return self.family is Calcudoku
