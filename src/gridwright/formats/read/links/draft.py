"""A Sudoku as a link's reader builds it up. It stands only if nothing was left out, and it has the link's solution."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, product, takewhile
from typing import Any

from gridwright.constraints.registry import MAX_CONSTRAINTS
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.frame import SIDES, default_box
from gridwright.core.results import Result, Status
from gridwright.core.values import whole_number
from gridwright.core.words import listed, quoted, row_and_column
from gridwright.families.family import Family, Record
from gridwright.families.text.shapes import in_rows
from gridwright.families.text.squares import (
    Place,
    boxes,
    constraint,
    region_of,
)
from gridwright.families.text.symbols import MAX_SIZE
from gridwright.formats.read.options import Options
from gridwright.formats.records import puzzle_from

SECONDS_TO_CONFIRM = 30
ADVICE = "--ignore-unread goes on without that, and may then answer another puzzle"
_OUTCOMES = {Status.MULTIPLE: "several solutions", Status.NONE: "no solution"}


def regions_by_label(labels: Sequence[Any], size: int) -> list[list[Place]]:
    """From each cell's label, row after row. None is no region."""
    regions: dict[Any, list[Place]] = {}
    for cell, label in enumerate(labels):
        regions.setdefault(label, []).append(divmod(cell, size))
    return [places for label, places in regions.items() if label is not None]


@dataclass
class Draft:
    size: int
    givens: dict[Place, int] = field(default_factory=dict)
    regions: list[list[Place]] = field(default_factory=list)  # the boxes, or what stands for them
    constraints: list[Record] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    words: dict[str, str] = field(default_factory=dict)  # its title, author and rules_text
    solution: list[list[int]] | None = None
    _results: dict[int, Result] = field(default_factory=dict)  # by the number of constraints, which only grows

    def __post_init__(self) -> None:
        self.size = whole_number(self.size, "the size of the grid", 2, MAX_SIZE)
        self.regions = boxes(*default_box(self.size))

    def add(self, type: str, places: Iterable[Place] | None = None, **fields: Any) -> None:
        self.extend([constraint(type, places, **fields)])

    def add_diagonals(self) -> None:
        self.extend(constraint("diagonal", direction=direction) for direction in ("down", "up"))

    def extend(self, constraints: Iterable[Record]) -> None:
        """It stops at the limit, since a few characters can stand for very many."""
        for each in constraints:
            self.constraints.append(each)
            if len(self.constraints) > MAX_CONSTRAINTS:
                raise TooLarge(f"this link has more than {MAX_CONSTRAINTS:,} constraints, which is the limit")

    def set_words(self, title: Any, author: Any, rules: Any) -> None:
        """Some programs keep a line break as a backslash and an n."""
        rules = "\n".join(map(str, rules)) if isinstance(rules, list) else rules
        texts = {"title": title, "author": author, "rules_text": rules}
        self.words = {key: str(text).replace("\\n", "\n").strip() for key, text in texts.items() if text}

    def set_given(self, place: Place, value: Any) -> None:
        if (number := self.number_in(value)) and self.is_inside(place):
            self.givens[place] = number
        else:
            self.unread.append(f"the given {quoted(value)} in {row_and_column(place)}")

    def set_solution(self, symbols: Sequence[Any]) -> None:
        """Programs also keep a half-filled grid there, which says nothing."""
        numbers = list(map(self.number_in, symbols))
        if len(numbers) == self.size**2 and all(numbers):
            self.solution = in_rows(numbers)
        elif len(symbols) >= self.size**2 and not {"", ".", "?", "None"} & set(map(str, symbols)) and any(numbers):
            self.unread.append(f"a solution that is not on the numbers 1 to {self.size}")

    def number_in(self, symbol: Any) -> int:
        """0 unless it is one of the grid's numbers. A is 10."""
        text = str(symbol).strip()
        base = 10 if text.isdecimal() else 36
        number = int(text, base) if text.isascii() and text.isalnum() and len(text) <= 1 + (base == 10) else 0
        return number if number <= self.size else 0

    def is_inside(self, place: Place) -> bool:
        return min(place) >= 0 and max(place) < self.size

    def ray(self, start: Place, step: Place) -> list[Place]:
        """The cells that follow the start, as far as the grid goes."""
        return list(takewhile(self.is_inside, ((start[0] + n * step[0], start[1] + n * step[1]) for n in count(1))))

    def seen_from(self, outside: Place) -> list[Place]:
        """The row or column that an outside clue there looks along."""
        return max((self.ray(outside, side) for side in SIDES), key=len)

    def ban(self, relation: str, value: int, unless: Sequence[str] = ()) -> Record:
        """That relation between neighbours, but for those that constraints of these types join."""
        marked = dict.fromkeys(tuple(each["cells"]) for each in self.constraints if each["type"] in unless)
        return constraint("negative", relation=relation, value=value) | {"except": list(map(list, marked))}

    def take_own_solution(self) -> None:
        """If the rules so far have just one."""
        with suppress(InvalidInput):
            result = self._solved()
            self.solution = result.solutions[0].tolist() if result.status is Status.UNIQUE else None

    def _solved(self) -> Result:
        if (stated := len(self.constraints)) not in self._results:
            self._results[stated] = self.puzzle().solve(timeout=SECONDS_TO_CONFIRM)
        return self._results[stated]

    def allows(self, constraints: list[Record]) -> bool:
        """Whether they are well formed, and the link's solution obeys them, if it has one."""
        try:
            puzzle = puzzle_from(self._record({}, constraints), None)
            return self.solution is None or puzzle.check(self.solution).valid
        except InvalidInput:
            return False

    def puzzle(self) -> Family:
        return puzzle_from(self._record(self.givens, self.constraints), None)

    def _record(self, givens: dict[Place, int], constraints: list[Record]) -> Record:
        grid = in_rows([givens.get(divmod(cell, self.size), 0) for cell in range(self.size**2)])
        record = self._shape() | {"givens": grid}
        stated = record.pop("constraints", []) + constraints
        return record | {"constraints": stated} if stated else record

    def _shape(self) -> Record:
        size, regions = self.size, sorted(map(sorted, self.regions))
        straight = [*boxes(1, size), *boxes(size, 1)]
        regions = [region for region in regions if region not in straight and len(region) > 1]
        if regions == boxes(*default_box(size)):
            return {"kind": "sudoku"}
        for height in range(2, size):
            if size % height == 0 and regions == boxes(height, size // height):
                return {"kind": "sudoku", "box": [height, size // height]}
        labels = region_of(regions)
        covers_the_grid = sorted(labels) == list(product(range(size), repeat=2))
        if covers_the_grid and list(map(len, regions)) == [size] * size:
            return {"kind": "sudoku", "regions": in_rows([labels[place] + 1 for place in sorted(labels)])}
        return {"kind": "latin", "constraints": [constraint("all_different", region) for region in regions]}

    def finished(self, options: Options, must_be_unique: bool = False) -> Record:
        """The record. `must_be_unique` is for a reading that rests on a drawing or on words."""
        record, unread = self._record(self.givens, self.constraints) | self.words, list(dict.fromkeys(self.unread))
        if not unread or options.ignore_unread:
            unread += self._doubts(must_be_unique)
        if unread and not options.ignore_unread:
            raise InvalidInput(f"this link was not understood in full: it also has {listed(unread)}; {ADVICE}")
        if unread:
            options.remark(f"read without {listed(unread)}, so this may be another puzzle than the setter's")
            return record | {"unread": unread}
        return record

    def _doubts(self, must_be_unique: bool) -> Iterator[str]:
        if self.solution is None and not must_be_unique:
            return
        if self.solution and (faults := self.puzzle().check(self.solution).faults):
            yield f"whatever rule lets the link's own solution stand, in which {faults[0]}"
        elif (status := self._solved().status) is not Status.UNIQUE:
            outcome = _OUTCOMES.get(status, "taken too long to check")
            yield f"some rule that only its text or drawing has, since what was read has {outcome}"
