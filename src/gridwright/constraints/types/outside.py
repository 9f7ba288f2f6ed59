"""Clues outside the grid."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gridwright.constraints.bases import OutsideClue
from gridwright.constraints.constraint import Values
from gridwright.constraints.fields import Whole
from gridwright.constraints.geometry import rays
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import FEW_NUMBERS, pointing
from gridwright.core.frame import Cells, Frame
from gridwright.core.machines import Machine, remembered
from gridwright.core.parts import Part
from gridwright.logic.scene import in_words
from gridwright.logic.sums.phrases import among
from gridwright.logic.ties.arithmetic import sum_reasons
from gridwright.logic.ties.fit import Fit, Reason

NO_NUMBERS = frozenset[int]()
BEFORE, DONE = "before", "done"


class _Total(OutsideClue):
    sum = Whole(0)

    @property
    def clue(self) -> int:
        return self.sum

    @property
    def knows_repeats(self) -> bool:
        """Whether a machine can remember the numbers that it has added, and refuse them."""
        return len(self.frame.numbers) <= FEW_NUMBERS and self.holds_every_number


@register_constraint
class LittleKiller(_Total):
    """The diagonal adds up to the `sum`."""

    type, noun, trait = "little_killer", "little killer", "little killer"
    sentence = (
        "A number with an arrow outside the grid is the total of the cells that it points along; they may repeat."
    )
    plenty = 12

    def parts(self) -> Iterator[Part]:
        yield self.line(self.cells, self.sum)

    def draw(self, pen: Pen) -> None:
        pen.outside(self.cells, self.sum, points=True)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        ends = f"from {fit.name(self.cells[0])} to {fit.name(self.cells[-1])}"
        return sum_reasons(fit, f"the diagonal {ends} adds up to {self.sum}", "its cells")

    @classmethod
    def measured(cls, frame: Frame, numbers: Sequence[int]) -> Values:
        return {"sum": sum(numbers)}

    @classmethod
    def views(cls, frame: Frame) -> Iterable[Cells]:
        """Each diagonal from one end only, so that the arrows go round the grid."""
        last_row, last_column = frame.height - 1, frame.width - 1
        starts = {(1, 1): (0, 0), (1, -1): (1, last_column), (-1, -1): (0, last_row), (-1, 1): (1, 0)}
        runs = {
            frozenset(run): run
            for step, (axis, side) in starts.items()
            for run in rays(frame, (step,))
            if frame.position(run[0])[axis] == side
        }
        return runs.values()


@remembered
def _sandwich(total: int, crusts: tuple[int, int], knows_repeats: bool) -> Machine:
    """Between the crusts, the state is the first of them, what is left to add, and the numbers added."""

    def step(state: Any, number: int) -> Any:
        if state in (BEFORE, DONE):
            return state if number not in crusts else (number, total, NO_NUMBERS) if state == BEFORE else None
        crust, left, added = state
        if number in crusts:
            return DONE if number != crust and left == 0 else None
        if number > left or number in added:
            return None
        return crust, left - number, added | {number} if knows_repeats else NO_NUMBERS

    return Machine(BEFORE, step, lambda state: state == DONE, is_reversible=True)


@register_constraint
class Sandwich(_Total):
    """The numbers between the puzzle's least and its greatest add up to the `sum`."""

    type, noun, trait = "sandwich", "sandwich", "sandwich"
    plenty = 18

    @property
    def outline(self) -> str:
        return "" if self.frame.has_boxes else "hexagon"

    @property
    def crusts(self) -> tuple[int, int]:
        return self.frame.numbers[0], self.frame.numbers[-1]

    @property
    def sentence(self) -> str:
        least, greatest = self.crusts
        return f"{self.drawn} is the total between the {least} and the {greatest} in its row or column."

    def parts(self) -> Iterator[Part]:
        yield self.relation(self.cells, _sandwich(self.sum, self.crusts, self.knows_repeats))

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        crusts, cells = self.crusts, fit.cells
        fillers = fit.numbers[1:-1]
        lengths = [
            size for size in range(len(fillers) + 1) if sum(fillers[:size]) <= self.sum <= sum(fillers[::-1][:size])
        ]
        if not self.holds_every_number or not lengths:
            return
        filling = f"{among(lengths, 'or')} cell{'s' * (lengths != [1])}"
        rule = f"{self.name} has {filling} between its {crusts[0]} and its {crusts[1]}"
        for own, other in (crusts, crusts[::-1]):
            places = [place for place, cell in enumerate(cells) if other in fit.options[cell]]
            barred = [
                cell for place, cell in enumerate(cells) if all(abs(place - far) - 1 not in lengths for far in places)
            ]
            holders = fit.names((cells[place] for place in places), "or")
            where = f", and {other} is in {holders}" * (len(places) < len(cells))
            yield Reason(rule + where, dict.fromkeys(barred, frozenset(fit.numbers) - {own}))
        ends = [place for place, cell in enumerate(cells) if fit.options[cell] in ([crusts[0]], [crusts[1]])]
        inner = cells[ends[0] + 1 : ends[1]] if len(ends) == 2 else ()
        if not set(inner).isdisjoint(fit.blanks):
            statement = f"the cells between the {crusts[0]} and the {crusts[1]} of {self.name} add up to {self.sum}"
            yield from sum_reasons(fit.part(self.line(inner, self.sum)), statement, "they")

    @classmethod
    def views(cls, frame: Frame) -> Iterable[Cells]:
        return rays(frame, ((0, 1), (1, 0)))

    @classmethod
    def measured(cls, frame: Frame, numbers: Sequence[int]) -> Values:
        first, last = sorted(numbers.index(crust) for crust in (min(numbers), max(numbers)))
        return {"sum": sum(numbers[first + 1 : last])}


@remembered
def _x_sum(total: int, greatest: int, knows_repeats: bool) -> Machine:
    """The state is how many numbers are left to add, what they must make, and the numbers added."""

    def step(state: Any, number: int) -> Any:
        if state == DONE:
            return DONE
        count, left, added = (number, total, NO_NUMBERS) if state == BEFORE else state
        count, left = count - 1, left - number
        if number in added or not count <= left <= count * greatest:
            return None
        return (count, left, added | {number} if knows_repeats else NO_NUMBERS) if count else DONE

    return Machine(BEFORE, step, lambda state: state == DONE)


@register_constraint
class XSum(_Total):
    """The first v1 numbers add up to the `sum`."""

    type, noun, trait = "x_sum", "X-sum", "X-sum"
    outline = "circle"
    plenty = 12

    @property
    def sentence(self) -> str:
        return f"{self.drawn} is the total of the first X numbers from there, where X is the first of them."

    def parts(self) -> Iterator[Part]:
        yield self.relation(self.cells, _x_sum(self.sum, self.frame.numbers[-1], self.knows_repeats))

    @classmethod
    def measured(cls, frame: Frame, numbers: Sequence[int]) -> Values:
        return {"sum": sum(numbers[: numbers[0]])}


@remembered
def _skyline(count: int, heights: tuple[int, ...]) -> Machine:
    """The state is the tallest so far, how many were seen, and the place. `heights`, if given, each come once."""

    def step(state: tuple[int, int, int], number: int) -> tuple[int, int, int] | None:
        tallest, seen, place = state
        if heights and (number == tallest or max(number, tallest) < heights[place]):
            return None
        seen += number > tallest
        return (max(number, tallest), seen, place + 1) if seen <= count else None

    return Machine((0, 0, 0), step, lambda state: state[1] == count)


@register_constraint
class Skyscraper(OutsideClue):
    """Just `count` of the numbers are greater than all before them."""

    type, noun, trait = "skyscraper", "skyscraper clue", "skyscraper"
    count = Whole(0)

    @property
    def clue(self) -> int:
        return self.count

    @property
    def outline(self) -> str:
        return "square" if self.frame.has_boxes else ""

    @property
    def sentence(self) -> str:
        return f"{self.drawn} counts the numbers seen from there, where a greater number hides the smaller behind it."

    def parts(self) -> Iterator[Part]:
        yield self.relation(self.cells, _skyline(self.count, self.frame.numbers if self.holds_every_number else ()))

    @property
    def _viewpoint(self) -> str:
        """Of a whole row or column."""
        (row, column), (last_row, last_column) = map(self.frame.position, (self.cells[0], self.cells[-1]))
        if row == last_row:
            return f"the {'left' if column < last_column else 'right'} of row {row + 1}"
        return f"the {'top' if row < last_row else 'foot'} of column {column + 1}"

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        cells, tallest, count = fit.cells, fit.numbers[-1], self.count
        if not self.holds_every_number:
            return
        if count == 1:
            yield Reason("a clue of 1 has the tallest next to it", {cells[0]: [tallest]})
            return
        if count == len(cells):
            rising = {cell: [number] for cell, number in zip(cells, fit.numbers, strict=True)}
            yield Reason(f"a clue of {count} sees them all, so they rise from {fit.name(cells[0])}", rising)
        rule = f"from {self._viewpoint}, {in_words(count)} towers are seen"
        limits = {cell: fit.numbers[: len(cells) - count + place] for place, cell in enumerate(cells[: count - 1], 1)}
        yield Reason(f"{rule}, and one too tall near the front would hide too many", limits)
        if count == 2:
            text = f"the {fit.numbers[-2]} in second place would be seen as well as the first and the {tallest}"
            if len(cells) > 2 and tallest not in fit.options[cells[0]]:
                yield Reason(f"{rule}, and {text}", fit.where(cells[1:2], lambda number: number != fit.numbers[-2]))
            for place, cell in enumerate(cells[2:], 2):
                if fit.options[cell] == [tallest]:
                    text = f"{fit.name(cells[0])} must hide all the others before the {tallest} in {fit.name(cell)}"
                    floor = max(fit.numbers[place - 2], *map(fit.least, cells[1:place]))
                    keeps = fit.between(cells[1:place], 0, fit.most(cells[0]) - 1) | fit.between(cells[:1], floor + 1)
                    yield Reason(f"{rule}, and {text}", keeps)


@remembered
def _first_hidden(wanted: int) -> Machine:
    def step(tallest: Any, number: int) -> Any:
        if tallest == DONE:
            return DONE
        return number if number >= tallest else DONE if number == wanted else None

    return Machine(0, step, lambda state: state == DONE)


class _Value(OutsideClue):
    value = Whole(1)

    @property
    def clue(self) -> int:
        return self.value


@register_constraint
class HiddenSkyscraper(_Value):
    """The first number that is less than an earlier one is the `value`."""

    type, noun, trait = "hidden_skyscraper", "hidden skyscraper", "hidden skyscraper"
    outline = "diamond"

    @property
    def sentence(self) -> str:
        return f"{self.drawn} is the first number from there that is less than one before it."

    def parts(self) -> Iterator[Part]:
        yield self.relation(self.cells, _first_hidden(self.value))


@register_constraint
class NumberedRoom(_Value):
    """The number in place v1 is the `value`."""

    type, noun, trait = "numbered_room", "numbered room", "numbered rooms"
    outline = "house"

    @property
    def sentence(self) -> str:
        return f"{self.drawn} is the Xth number from there, where X is the first."

    def parts(self) -> Iterator[Part]:
        yield self.relation(self.cells, pointing(1, self.value))
