"""Magic squares to fill in: all numbers differ, and every line has the same sum."""

from collections.abc import Iterator
from typing import Any, Self

import numpy as np

from gridwright.constraints.words import with_sentences, with_traits
from gridwright.core.errors import InvalidInput
from gridwright.core.rules import MAX_NUMBERS, Rules
from gridwright.core.transform import Transform, images
from gridwright.core.values import Grid, checked_limit, distinct_numbers, named_choice, numbers_in_words, whole_number
from gridwright.core.words import counted
from gridwright.families.arrangement import Arrangement, one_group
from gridwright.families.family import Record, side_of
from gridwright.magic.construction import checked_order, magic_square
from gridwright.magic.existence import why_impossible
from gridwright.magic.kinds import TYPES
from gridwright.magic.lines import balances, lines_of_square
from gridwright.magic.properties import frenicle_form, magic_properties
from gridwright.search.deadline import DEFAULT_TIMEOUT, Deadline

MAX_ORDER = 20
MAX_FILLED_ORDER = 500  # a larger square than MAX_ORDER can only be checked
COUNTED_BY_CENSUS = 5
_LINES_OF = {
    "magic": "row, column and diagonal",
    "semi-magic": "row and column",
    "pandiagonal": "row, column and diagonal, broken ones too,",
    "associative": "row, column and diagonal",
    "most-perfect": "row, column and diagonal",
}
_MORE_OF = {  # with the sum known, and without it
    "associative": (", and opposite cells to {pair}", ", and all pairs of opposite cells have one sum"),
    "most-perfect": (
        ", cells half a diagonal apart to {pair}, and every 2×2 square, wrapping round, to {square}",
        ", cells half a diagonal apart have one sum, and every 2×2 square, wrapping round, has twice that",
    ),
}


class Magic(Arrangement):
    """A square on 1 to n², or on different positive `numbers`. In `givens`, 0 is an empty cell.

    More than n² numbers are a pool, of which each may be used once. The lines then have the stated `sum`, or any one.

    A semi-magic square needs only its rows and columns, a magic one both diagonals too, and a pandiagonal one
    every broken diagonal. An associative one is magic, and all cells opposite each other have one sum. In a
    most-perfect one, all 2×2 squares have one sum, and all cells half a diagonal apart have half of it.
    """

    kind = "magic"
    own_keys = ("order", "type", "numbers", "sum", "constraints")

    def __init__(
        self,
        order: int | None = None,
        givens: Any = None,
        *,
        type: str = "magic",
        numbers: Any = None,
        sum: int | None = None,
        constraints: Any = None,
        entries: Any = None,
        candidates: Any = None,
    ) -> None:
        order = side_of(givens, entries, candidates) if order is None else order
        self.order = checked_order(order, MAX_ORDER if givens is None else MAX_FILLED_ORDER)
        self.type, size = named_choice(type, TYPES, "the type"), self.order**2
        self.numbers = range(1, size + 1) if numbers is None else distinct_numbers(numbers, MAX_NUMBERS)
        self.stated_sum = None if sum is None else whole_number(sum, "the sum", 1)
        if len(self.numbers) < size:
            raise InvalidInput(f"order {self.order} needs {counted(size, 'number')}, not {len(self.numbers)}")
        super().__init__((self.order, self.order), givens, entries, candidates)
        if self.order > MAX_ORDER and not self.givens.all():  # so it is one to solve
            checked_order(self.order, MAX_ORDER)
        self.needs_instructions = self.numbers[-1] != size
        self._constrain(constraints)

    @property
    def has_pool(self) -> bool:
        return len(self.numbers) > self.order**2

    @property
    def magic_sum(self) -> int | None:
        """None if it is free: there is a pool, no sum is stated, and the givens fill no line."""
        if self.stated_sum or not self.has_pool:
            return self.stated_sum or sum(self.numbers) // self.order
        givens = self.givens.ravel().tolist()
        for line in lines_of_square(self.order, self.type, 0):
            if all(numbers := [givens[cell] for cell in line.cells]):
                return int(sum(numbers)) * self.order // len(numbers)
        return None

    def with_givens(self, givens: Grid) -> Self:
        puzzle = super().with_givens(givens)
        if self.has_pool and not self.stated_sum:
            del puzzle._rules  # the givens may settle the sum
        return puzzle

    @property
    def name(self) -> str:
        return with_traits(f"{self.type} square", self.constraints)

    @property
    def instructions(self) -> str:
        numbers, total = numbers_in_words(self.numbers, whole=True), self.magic_sum
        numbers = f"{self.order**2} of {numbers}, none twice" if self.has_pool else f"{numbers}, each once"
        more = _MORE_OF.get(self.type, ("", ""))[total is None]
        more = more.format(pair=2 * total // self.order, square=4 * total // self.order) if total else more
        adds_up = f"adds up to {total}" if total else "has the same sum"
        return with_sentences(
            f"Place {numbers}, so that every {_LINES_OF[self.type]} {adds_up}{more}.", self.constraints
        )

    def _settings(self) -> Record:
        settings: Record = {} if self.type == "magic" else {"type": self.type}
        if self.numbers[-1] != self.order**2:
            settings["numbers"] = list(self.numbers)
        if self.stated_sum and (self.has_pool or self.stated_sum * self.order != sum(self.numbers)):
            settings["sum"] = self.stated_sum
        return settings

    def count(
        self, limit: int | None = None, timeout: float | None = DEFAULT_TIMEOUT, threads: int | None = None
    ) -> int:
        """An empty square of order 5 has too many solutions to visit, so its count comes from the census."""
        if self.order != COUNTED_BY_CENSUS or not self._is_like_a_blank or self.obstacle():
            return super().count(limit, timeout, threads)
        from gridwright.magic.counting.shards import Shards

        return Shards(self.order, self.type).count_grids(checked_limit(limit), Deadline(timeout))

    def _empty_rules(self) -> Rules:
        checked_order(self.order, MAX_ORDER)
        return self._rules_with(self.magic_sum)

    def _rules_with(self, magic_sum: int | None) -> Rules:
        lines, group = list(lines_of_square(self.order, self.type, magic_sum or 0)), one_group(np.arange(self.order**2))
        if self.order > MAX_ORDER:
            return Rules.only_for_checking(self.givens, self.numbers, group, lines)
        if magic_sum is None:
            return Rules(self.givens.shape, self.numbers, group, weighted_sums=list(balances(lines)))
        return Rules(self.givens.shape, self.numbers, group, lines)

    def rules_to_dig(self) -> Rules:
        """A sum that only the givens settle is free again once one of them goes."""
        if not self.has_pool or self.stated_sum:
            return self.rules
        return self._rules_with(None).with_constraints(self.constraints).with_clues(self.givens, self.rules.candidates)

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
        return self.rules if self.order <= MAX_ORDER else self._rules_with(self.magic_sum)

    @property
    def is_evenly_spaced(self) -> bool:
        return not self.has_pool and len(set(np.diff(self.numbers).tolist())) <= 1

    @property
    def _is_like_a_blank(self) -> bool:
        """Evenly spaced numbers can stand in for 1 to n²."""
        return self.is_evenly_spaced and not self.givens.any() and self.is_plain

    def _known_solutions(self) -> Iterator[Grid]:
        """A construction and its transpose."""
        if self._is_like_a_blank:
            square = np.array(self.numbers)[magic_square(self.order, self.type) - 1]
            yield from (square, square.T)

    def _obstacles(self) -> Iterator[str]:
        if reason := why_impossible(self.order, self.type, self.is_evenly_spaced):
            yield reason
        numbers, total = self.numbers, sum(self.numbers)
        if self.has_pool:
            yield from self._sum_that_cannot_be_shared()
        elif self.stated_sum and self.stated_sum * self.order != total:
            rows = f"{counted(self.order, 'row')} of {self.stated_sum}"
            yield f"{rows} add up to {self.stated_sum * self.order}, but the numbers add up to {total}"
        elif total % self.order:
            yield f"the numbers add up to {total}, which {self.order} rows cannot share equally"
        elif self.type in _MORE_OF:
            cells = "opposite cells" if self.type == "associative" else "cells half a diagonal apart"
            for low, high in zip(numbers, reversed(numbers), strict=True):
                if low + high != numbers[0] + numbers[-1]:
                    yield f"{cells} need one sum, but {numbers[0]} + {numbers[-1]} is not {low} + {high}"
        yield from super()._obstacles()

    def _sum_that_cannot_be_shared(self) -> Iterator[str]:
        total, order = self.magic_sum, self.order
        if total and self.type in _MORE_OF and 2 * total % order:
            yield f"each pair of cells would add up to 2 × {total} / {order}, which is not a whole number"
