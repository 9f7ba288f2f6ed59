"""Paths whose rule is about the spread of their numbers."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import Any, NamedTuple

from gridwright.constraints.bases import Path, Trail
from gridwright.constraints.constraint import Values
from gridwright.constraints.fields import CellList, Whole
from gridwright.constraints.looks import Look
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import NEVER, differ_by_at_least, is_small, neighbours
from gridwright.core.frame import Frame
from gridwright.core.machines import Machine, remembered
from gridwright.core.parts import Part
from gridwright.core.words import counted, listed
from gridwright.logic.scene import in_words
from gridwright.logic.ties.fit import Fit, Reason


@remembered
def _run(length: int, knows_repeats: bool) -> Machine:
    """The state is all the numbers so far, or only the least and the greatest."""

    def step(seen: frozenset[int], number: int) -> frozenset[int] | None:
        grown = seen | {number}
        if number in seen or max(grown) - min(grown) >= length:
            return None
        return grown if knows_repeats else frozenset((min(grown), max(grown)))

    return Machine(frozenset(), step, lambda seen: max(seen) - min(seen) == length - 1)


@register_constraint
class Renban(Trail):
    """The numbers all differ and form a run, in any order."""

    type, noun, trait = "renban", "renban", "renban"
    look, tag = Look("purple", 17), "R"
    lengths = (3, 3, 4, 4, 5, 5)

    @property
    def sentence(self) -> str:
        return f"The numbers on {self.drawn} are consecutive, in any order and with no repeats."

    def parts(self) -> Iterator[Part]:
        cells, numbers = self.visited, self.frame.numbers
        yield self.group(cells)
        if len(cells) <= numbers[-1] - numbers[0]:  # or else the group says it all
            yield self.relation(cells, _run(len(cells), is_small(_run(len(cells), True), len(cells), numbers)))

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        length = len(fit.cells)
        runs = [run for start in fit.numbers if fit.can_share(run := range(start, start + length))]
        named = listed((f"{run[0]}–{run[-1]}" for run in runs), "or", whole=True)
        narrow = sorted(
            (cell for cell in fit.cells if len(fit.options[cell]) <= 3), key=lambda cell: len(fit.options[cell])
        )
        where = f", and {listed(map(fit.holds, narrow[:2]))}" * bool(narrow)
        yield fit.one_of(f"{self.name} is a run of {in_words(length)} numbers{where}: it can only be {named}", runs)


SPACED = Machine(
    frozenset(), lambda barred, number: None if number in barred else barred | {number - 1, number, number + 1}
)


@register_constraint
class Nabner(Trail):
    """Any two of the numbers differ by 2 or more."""

    type, noun, trait = "nabner", "nabner", "nabner"
    look, tag = Look("yellow", 10, dash=6), "N"
    lengths = (3, 4, 4)

    @property
    def sentence(self) -> str:
        return f"Any two numbers on {self.drawn} differ by at least 2."

    def parts(self) -> Iterator[Part]:
        cells, numbers = self.visited, self.frame.numbers
        yield self.group(cells)
        if 2 * (len(cells) - 1) > numbers[-1] - numbers[0]:
            yield self.relation(cells, NEVER)
        elif is_small(SPACED, len(cells), numbers):
            yield self.relation(cells, SPACED)
        else:
            yield from (self.relation(pair, neighbours(differ_by_at_least, 2)) for pair in combinations(cells, 2))


@remembered
def _after_two_ends(gap: int, inside: bool) -> Machine:
    """Two ends at least that far apart, and then numbers that are all strictly inside, or outside, their range."""

    def step(ends: tuple[int, ...], number: int) -> tuple[int, ...] | None:
        if len(ends) < 2:
            return tuple(sorted((*ends, number))) if not ends or abs(ends[0] - number) >= gap else None
        return ends if number not in ends and (ends[0] < number < ends[1]) == inside else None

    return Machine((), step)


@register_constraint
class Between(Path):
    """The inner numbers lie strictly between the ends."""

    type, noun, trait = "between", "between line", "between"
    look, end_shape = Look("blue", 5), "circle"

    @property
    def sentence(self) -> str:
        return f"The numbers along {self.drawn} between two circles lie strictly between the numbers in the circles."

    def parts(self) -> Iterator[Part]:
        yield self.relation((self.cells[0], self.cells[-1], *self.cells[1:-1]), _after_two_ends(0, inside=True))

    @staticmethod
    def _why_not_higher(fit: Fit, end: int, other: int, width: int) -> str:
        """What plainly keeps this end from being the higher one, if anything."""
        if fit.most(end) - fit.least(other) <= width:
            return f"{counted(width, 'number')} cannot fit above {fit.name(other)} and below {fit.name(end)}"
        for cell in fit.cells[2:]:
            for upper, lower in ((end, cell), (cell, other)):
                if fit.most(upper) <= fit.least(lower):
                    return f"{fit.name(upper)} cannot be above {fit.name(lower)}"
        return ""

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        ends, inner = fit.cells[:2], fit.cells[2:]
        rule = f"the numbers on {self.name} lie between its circles"
        width = len(inner) if fit.all_differ(inner) else 1  # the fewest different numbers on the line
        for low, high in (ends, ends[::-1]):
            if obstacle := self._why_not_higher(fit, low, high, width):
                text = f"{fit.name(high)} is the higher circle, as {obstacle}"
                floor, ceiling = fit.least(low), fit.most(high)
                keeps = fit.between(inner, floor + 1, ceiling - 1)
                yield Reason(f"{rule}: {text}, and the line lies above {floor} and below {ceiling}", keeps)
                for end, way in ((high, 1), (low, -1)):
                    limits = {cell: way * fit.options[cell][::way][0] for cell in inner}
                    cell = max(limits, key=limits.__getitem__)
                    beyond = [number for number in fit.numbers if way * number > limits[cell]]
                    yield Reason(f"{rule}: {text}, and {fit.name(cell)} {fit.bound(cell, way)}", {end: beyond})
                keeps = fit.between([high], floor + width + 1) | fit.between([low], 0, ceiling - width - 1)
                yield Reason(f"{rule}: {text}, and the circles need room for {counted(width, 'number')}", keeps)
        least, most = min(map(fit.least, ends)), max(map(fit.most, ends))
        yield Reason(f"{rule}: neither is below {least} or above {most}", fit.between(inner, least + 1, most - 1))
        for cell in inner:
            for one, other in (ends, ends[::-1]):
                pairs = list(product(fit.options[cell], fit.options[other]))
                kept = [own for own in fit.options[one] if any((own - mid) * (mid - far) > 0 for mid, far in pairs)]
                yield Reason(f"{rule}, and {fit.holds(cell)} while {fit.holds(other)}", {one: kept})


@register_constraint
class Lockout(Path):
    """The ends differ by at least the `difference`, and the inner numbers lie strictly outside their range."""

    type, noun, trait = "lockout", "lockout line", "lockout"
    difference = Whole(0)
    look, end_shape = Look("blue", 5, dash=5), "diamond"

    @property
    def tag(self) -> str:
        return f"L{self.difference}"

    @property
    def sentence(self) -> str:
        return (
            f"On {self.drawn}, the numbers in the diamonds differ by at least {self.difference}, "
            "and each of the others is less than both or greater than both."
        )

    def parts(self) -> Iterator[Part]:
        cells = (self.cells[0], self.cells[-1], *self.cells[1:-1])
        yield self.relation(cells, _after_two_ends(self.difference, inside=False))

    @classmethod
    def usual(cls, frame: Frame) -> Sequence[Values]:
        return [{"difference": len(frame.numbers) // 2}]


class _Lunch(NamedTuple):
    least: int
    greatest: int
    since_least: int  # the total of the numbers after it
    since_greatest: int
    is_right: bool  # whether the total between the two is


@remembered
def _lunch(total: int) -> Machine:
    def step(state: _Lunch, number: int) -> _Lunch | None:
        least, greatest, since_least, since_greatest, is_right = state
        if not least:
            return _Lunch(number, number, 0, 0, False)
        if number in (least, greatest):
            return None
        after_least, after_greatest = min(since_least + number, total + 1), min(since_greatest + number, total + 1)
        if number < least:
            return _Lunch(number, greatest, 0, after_greatest, since_greatest == total)
        if number > greatest:
            return _Lunch(least, number, after_least, 0, since_least == total)
        return _Lunch(least, greatest, after_least, after_greatest, is_right)

    return Machine(_Lunch(0, 0, 0, 0, False), step, lambda state: state.is_right, is_reversible=True)


@remembered
def _lunch_if_extremes(total: int, inner: int) -> Machine:
    """Two cells, the `inner` cells between them, and the rest. If the two are extremes, the inner have the total."""
    excused = "excused"

    def step(state: Any, number: int) -> Any:
        if state == excused:
            return excused
        ends, to_go, so_far = state
        if len(ends) < 2:
            return tuple(sorted((*ends, number))), to_go, so_far
        if not ends[0] < number < ends[1]:
            return excused
        so_far = min(so_far + number, total + 1) if to_go else so_far
        if so_far + max(to_go - 1, 0) * (ends[1] - 1) < total:  # it will miss, and by how much does not matter
            so_far = total + 1
        return ends, max(to_go - 1, 0), so_far

    return Machine(((), inner, 0), step, lambda state: state == excused or state[2] == total)


@register_constraint
class Lunchbox(Path):
    """The numbers all differ, and those between the least and the greatest add up to the `sum`."""

    type, noun, trait = "lunchbox", "lunchbox", "lunchbox"
    sum = Whole(0)
    look = Look("yellow", 15, is_double=True)
    lengths = (3, 4, 4, 5)

    @property
    def tag(self) -> str:
        return f"B{self.sum}"

    @property
    def sentence(self) -> str:
        return (
            f"The numbers on {self.look.words} path marked B all differ, "
            "and those that lie between its least and its greatest add up to the number after the B."
        )

    def parts(self) -> Iterator[Part]:
        cells = self.cells
        yield self.group(cells)
        if len(cells) > len(self.frame.numbers):
            return
        if is_small(_lunch(self.sum), len(cells), self.frame.numbers):
            yield self.relation(cells, _lunch(self.sum))
            return
        for start, end in combinations(range(len(cells)), 2):
            order = (cells[start], cells[end], *cells[start + 1 : end], *cells[:start], *cells[end + 1 :])
            yield self.relation(order, _lunch_if_extremes(self.sum, end - start - 1))


def _value_then_place(state: tuple[int, ...], number: int) -> tuple[int, ...] | None:
    """The state is the wanted number and how far off it is, or (0, 0) once it is found."""
    if len(state) < 2:
        return *state, number
    wanted, to_go = state
    if to_go == 1:
        return (0, 0) if number == wanted else None
    return wanted, max(to_go - 1, 0)


VALUE_INDEX = Machine((), _value_then_place, lambda state: state == (0, 0))


@register_constraint
class ValueIndex(Path):
    """The cell v2 places after the second holds v1."""

    type, noun, trait = "value_index", "value index", "indexing"
    cells = CellList(least=3)
    look, tag = Look("red", 6, dash=6), "I"

    @property
    def sentence(self) -> str:
        return f"On {self.drawn}, the number in the square comes again as many cells after the second as that one says."

    def parts(self) -> Iterator[Part]:
        yield self.relation(self.cells, VALUE_INDEX)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        pen.ends(self.cells[:1], "square", self.look)
