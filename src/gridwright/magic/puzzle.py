"""Magic squares to fill in: all numbers differ, and every line has the same sum."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from gridwright.constraints.words import with_sentences, with_traits
from gridwright.core.errors import InvalidInput
from gridwright.core.rules import Group, Line, Rules
from gridwright.core.transform import Transform
from gridwright.core.values import Grid, checked_limit, distinct_numbers, named_choice, numbers_in_words
from gridwright.core.words import counted, listed
from gridwright.families.arrangement import Arrangement, lines_of, one_group
from gridwright.families.family import Record, side_of
from gridwright.magic.construction import checked_order, magic_square
from gridwright.magic.existence import why_impossible
from gridwright.magic.kinds import TYPES
from gridwright.magic.properties import frenicle_form, images, magic_properties
from gridwright.search.deadline import DEFAULT_TIMEOUT, Deadline

MAX_ORDER = 20
MAX_FILLED_ORDER = 500  # a larger square than MAX_ORDER can only be checked
COUNTED_BY_CENSUS = 5
_LINES_OF = {
    "magic": "row, column and diagonal",
    "semi-magic": "row and column",
    "pandiagonal": "row, column and diagonal, broken ones too,",
    "associative": "row, column and diagonal",
}


class Magic(Arrangement):
    """A square on 1 to n², or on any n² different positive `numbers`. In `givens`, 0 is an empty cell.

    A semi-magic square needs only its rows and columns, a magic one both diagonals too, and a pandiagonal one
    every broken diagonal. An associative one is magic, and all cells opposite each other have one sum.
    """

    kind = "magic"
    own_keys = ("order", "type", "numbers", "constraints")

    def __init__(
        self,
        order: int | None = None,
        givens: Any = None,
        *,
        type: str = "magic",
        numbers: Any = None,
        constraints: Any = None,
        entries: Any = None,
        candidates: Any = None,
    ) -> None:
        order = side_of(givens, entries, candidates) if order is None else order
        self.order = checked_order(order, MAX_ORDER if givens is None else MAX_FILLED_ORDER)
        self.type, size = named_choice(type, TYPES, "the type"), self.order**2
        self.numbers = range(1, size + 1) if numbers is None else distinct_numbers(numbers, MAX_ORDER**2)
        if len(self.numbers) != size:
            raise InvalidInput(f"order {self.order} needs {counted(size, 'number')}, not {len(self.numbers)}")
        super().__init__((self.order, self.order), givens, entries, candidates)
        if self.order > MAX_ORDER and not self.givens.all():  # so it is one to solve
            checked_order(self.order, MAX_ORDER)
        self._constrain(constraints)

    @property
    def magic_sum(self) -> int:
        return sum(self.numbers) // self.order

    @property
    def name(self) -> str:
        return with_traits(f"{self.type} square", self.constraints)

    @property
    def instructions(self) -> str:
        numbers = numbers_in_words(self.numbers, whole=True)
        pairs = f", and opposite cells to {self.numbers[0] + self.numbers[-1]}" if self.type == "associative" else ""
        rule = f"Place {numbers}, each once, so that every {_LINES_OF[self.type]} adds up to {self.magic_sum}{pairs}."
        return with_sentences(rule, self.constraints)

    def _settings(self) -> Record:
        settings: Record = {} if self.type == "magic" else {"type": self.type}
        return settings if self.numbers[-1] == self.order**2 else {**settings, "numbers": list(self.numbers)}

    def count(
        self, limit: int | None = None, timeout: float | None = DEFAULT_TIMEOUT, threads: int | None = None
    ) -> int:
        """An empty square of order 5 has too many solutions to visit, so its count comes from the census."""
        if self.order != COUNTED_BY_CENSUS or not self._is_like_a_blank:
            return super().count(limit, timeout, threads)
        from gridwright.magic.counting.shards import Shards

        return Shards(self.order, self.type).count_grids(checked_limit(limit), Deadline(timeout))

    def _empty_rules(self) -> Rules:
        checked_order(self.order, MAX_ORDER)
        return Rules(self.givens.shape, self.numbers, *self._groups_and_lines())

    def _canonical_transform(self) -> Transform | None:
        """To the image that is least when read row by row. For a filled square, that is Frénicle's form."""
        if self.constraints:
            return None
        clues = self._clues().ravel()
        cells = np.arange(clues.size).reshape(self.givens.shape)
        return Transform(min(images(cells), key=lambda image: clues[image].tolist()))

    def remarks(self, grid: Grid) -> Record:
        return {"properties": magic_properties(grid), "frenicle_form": frenicle_form(grid)} if grid.all() else {}

    def rules_to_check(self) -> Rules:
        if self.order <= MAX_ORDER:
            return self.rules
        return Rules.only_for_checking(self.givens, self.numbers, *self._groups_and_lines())

    def _groups_and_lines(self) -> tuple[list[Group], list[Line]]:
        cells = np.arange(self.order**2).reshape(self.order, self.order)
        return one_group(cells), list(self._lines(cells))

    def _lines(self, cells: Grid) -> Iterator[Line]:
        order, total, steps = self.order, self.magic_sum, np.arange(self.order)
        yield from lines_of(cells, [total] * order, "row", steps + 1)
        yield from lines_of(cells.T, [total] * order, "column", steps + 1)
        if self.type == "semi-magic":
            return
        yield Line(cells[steps, steps].tolist(), total, "the main diagonal", "diagonal")
        yield Line(cells[steps, ~steps].tolist(), total, "the anti-diagonal", "anti-diagonal")
        if self.type == "pandiagonal":
            for kind, direction, starts in (("diagonal", 1, steps[1:]), ("anti-diagonal", -1, steps[:-1])):
                for start in starts.tolist():
                    broken = cells[steps, (start + direction * steps) % order].tolist()
                    yield Line(broken, total, f"the broken {kind} from r1c{start + 1}", kind)
        if self.type == "associative":
            pair_sum, last = self.numbers[0] + self.numbers[-1], cells.size - 1
            for cell in range(cells.size // 2):
                names = listed(self.cell_name(divmod(end, order)) for end in (cell, last - cell))
                yield Line((cell, last - cell), pair_sum, f"the pair {names}", "pair")

    @property
    def _evenly_spaced(self) -> bool:
        return len(set(np.diff(self.numbers).tolist())) <= 1

    @property
    def _is_like_a_blank(self) -> bool:
        """Evenly spaced numbers can stand in for 1 to n²."""
        return self._evenly_spaced and not self.givens.any() and self.is_plain

    def _known_solutions(self) -> Iterator[Grid]:
        """A construction and its transpose."""
        if self._is_like_a_blank:
            square = np.array(self.numbers)[magic_square(self.order, self.type) - 1]
            yield from (square, square.T)

    def _obstacles(self) -> Iterator[str]:
        if reason := why_impossible(self.order, self.type, self._evenly_spaced):
            yield reason
        numbers, total = self.numbers, sum(self.numbers)
        if total % self.order:
            yield f"the numbers add up to {total}, which {self.order} rows cannot share equally"
        if self.type == "associative":
            for low, high in zip(numbers, reversed(numbers), strict=True):
                if low + high != numbers[0] + numbers[-1]:
                    yield f"opposite cells need one sum, but {numbers[0]} + {numbers[-1]} is not {low} + {high}"
        yield from super()._obstacles()
