"""Paths whose rule compares numbers that lie near each other."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from itertools import combinations

from gridwright.constraints.bases import Trail
from gridwright.constraints.constraint import Values
from gridwright.constraints.fields import Choice, ListOf, Whole
from gridwright.constraints.looks import Look
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import NEVER, band_of, by_remainder, differ_by_at_least, fail, neighbours, thirds
from gridwright.constraints.words import bands_in_words, why_no_thirds
from gridwright.core.frame import Frame
from gridwright.core.machines import Machine, remembered
from gridwright.core.parts import Part
from gridwright.core.words import listed
from gridwright.logic.sums.phrases import among
from gridwright.logic.ties.fit import Fit, Reason

Bands = tuple[tuple[int, ...], ...]  # the numbers, shared out into sets

SHORT_PERIOD = 4


@register_constraint
class Whisper(Trail):
    """Neighbours differ by at least the `difference`."""

    type, noun, trait = "whisper", "whisper", "whisper"
    difference = Whole(0)
    look, span = Look("green", 10), 2
    lengths = (3, 4, 5, 6, 7, 8)

    @property
    def tag(self) -> str:
        return f"W{self.difference}"

    @property
    def sentence(self) -> str:
        return f"Neighbours on {self.drawn} differ by at least {self.difference}."

    def parts(self) -> Iterator[Part]:
        return self.chain(neighbours(differ_by_at_least, self.difference))

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        rule, gap = f"neighbours on {self.name} differ by at least {self.difference}", self.difference
        low, high = (
            [number for number in fit.numbers if abs(number - end) >= gap] for end in (fit.numbers[-1], fit.numbers[0])
        )
        if lonely := [number for number in fit.numbers if number not in low + high]:
            yield Reason(f"{rule}, and {among(lonely)} would have no partner", dict.fromkeys(fit.cells, (*low, *high)))
        for place, cell in enumerate(fit.cells if low and low[-1] < high[0] and len(fit.cells) > 2 else ()):
            for word, own, other in (("low", low, high), ("high", high, low)):
                if set(own).issuperset(fit.options[cell]):
                    keeps = {each: other if (index - place) % 2 else own for index, each in enumerate(fit.cells)}
                    yield Reason(f"{rule}: low and high numbers take turns, and {fit.name(cell)} is {word}", keeps)
        keeps = {}
        for before, cell, after in zip(fit.cells, fit.cells[1:], fit.cells[2:], strict=False):
            if cell in fit.in_question and {before, after}.issubset(fit.blanks) and fit.all_differ((before, after)):
                pool = {*fit.options[before], *fit.options[after]}
                keeps[cell] = [own for own in fit.numbers if sum(abs(own - other) >= gap for other in pool) > 1]
        yield Reason(f"{rule}, and a cell between two that see each other needs two different partners", keeps)
        yield from fit.neighbours(rule)

    @classmethod
    def usual(cls, frame: Frame) -> Sequence[Values]:
        return [{"difference": (len(frame.numbers) + 1) // 2}]


@remembered
def _cycling(bands: Bands, period: int) -> Machine:
    """The state is the bands of the last few numbers."""

    def step(recent: tuple[int, ...], number: int) -> tuple[int, ...] | None:
        band = band_of(number, bands)
        return None if band in recent else (*recent, band)[len(recent) + 1 == period :]

    return Machine((), step)


def _share_a_band(first: int, second: int, bands: Bands) -> bool:
    return band_of(first, bands) == band_of(second, bands)


class _Cycle(Trail):
    """Any `period` cells in a row are from different bands, of which there are at most that many."""

    lengths = (4, 5, 6, 7, 8)

    @property
    @abstractmethod
    def period(self) -> int: ...

    @property
    def span(self) -> int:
        return self.period

    @property
    def bands(self) -> Bands:
        return by_remainder(self.frame.numbers, self.period)

    def parts(self) -> Iterator[Part]:
        cells, period, bands = self.cells, self.period, self.bands
        if self.is_simple and period <= SHORT_PERIOD:
            yield self.relation(cells, _cycling(bands, period))
            return
        goes_round = cells[0] == cells[-1] and len(cells) > period + 1  # a shorter loop is just one stretch
        is_out_of_step = goes_round and (len(cells) - 1) % period
        if cells[0] == cells[-1]:
            cells = cells + cells[1:period] if goes_round else cells[:-1]
        unlike = {(cell, other) for place, cell in enumerate(cells) for other in cells[place + 1 : place + period]}
        if is_out_of_step or min(period, len(cells)) > len(bands) or any(cell == other for cell, other in unlike):
            yield self.relation(self.visited, NEVER)
            return
        alike = {pair for pair in zip(cells, cells[period:], strict=False) if pair[0] != pair[1]}
        for pairs, machine in (
            (unlike, neighbours(fail, _share_a_band, bands)),
            (alike, neighbours(_share_a_band, bands)),
        ):
            yield from (self.relation(pair, machine) for pair in sorted({(min(pair), max(pair)) for pair in pairs}))


@register_constraint
class ParityLine(_Cycle):
    """Odd and even alternate."""

    type, noun, trait = "parity_line", "parity line", "parity"
    look, tag, period = Look("red", 5), "OE", 2

    @property
    def sentence(self) -> str:
        return f"Odd and even numbers alternate on {self.drawn}."


@register_constraint
class Modular(_Cycle):
    """Any `modulus` cells in a row, or all of a shorter path, have different remainders."""

    type, noun, trait = "modular", "modular line", "modular"
    modulus = Whole(2, default=3)
    look = Look("teal", 7, dash=12)

    @property
    def period(self) -> int:
        return self.modulus

    @property
    def tag(self) -> str:
        return f"M{self.modulus}"

    @property
    def sentence(self) -> str:
        return (
            f"On {self.drawn}, any {self.modulus} numbers in a row, or all on a shorter path, "
            f"leave different remainders when divided by {self.modulus}."
        )


@register_constraint
class Entropic(_Cycle):
    """Any three in a row are from different thirds of the numbers."""

    type, noun, trait = "entropic", "entropic line", "entropic"
    look, tag, period = Look("orange", 13), "E", 3

    @property
    def bands(self) -> Bands:
        return thirds(self.frame.numbers)

    @property
    def sentence(self) -> str:
        if len(self.cells) == 2:
            return f"The two numbers on {self.drawn} are two of {bands_in_words(self.bands)} number."
        return f"On {self.drawn}, any three in a row are {bands_in_words(self.bands)} number."

    def flaw(self) -> str | None:
        return why_no_thirds(self.frame.numbers) or super().flaw()

    @classmethod
    def why_not_generated(cls, frame: Frame) -> str | None:
        return why_no_thirds(frame.numbers)


def _are_listed(first: int, second: int, pairs: frozenset[tuple[int, ...]]) -> bool:
    return (first, second) in pairs


@register_constraint
class PairTable(Trail):
    """Each number and the next are an `allowed` pair. With the `scope` `all`, so are it and any later one."""

    type, noun = "pair_table", "path of listed pairs"
    allowed = ListOf(ListOf(Whole(1), least=2, most=2), least=0)
    scope = Choice("adjacent", "all", default="adjacent")
    look, span = Look("teal", 11, is_double=True), 2

    @property
    def sentence(self) -> str:
        later = "the next" if self.scope == "adjacent" else "any later one"
        pairs = listed((f"({first}, {second})" for first, second in sorted(set(self.allowed))), "or", whole=True)
        ends = f"from {self.frame.names[self.cells[0]]} to {self.frame.names[self.cells[-1]]}"
        return f"On {self.drawn} {ends}, each number and {later} are {pairs or 'in an empty list'}."

    def flaw(self) -> str | None:
        if self.scope == "all" and not self.is_simple:
            return "the field 'cells' cannot name a cell twice, since the scope is 'all'"
        return super().flaw()

    def parts(self) -> Iterator[Part]:
        machine = neighbours(_are_listed, frozenset(self.allowed))
        if self.scope == "adjacent":
            return self.chain(machine)
        return (self.relation(pair, machine) for pair in combinations(self.cells, 2))

    def draw(self, pen: Pen) -> None:
        pen.path(self.cells, self.look, "T")

    @classmethod
    def why_not_generated(cls, frame: Frame) -> str | None:
        return "its pairs are for a setter to choose"
