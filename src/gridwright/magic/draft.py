"""A magic square in the editor."""

from collections.abc import Mapping
from typing import Any

from gridwright.constraints.fields import Choice, Field, ListOf, Optional, Whole
from gridwright.families.draft import Draft
from gridwright.magic.kinds import TYPES
from gridwright.magic.puzzle import MAX_ORDER

SETTINGS: Mapping[str, Field[Any]] = {
    "type": Choice(*TYPES),
    "numbers": Optional(ListOf(Whole(1))),
    "sum": Optional(Whole(1)),
}


class MagicDraft(Draft):
    usual_shape, sides = (4, 4), range(3, MAX_ORDER + 1)

    @property
    def settings(self) -> tuple[Mapping[str, Field[Any]], Mapping[str, Any]]:
        return SETTINGS, {"type": TYPES[0], **self.record}
