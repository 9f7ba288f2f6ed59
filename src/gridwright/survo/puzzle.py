"""The Survo puzzle: fill a table with 1 to mn, each once, so that rows and columns have the given sums."""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from gridwright.constraints.words import with_sentences, with_traits
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.rules import Rules
from gridwright.core.transform import Transform
from gridwright.core.values import LARGEST_SUM, Grid, number_grid, numbers_in_words, sized, sorted_numbers, whole_number
from gridwright.core.words import column_letters, counted, dimensions, letter_and_row
from gridwright.families.arrangement import Arrangement, lines_of, one_group
from gridwright.families.family import Record
from gridwright.search.deadline import DEFAULT_TIMEOUT
from gridwright.search.join import tables
from gridwright.survo.degree import Degree
from gridwright.survo.kinds import MAX_CELLS as MAX_CELLS
from gridwright.survo.symmetry import canonical_transform

if TYPE_CHECKING:
    from gridwright.logic.rating import Rating


class Survo(Arrangement):
    """Rows are named 1, 2, … and columns A, B, …. In `givens`, 0 is an empty cell.

    `numbers` lists what the table holds in place of 1 to mn, with any repeats; or just what its empty cells hold.
    """

    kind = "survo"
    own_keys = ("row_sums", "column_sums", "numbers", "constraints")
    sums_are_clues = True
    cell_name = staticmethod(letter_and_row)

    def __init__(
        self,
        row_sums: Any = None,
        column_sums: Any = None,
        givens: Any = None,
        *,
        numbers: Any = None,
        constraints: Any = None,
        entries: Any = None,
        candidates: Any = None,
    ) -> None:
        self.row_sums, self.column_sums = _sums(row_sums, "row"), _sums(column_sums, "column")
        height, width = shape = len(self.row_sums), len(self.column_sums)
        if height * width > MAX_CELLS:
            raise TooLarge(f"a {dimensions(shape)} table has {height * width:,} cells; the limit is {MAX_CELLS}")
        self.numbers = range(1, height * width + 1)
        if numbers is not None:
            self.numbers = _numbers(numbers, shape, givens)
            self.needs_instructions = not self.has_usual_numbers
        super().__init__(shape, givens, entries, candidates)
        self._constrain(constraints)
        if tables.fits(height, width) and self.is_plain:
            self.quick_key = (self.kind, shape)
            self._table = tables.pack(self.row_sums + self.column_sums, self.givens)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> Self:
        """Reasoning benchmarks have their own name for the numbers."""
        is_renamed = record.get("numbers") is None and record.get("candidate_numbers") is not None
        return super().from_record({**record, "numbers": record["candidate_numbers"]} if is_renamed else record)

    @property
    def has_usual_numbers(self) -> bool:
        return isinstance(self.numbers, range)

    @property
    def is_plain(self) -> bool:
        return super().is_plain and self.has_usual_numbers

    @classmethod
    def each_of(cls, sums: NDArray[Any], givens: Grid) -> Iterator[Self]:
        """A puzzle for each row of sums and its frozen grid. They are checked, and the join takes them."""
        _, height, width = givens.shape
        packed, size = tables.pack_many(sums, givens), tables.TABLE.itemsize
        numbers, quick_key = range(1, height * width + 1), (cls.kind, (height, width))
        for index, (totals, grid) in enumerate(zip(map(tuple, sums.tolist()), givens, strict=True)):
            puzzle = object.__new__(cls)
            puzzle.row_sums, puzzle.column_sums, puzzle.numbers = totals[:height], totals[height:], numbers
            puzzle.givens, puzzle.quick_key, puzzle._table = grid, quick_key, packed[index * size : (index + 1) * size]
            yield puzzle

    def with_givens(self, givens: Grid) -> Self:
        puzzle = super().with_givens(givens)
        if self.quick_key:
            puzzle._table = tables.pack(self.row_sums + self.column_sums, givens)
        return puzzle

    @property
    def name(self) -> str:
        return with_traits("Survo puzzle", self.constraints)

    @property
    def instructions(self) -> str:
        numbers = numbers_in_words(self.numbers, whole=True)
        how_often = "once" if len(set(self.numbers)) == len(self.numbers) else "as often as it is listed"
        rule = f"Place {numbers}, each {how_often}, so that the rows and columns have the sums shown."
        return with_sentences(rule, self.constraints)

    def _settings(self) -> Record:
        sums = {"row_sums": list(self.row_sums), "column_sums": list(self.column_sums)}
        return sums if self.has_usual_numbers else sums | {"numbers": list(self.numbers)}

    def _empty_rules(self) -> Rules:
        return _rules_of_shape(*self.givens.shape, self.numbers).with_sums(self.row_sums + self.column_sums)

    def _obstacles(self) -> Iterator[str]:
        is_on_others = self.has_usual_numbers and sum(self.numbers) != sum(self.row_sums) == sum(self.column_sums)
        for reason in super()._obstacles():
            yield f'{reason}; if it holds other numbers, list them as "numbers"' if is_on_others else reason

    def rate(self, timeout: float | None = DEFAULT_TIMEOUT) -> "Rating":
        """The rating also has `md` and `stars`, which cost nothing until they are read."""
        rating = super().rate(timeout)
        is_usual = self.has_usual_numbers and not self.constraints
        return replace(rating, degree=Degree(self)) if rating.grade and is_usual else rating

    def _canonical_transform(self) -> Transform | None:
        if self.constraints:
            return None
        return canonical_transform(self._clues(), self.row_sums, self.column_sums)

    @classmethod
    def solve_quickly(cls, puzzles: Sequence[Self], limit: int) -> tuple[Grid, Grid]:
        from gridwright.search.join.solver import solve_tables

        return solve_tables(b"".join([puzzle._table for puzzle in puzzles]), puzzles[0].givens.shape, limit)


@functools.lru_cache(maxsize=16)
def _rules_of_shape(height: int, width: int, numbers: Sequence[int]) -> Rules:
    """All but the sums, which are 0."""
    cells = np.arange(height * width).reshape(height, width)
    rows = lines_of(cells, [0] * height, "row", range(1, height + 1))
    columns = lines_of(cells.T, [0] * width, "column", list(map(column_letters, range(width))))
    return Rules(cells.shape, numbers, one_group(cells), rows + columns, cell_namer=letter_and_row)


def plain_survo(puzzle: object, method: str) -> Survo:
    """The puzzle, if it is one that the published methods can take."""
    if not isinstance(puzzle, Survo):
        raise InvalidInput(f"{method} is for Survo puzzles only; use the default method, auto")
    if not puzzle.has_usual_numbers:
        raise InvalidInput(f"{method} is for tables of 1 to {puzzle.givens.size} only; use the default method, auto")
    if not puzzle.is_plain:
        raise InvalidInput(f"{method} takes givens, not candidates or constraints; use the default method, auto")
    return puzzle


def _numbers(listed: Any, shape: tuple[int, int], givens: Any) -> Sequence[int]:
    """All that the table holds; as a range, if that is 1 to mn."""
    numbers, usual = sorted_numbers(listed, MAX_CELLS), range(1, shape[0] * shape[1] + 1)
    if len(numbers) != len(usual):
        grid = [] if givens is None else number_grid(givens, shape, None, "the givens", letter_and_row).ravel().tolist()
        given = list(filter(None, grid))
        if len(numbers) + len(given) != len(usual):
            empty = f", or {len(usual) - len(given)} for just its empty cells" * bool(given)
            needs = f"a {dimensions(shape)} table needs {counted(len(usual), 'number')}{empty}"
            raise InvalidInput(f"{needs}, not {len(numbers)}")
        numbers = tuple(sorted([*numbers, *given]))
    return usual if numbers == tuple(usual) else numbers


def _sums(values: Any, side: str) -> tuple[int, ...]:
    sums = [] if values is None else sized(values, f"{side}_sums", MAX_CELLS)
    if not sums:
        raise InvalidInput(f"a Survo puzzle needs {side}_sums")
    if set(map(type, sums)) == {int} and max(map(abs, sums)) <= LARGEST_SUM:
        return tuple(sums)
    return tuple(whole_number(total, f"{side} sum {index}", -LARGEST_SUM) for index, total in enumerate(sums, 1))
