"""Rules about how often numbers occur."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, combinations, product

from gridwright.constraints import room
from gridwright.constraints.bases import Region
from gridwright.constraints.constraint import Values
from gridwright.constraints.fields import CellList, ListOf, Whole
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import FEW_NUMBERS, NEVER
from gridwright.constraints.site import Site
from gridwright.core.drawing import CELL, PENCIL
from gridwright.core.frame import Frame
from gridwright.core.machines import Machine, remembered
from gridwright.core.parts import Part
from gridwright.core.words import counted, listed
from gridwright.logic.sums.phrases import among
from gridwright.logic.ties.fit import Fit, Reason

Quotas = tuple[tuple[int, int], ...]  # numbers, each with how often it is wanted

FEW_TALLIES = 64
NEAR = 2  # a count tells much only if it is this near to none of the rows, or to all


@remembered
def _meeting(quotas: Quotas, exactly: bool) -> Machine:
    """The state is how often each number is still wanted."""
    places = {number: place for place, (number, _) in enumerate(quotas)}

    def step(wanted: tuple[int, ...], number: int) -> tuple[int, ...] | None:
        if (place := places.get(number)) is None:
            return wanted
        if not wanted[place]:
            return None if exactly else wanted
        return *wanted[:place], wanted[place] - 1, *wanted[place + 1 :]

    return Machine(tuple(times for _, times in quotas), step, lambda wanted: not any(wanted))


class _Quota(Region):
    def meeting(self, quotas: Quotas, exactly: bool) -> Iterator[Part]:
        if sum(times for _, times in quotas) > len(self.cells):
            yield self.relation(self.cells, NEVER)
        elif math.prod(times + 1 for _, times in quotas) <= FEW_TALLIES:
            yield self.relation(self.cells, _meeting(quotas, exactly))
        else:
            yield from (self.relation(self.cells, _meeting((quota,), exactly)) for quota in quotas)


@register_constraint
class Quadruple(_Quota):
    """Each of the `values` occurs at least as often as it is listed."""

    type, noun, trait = "quadruple", "quadruple", "quadruple"
    values = ListOf(Whole(1))
    gesture = "corner"
    plenty = 10
    lengths = (2, 3, 3, 4, 4)  # here, of its list of numbers

    @property
    def is_on_a_corner(self) -> bool:
        first, width = min(self.cells), self.frame.width
        return first % width < width - 1 and sorted(self.cells) == [first, first + 1, first + width, first + width + 1]

    @property
    def sentence(self) -> str:
        if self.is_on_a_corner:
            return "The numbers in a circle on a corner are all among the four cells round it."
        return "A cage marked ‘has’ holds all the numbers shown."

    def parts(self) -> Iterator[Part]:
        return self.meeting(tuple(Counter(sorted(self.values)).items()), exactly=False)

    def draw(self, pen: Pen) -> None:
        if self.is_on_a_corner:
            pen.circled(self.cells, sorted(self.values))
        else:
            pen.cage(self.cells, " ".join(map(str, ["has", *sorted(self.values)])))

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        rule = f"{self.name} must have {listed(sorted(self.values), whole=True)}"
        for number in sorted(set(self.values)):
            places = [cell for cell in fit.cells if number in fit.options[cell]]
            if len(places) == self.values.count(number):
                yield Reason(f"{rule}, and {number} fits only in {fit.names(places)}", dict.fromkeys(places, (number,)))
        for size in range(len(set(self.values)), 1, -1) if len(self.values) <= len(fit.cells) <= 4 else ():
            for numbers in combinations(sorted(set(self.values)), size):
                places = [cell for cell in fit.cells if not set(numbers).isdisjoint(fit.options[cell])]
                if len(places) == sum(map(self.values.count, numbers)):
                    yield Reason(
                        f"{rule}, and {among(numbers)} use up {fit.names(places)}", dict.fromkeys(places, numbers)
                    )
        yield Reason(rule, needed=self.values)

    @classmethod
    def measured(cls, frame: Frame, numbers: Sequence[int]) -> Values:
        return {"values": tuple(sorted(numbers))}

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        width = site.frame.width
        for cell in site.shuffled(cell for cell in site.frame.cells if cell > width and cell % width):
            cells = (cell - width - 1, cell - width, cell - 1, cell)
            values = site.random.sample(site.numbers_in(cells), site.random.choice(cls.lengths))
            yield {"cells": cells, "values": tuple(sorted(values))}

    @property
    def footprint(self) -> room.Spots:
        """No cell has two circles at its corners."""
        corner = max(self.cells)
        return frozenset([(room.CORNER, corner), (room.PRINT, corner), *((self.type, cell) for cell in self.cells)])


@register_constraint
class Counts(_Quota):
    """For each `[number, times]` in `counts`, the number occurs exactly so often."""

    type, noun, trait = "counts", "look-and-say cage", "look-and-say"
    sentence = "A cage's clue such as 2#7 says that it holds exactly two 7s."
    counts = ListOf(ListOf(Whole(0), least=2, most=2))

    def flaw(self) -> str | None:
        (number, listings), *_ = Counter(number for number, _ in self.counts).most_common()
        return f"the field 'counts' lists the number {number} more than once" if listings > 1 else None

    def parts(self) -> Iterator[Part]:
        return self.meeting(tuple(sorted((number, times) for number, times in self.counts)), exactly=True)

    def draw(self, pen: Pen) -> None:
        pen.cage(self.cells, " ".join(f"{times}#{number}" for number, times in self.counts))

    @classmethod
    def measured(cls, frame: Frame, numbers: Sequence[int]) -> Values:
        return {"counts": tuple(sorted(Counter(numbers[::2]).items()))}


@remembered
def _counting_itself(own: int, length: int, numbers: tuple[int, ...]) -> Machine:
    """The number comes that often or never, and so that the others can fill the rest of the cells."""
    fillable = {0}
    for number in set(numbers) - {own}:
        fillable |= {cells + number for cells in fillable if cells + number <= length}

    def step(times: int, number: int) -> int | None:
        return times if number != own else times + 1 if times < own else None

    return Machine(0, step, lambda times: times in (0, own) and length - times in fillable)


@remembered
def _once_in_some(own: int, runs: tuple[int, ...], times: tuple[int, int], full: int) -> Machine:
    """A helper's 1 or 2 picks one of `times`. So many runs then have the number, each once; all full runs have it."""
    ends = dict(zip(accumulate(runs), runs, strict=True))

    def step(state: tuple[int, int, bool], number: int) -> tuple[int, int, bool] | None:
        read, left, is_in_run = state
        if read < 0:
            return (0, times[number - 1], False) if number <= len(times) else None
        if number == own and (is_in_run or not left):
            return None
        left, is_in_run = left - (number == own), is_in_run or number == own
        if read + 1 not in ends:
            return read + 1, left, is_in_run
        return None if ends[read + 1] == full and not is_in_run else (read + 1, left, False)

    return Machine((-1, 0, False), step, lambda state: not state[1])


@register_constraint
class CountingCircles(Region):
    """A number x in the set occurs exactly x times in it."""

    type, noun, trait = "counting_circles", "set of counting circles", "counting circles"
    sentence = "A number in a double ring says how many rings hold that number; rings with a letter count apart."
    plenty = 1

    def parts(self) -> Iterator[Part]:
        numbers = self.frame.numbers
        return (self.relation(self.cells, _counting_itself(number, len(self.cells), numbers)) for number in numbers)

    def implied_parts(self, helpers: Iterator[int]) -> Iterator[Part]:
        """A helper for each number holds 2 if it is circled, and else 1. It is once in each row, column and box."""
        numbers, size, circled = self.frame.numbers, len(self.frame.numbers), set(self.cells)
        if not self.frame.is_latin or size < 2 or numbers[-1] != size:
            return
        helper_of = dict(zip(numbers, helpers, strict=False))
        yield from self.equation(list(helper_of.values()), numbers, len(circled) + sum(numbers))
        rows = [range(start, start + size) for start in range(0, size * size, size)]
        tilings: list[Sequence[Sequence[int]]] = [rows, list(zip(*rows, strict=True))]
        if sorted(chain(*self.frame.boxes)) == list(self.frame.cells):
            tilings.append(self.frame.boxes)
        for tiling, inside in product(tilings, (True, False) if size <= FEW_NUMBERS else (True,)):
            runs = list(filter(None, ([cell for cell in group if (cell in circled) == inside] for group in tiling)))
            cells, lengths = tuple(chain(*runs)), tuple(map(len, runs))
            for own, helper in helper_of.items():
                times = (0, own) if inside else (size, size - own)
                is_telling = times[1] >= len(runs) - NEAR if inside else times[1] < NEAR
                if is_telling or (inside and tiling is tilings[-1]):
                    yield self.relation((helper, *cells), _once_in_some(own, lengths, times, size))

    def complaint(self, blamed: Sequence[int], numbers: Sequence[int]) -> str | None:
        tally = Counter(numbers[cell] for cell in self.cells)
        is_full = not tally.pop(0, 0)
        wrong = [number for number, times in tally.items() if times > number or (times < number and is_full)]
        if not wrong:
            return super().complaint(blamed, numbers)
        return f"has {min(wrong)} in {counted(tally[min(wrong)], 'circle')}, not in {min(wrong)}"

    def draw(self, pen: Pen) -> None:
        letter = pen.letter(self.type)
        for cell in self.cells:
            pen.disc(cell, 0.43 * CELL, None, PENCIL)
            pen.disc(cell, 0.37 * CELL, None, PENCIL)
            if letter != "A":
                pen.note(cell, letter)

    @classmethod
    def placements(cls, site: Site) -> Iterable[Values]:
        numbers, free = site.frame.numbers, site.free_cells()
        for count in range(len(numbers) // 2, 0, -1):
            counted = site.random.sample(numbers[:-1], count)
            cells = [cell for own in counted for cell in [each for each in free if site.solution[each] == own][:own]]
            yield from [{"cells": tuple(sorted(cells))}] * bool(cells)

    @property
    def footprint(self) -> room.Spots:
        return frozenset([*self.cells, self.type])


@remembered
def _distinct_before(length: int) -> Machine:
    """So many numbers, and then how many different ones they were."""

    def step(state: tuple[int, frozenset[int]], number: int) -> tuple[int, frozenset[int]] | None:
        to_go, seen = state
        if to_go:
            return to_go - 1, seen | {number}
        return (0, frozenset()) if number == len(seen) else None

    return Machine((length, frozenset()), step)


@register_constraint
class CountDistinct(Region):
    """v1 is how many different numbers v2 … vk hold."""

    type, noun, trait = "count_distinct", "count of different numbers", "counting"
    sentence = (
        "In a cage marked ‘kinds’, the number in the hexagon says how many different numbers the other cells hold."
    )
    cells = CellList(least=2)

    @property
    def name(self) -> str:
        return f"the {self.noun} at {self.frame.names[self.cells[0]]}"

    def parts(self) -> Iterator[Part]:
        yield self.relation((*self.cells[1:], self.cells[0]), _distinct_before(len(self.cells) - 1))

    def draw(self, pen: Pen) -> None:
        pen.cage(self.cells, "kinds")
        pen.figure(self.cells[0], "hexagon", 0.39 * CELL, None, PENCIL)
