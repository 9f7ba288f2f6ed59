"""Cages: killer cages, Calcudoku's, and their rarer kin."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement

from gridwright.constraints.bases import Region
from gridwright.constraints.constraint import Values
from gridwright.constraints.fields import Choice, ListOf, Optional, Whole
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import add_up_to, differ_by, have_ratio, is_small, neighbours
from gridwright.core.errors import TooLarge
from gridwright.core.frame import Frame
from gridwright.core.machines import Machine, remembered
from gridwright.core.parts import Part
from gridwright.core.words import listed
from gridwright.logic.scene import in_words
from gridwright.logic.sums.phrases import MOST_SETS_TRIED
from gridwright.logic.ties.arithmetic import MOST_SERIES_SHOWN, sum_reasons
from gridwright.logic.ties.fit import Fit, Reason

MOST_SUBSETS = 4096


@register_constraint
class Cage(Region):
    """The numbers all differ, and add up to the `sum` if there is one."""

    type, noun, trait = "cage", "cage", "killer"
    sum = Optional(Whole())

    @property
    def sentence(self) -> str:
        if self.sum is None:
            return "A dashed cage with no sum holds different numbers."
        return "A dashed cage holds different numbers with the sum shown."

    def parts(self) -> Iterator[Part]:
        yield self.group(self.cells)
        if self.sum is not None:
            yield self.line(self.cells, self.sum)

    def draw(self, pen: Pen) -> None:
        pen.cage(self.cells, self.sum)

    @classmethod
    def measured(cls, frame: Frame, numbers: Sequence[int]) -> Values:
        return {"sum": sum(numbers)}


@register_constraint
class Sum(Region):
    """The numbers, each times its coefficient, add up to the `sum`."""

    type, noun, trait = "sum", "sum", "sum"
    sum = Whole()
    coefficients = Optional(ListOf(Whole()))

    @property
    def sentence(self) -> str:
        if self.coefficients:
            return "In a cage marked Σ, a number with a factor such as ×2 counts that many times towards the total."
        return "The numbers in a cage marked Σ, which may repeat, have the total shown."

    def flaw(self) -> str | None:
        if self.coefficients and len(self.coefficients) != len(self.cells):
            return f"the field 'coefficients' must have one number for each of the {len(self.cells)} cells"
        return None

    def parts(self) -> Iterator[Part]:
        return self.equation(self.cells, self.coefficients or (1,) * len(self.cells), self.sum)

    def draw(self, pen: Pen) -> None:
        pen.cage(self.cells, f"Σ{self.sum}")
        for cell, weight in zip(self.cells, self.coefficients or (), strict=False):
            if weight != 1:
                pen.note(cell, f"×{weight}")

    @classmethod
    def measured(cls, frame: Frame, numbers: Sequence[int]) -> Values:
        return {"sum": sum(numbers)}


def _whole(number: int) -> int:
    return number


# A number is the product of these shares: its twos, its threes, its fives and the rest.
_SHARES: tuple[Callable[[int], int], ...] = (
    lambda number: math.gcd(number, 2**64),
    lambda number: math.gcd(number, 3**64),
    lambda number: math.gcd(number, 5**64),
    lambda number: number // math.gcd(number, 30**64),
)


@remembered
def _multiplying(product: int, share: Callable[[int], int] = _whole) -> Machine:
    def step(left: int, number: int) -> int | None:
        return None if left % share(number) else left // share(number)

    return Machine(share(product), step, lambda left: left == 1)


@remembered
def _adding_or_multiplying(value: int) -> Machine:
    """The state is what is left to add, or -1 once that has failed; and what is left to multiply by, or 0."""

    def step(left: tuple[int, int], number: int) -> tuple[int, int] | None:
        following = max(left[0] - number, -1), 0 if left[1] % number else left[1] // number
        return None if following == (-1, 0) else following

    return Machine((value, value), step, lambda left: left[0] == 0 or left[1] == 1)


def _give_somehow(first: int, second: int, value: int) -> bool:
    return first * second == value or any(test(first, second, value) for test in (add_up_to, differ_by, have_ratio))


_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷", None: "?"}
_GIVES: dict[str, Callable[[Sequence[int], int], bool]] = {  # of numbers in rising order
    "+": lambda way, value: sum(way) == value,
    "*": lambda way, value: math.prod(way) == value,
    "-": lambda way, value: len(way) == 2 and way[1] - way[0] == value,
    "/": lambda way, value: len(way) == 2 and way[1] == way[0] * value,
}


@register_constraint
class Arithmetic(Region):
    """The `op`, or any if it is null, makes the `value` of the numbers. `-` and `/` take two cells, in either order."""

    type, noun, trait = "arithmetic", "cage", "arithmetic"
    op = Optional(Choice("+", "-", "*", "/"))
    value = Whole(0)
    lengths = (2, 2, 3, 3, 4)

    @property
    def clue(self) -> str:
        is_bare = not self.frame.has_boxes and (self.op is None or len(self.cells) == 1)
        return f"{self.value}{'' if is_bare else _SIGNS[self.op]}"

    @property
    def name(self) -> str:
        return f"the {self.clue} cage at {self.frame.names[min(self.cells)]}"

    @property
    def sentence(self) -> str:
        if self.op is None:
            marked = "marked ?" if self.frame.has_boxes else "with no sign"
            return f"The numbers in a cage {marked}, which may repeat, give its result by one of +, −, × and ÷."
        return "The numbers in a cage with +, −, × or ÷, which may repeat, give its result by that operation."

    def flaw(self) -> str | None:
        if self.op in ("-", "/") and len(self.cells) != 2:
            return f"the field 'cells' must have two cells, since the op is {self.op!r}"
        return None

    def parts(self) -> Iterator[Part]:
        cells, value, numbers = self.cells, self.value, self.frame.numbers
        if self.op == "+" or len(cells) == 1:
            yield self.line(cells, value)
        elif self.op != "*" and len(cells) == 2:
            test = {"-": differ_by, "/": have_ratio, None: _give_somehow}[self.op]
            yield self.relation(cells, neighbours(test, value))
        elif self.op is None and value <= len(cells) * numbers[-1]:
            yield self.relation(cells, _adding_or_multiplying(value))
        elif is_small(_multiplying(value), len(cells), numbers):
            yield self.relation(cells, _multiplying(value))
        else:
            yield from (self.relation(cells, _multiplying(value, share)) for share in _SHARES)

    def draw(self, pen: Pen) -> None:
        (pen.cage if self.frame.has_boxes else pen.room)(self.cells, self.clue)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        value = self.value
        if len(self.cells) == 1:
            yield Reason(f"{fit.names(self.cells)} is a cage by itself", {self.cells[0]: [value]})
        if self.op == "+" or len(self.cells) == 1:
            yield from sum_reasons(fit, f"{self.name} adds up to {value}")
            return
        if len(fit.blanks) > 1 or self.op == "*" or len(self.cells) > 2:
            yield from self._listed_ways(fit)
        if self.op == "*":
            divisors = fit.where(self.cells, lambda number: value % number == 0)
            yield Reason(f"the numbers in {self.name} all divide {value}", divisors)
        elif len(self.cells) == 2:
            words = {"-": f"differ by {value}", "/": f"divide to give {value}", None: f"give {value} by +, −, × or ÷"}
            yield from fit.neighbours(f"in {self.name} the two numbers {words[self.op]}")

    def _listed_ways(self, fit: Fit) -> Iterator[Reason]:
        count, value = len(self.cells), self.value
        numbers = [number for number in fit.numbers if self.op != "*" or value % number == 0]
        if math.comb(len(numbers) + count - 1, count) > 10 * MOST_SETS_TRIED:
            return
        most_copies = min(len({self.frame.position(cell)[axis] for cell in self.cells}) for axis in (0, 1))
        ways = {
            way: _SIGNS[op].join(map(str, way[::-1] if op in "-/" else way))
            for way in combinations_with_replacement(numbers, count)
            for op in self.op or "+*-/"
            if _GIVES[op](way, value) and not (self.frame.is_latin and max(map(way.count, way)) > most_copies)
        }
        if 0 < len(left := list(filter(fit.can_share, ways))) <= MOST_SERIES_SHOWN:
            worked = listed(map(ways.__getitem__, left), "or", whole=True)
            proviso = ", from their candidates," * (len(left) < len(ways))
            yield fit.one_of(f"in {self.name}, {value} in {in_words(count)} cells{proviso} is {worked}", left)

    @classmethod
    def measured(cls, frame: Frame, numbers: Sequence[int]) -> Values:
        least, greatest = min(numbers), max(numbers)
        if len(numbers) == 2 and greatest % least:
            return {"op": "-", "value": greatest - least}
        if len(numbers) == 2 and least > 1:
            return {"op": "/", "value": greatest // least}
        return {"op": "*", "value": math.prod(numbers)} if len(numbers) < 4 else {"op": "+", "value": sum(numbers)}


@remembered
def _no_subset_making(total: int) -> Machine:
    """Different numbers. The state is those read, and the sums below the total that some of them make."""

    def step(state: tuple[frozenset[int], ...], number: int) -> tuple[frozenset[int], ...] | None:
        read, sums = state
        if number in read or total - number in sums:
            return None
        return read | {number}, sums | {each + number for each in sums if each + number < total}

    return Machine((frozenset(), frozenset([0])), step)


@remembered
def _missing(total: int) -> Machine:
    return Machine(0, lambda so_far, number: min(so_far + number, total + 1), lambda so_far: so_far != total)


@register_constraint
class Rellik(Region):
    """The numbers all differ, and no subset adds up to the `sum`."""

    type, noun, trait = "rellik", "rellik cage", "rellik"
    sentence = "A cage marked ≠ holds different numbers, and no choice of them adds up to the number shown."
    sum = Whole(1)

    def parts(self) -> Iterator[Part]:
        cells, numbers = self.cells, self.frame.numbers
        yield self.group(cells)
        sizes = [size for size in range(1, len(cells) + 1) if sum(numbers[:size]) <= self.sum <= sum(numbers[-size:])]
        if not sizes or len(cells) > len(numbers):
            return
        if is_small(_no_subset_making(self.sum), len(cells), numbers):
            yield self.relation(cells, _no_subset_making(self.sum))
        elif sum(math.comb(len(cells), size) for size in sizes) <= MOST_SUBSETS:
            yield from (self.relation(some, _missing(self.sum)) for size in sizes for some in combinations(cells, size))
        else:
            raise TooLarge(
                f"over {MOST_SUBSETS:,} sets of cells of {self.name} could make {self.sum}, which is the limit"
            )

    def draw(self, pen: Pen) -> None:
        pen.cage(self.cells, f"≠{self.sum}")


@remembered
def _balanced(ends: int) -> Machine:
    """The state is how far the odd numbers lead the even, and the high the low. `ends` is least plus greatest."""

    def step(leads: tuple[int, int], number: int) -> tuple[int, int] | None:
        if 2 * number == ends:
            return None
        return leads[0] + (1 if number % 2 else -1), leads[1] + (1 if 2 * number > ends else -1)

    return Machine((0, 0), step, lambda leads: leads == (0, 0))


@register_constraint
class EqualityCage(Region):
    """All differ. Half are odd and half even; half are low and half high; none is the middle number."""

    type, noun, trait = "equality_cage", "equality cage", "equality"
    lengths = (2, 4, 4)

    @property
    def ends(self) -> int:
        return self.frame.numbers[0] + self.frame.numbers[-1]

    @property
    def sentence(self) -> str:
        halves = f"half are below {(self.ends + 1) // 2} and half above {self.ends // 2}"
        return f"A cage marked = holds different numbers; half are odd and half even, and {halves}."

    def parts(self) -> Iterator[Part]:
        yield self.group(self.cells)
        if len(self.cells) <= len(self.frame.numbers):
            yield self.relation(self.cells, _balanced(self.ends))

    def draw(self, pen: Pen) -> None:
        pen.cage(self.cells, "=")
