"""A Survo puzzle in the editor. Any of its sums may be null."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from gridwright.constraints.fields import Field, ListOf, Optional, Whole
from gridwright.core.values import sized
from gridwright.families.clues import Total
from gridwright.families.draft import Draft
from gridwright.families.family import Family
from gridwright.survo.kinds import MAX_CELLS

KEYS = ("row_sums", "column_sums")


class SurvoDraft(Draft):
    usual_shape, is_square, sides = (3, 4), False, range(1, 21)

    @classmethod
    def blank(cls, family: type[Family], height: int, width: int) -> Self:
        sums = {"row_sums": [None] * height, "column_sums": [None] * width}
        return cls(family, {"kind": family.kind, **sums, "givens": [[0] * width for _ in range(height)]})

    @cached_property
    def stand_in(self) -> Family:
        sums = {key: [total or 0 for total in sized(self.record.get(key), key, MAX_CELLS)] for key in KEYS}
        return self.family.from_record({**self.record, **sums, "constraints": None})

    @cached_property
    def totals(self) -> Sequence[Total]:
        height, width = self.grid.shape
        spots = [(row + 0.5, width + 0.5) for row in range(height)]
        spots += [(height + 0.5, column + 0.5) for column in range(width)]
        stated = [total for key in KEYS for total in self.record[key]]
        return [
            Total(tuple(line.cells), None if total is None else line.sum, line.name, line.kind, spot)
            for line, total, spot in zip(self.grid.lines, stated, spots, strict=True)
        ]

    def with_totals(self, sums: Sequence[int | None]) -> Self:
        height = self.frame.height
        return self.but(row_sums=list(sums[:height]), column_sums=list(sums[height:]))

    @property
    def settings(self) -> tuple[Mapping[str, Field[Any]], Mapping[str, Any]]:
        return {"numbers": Optional(ListOf(Whole(1)))}, self.record

    def with_setting(self, key: str, value: Any) -> Self:
        """Numbers for just the empty cells are written out in full, so that they outlast the next given."""
        return self.but(numbers=super().with_setting(key, value).stand_in.settings().get("numbers"))
