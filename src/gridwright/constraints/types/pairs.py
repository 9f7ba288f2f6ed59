"""Marks between two cells, and the rule that holds where there is none."""

import functools
import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Self

from gridwright.constraints.bases import Pair
from gridwright.constraints.constraint import Constraint, ConstraintType, Values
from gridwright.constraints.fields import CellList, Choice, ListOf, Whole
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import register_constraint
from gridwright.constraints.relations import add_up_to, differ_by, fail, have_ratio, neighbours
from gridwright.constraints.site import Site
from gridwright.core.drawing import BLACK, WHITE
from gridwright.core.frame import Cells, Frame
from gridwright.core.machines import Machine
from gridwright.core.parts import Part, Relation
from gridwright.logic.ties.arithmetic import sum_reasons
from gridwright.logic.ties.fit import Fit, Reason


@register_constraint
class Difference(Pair):
    """The two numbers differ by the `value`."""

    type, noun, trait = "difference", "white dot", "Kropki"
    value = Whole(0, default=1)

    @property
    def sentence(self) -> str:
        if self.value == 1:
            return "Numbers joined by a plain white dot differ by 1."
        return "Numbers joined by a white dot with a number differ by that much."

    def parts(self) -> Iterator[Part]:
        yield self.relation(self.cells, neighbours(differ_by, self.value))

    def draw(self, pen: Pen) -> None:
        pen.dot(self.cells, WHITE, "" if self.value == 1 else self.value)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        return fit.neighbours(f"across the white dot, {fit.names(self.cells)} differ by {self.value}")

    @classmethod
    def usual(cls, frame: Frame) -> Sequence[Values]:
        return [{"value": 1}]


@register_constraint
class Ratio(Pair):
    """One number is `value` times the other."""

    type, noun, trait = "ratio", "black dot", "Kropki"
    value = Whole(1, default=2)

    @property
    def sentence(self) -> str:
        if self.value == 2:
            return "Of two numbers joined by a plain black dot, one is twice the other."
        return "Of two numbers joined by a black dot with a number, one is that many times the other."

    def parts(self) -> Iterator[Part]:
        yield self.relation(self.cells, neighbours(have_ratio, self.value))

    def draw(self, pen: Pen) -> None:
        pen.dot(self.cells, BLACK, "" if self.value == 2 else self.value)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        times = "twice" if self.value == 2 else f"{self.value} times"
        return fit.neighbours(f"across the black dot, one of {fit.names(self.cells)} is {times} the other")

    @classmethod
    def usual(cls, frame: Frame) -> Sequence[Values]:
        return [{"value": 2}]


@register_constraint
class XV(Pair):
    """The two numbers add up to the `sum`: X is 10, and V is 5."""

    type, noun, trait = "xv", "X or V", "XV"
    sum = Whole(1)

    @property
    def sign(self) -> str:
        return {10: "X", 5: "V"}.get(self.sum, f"+{self.sum}")

    @property
    def name(self) -> str:
        return super().name.replace(self.noun, self.sign, 1)

    @property
    def sentence(self) -> str:
        return f"Numbers with {self.sign} between them add up to {self.sum}."

    def parts(self) -> Iterator[Part]:
        yield self.line(self.cells, self.sum)

    def draw(self, pen: Pen) -> None:
        pen.sign(self.cells, self.sign)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        return sum_reasons(fit, f"the {self.sign} makes {fit.names(self.cells)} add up to {self.sum}")

    @classmethod
    def usual(cls, frame: Frame) -> Sequence[Values]:
        return [{"sum": 10}, {"sum": 5}]


@register_constraint
class GreaterThan(Pair):
    """v1 is greater than v2."""

    type, noun, trait = "greater_than", "inequality", "greater-than"
    sentence = "A sign such as > between two cells points at the smaller number."
    plenty = 50

    def parts(self) -> Iterator[Part]:
        yield self.relation(self.cells, neighbours(operator.gt))

    def draw(self, pen: Pen) -> None:
        pen.inequality(self.cells)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        greater, less = self.cells
        one, other, floor, ceiling = fit.name(greater), fit.name(less), fit.least(less), fit.most(greater)
        if (floor, ceiling) == (fit.numbers[0], fit.numbers[-1]) and {greater, less} <= set(fit.blanks):
            keeps = fit.between([greater], floor + 1) | fit.between([less], 0, ceiling - 1)
            yield Reason(f"{one} is greater than {other}", keeps)
        yield Reason(f"{one} is greater than {other}, which {fit.bound(less, 1)}", fit.between([greater], floor + 1))
        yield Reason(f"{other} is less than {one}, which {fit.bound(greater, -1)}", fit.between([less], 0, ceiling - 1))


# Each relation's test, what it says, and the marks that players expect at its exceptions.
_RELATIONS = {
    "difference": (differ_by, "differ by {}", "a dot"),
    "ratio": (have_ratio, "have the ratio 1:{}", "a dot"),
    "sum": (add_up_to, "add up to {}", "an X, a V"),
}


@register_constraint
class Negative(Constraint):
    """No two neighbours have that `relation`, but for the pairs in `except`. Non-consecutive is `difference` 1."""

    type, noun = "negative", "ban"
    relation_ = Choice(*_RELATIONS)
    value = Whole(0)
    except_ = ListOf(CellList(least=2, most=2), least=0, default=())
    is_global = True
    marks: ClassVar[Mapping[ConstraintType, str]] = {Difference: "difference", Ratio: "ratio", XV: "sum"}

    @property
    def trait(self) -> str:  # type: ignore[override]
        if self.except_:
            return "XV" if self.relation_ == "sum" else "Kropki"
        return "non-consecutive" if (self.relation_, self.value) == ("difference", 1) else Constraint.trait

    @property
    def banned(self) -> str:
        return _RELATIONS[self.relation_][1].format(self.value)

    @property
    def name(self) -> str:
        return f"the ban on neighbours that {self.banned}"

    @property
    def sentence(self) -> str:
        unless = f", unless {_RELATIONS[self.relation_][2]} or a small grey square is between them"
        return f"Numbers side by side never {self.banned}{unless * bool(self.except_)}."

    def parts(self) -> Iterable[Part]:
        machine = neighbours(fail, _RELATIONS[self.relation_][0], self.value)
        parts = dict(_on_every_edge(self.frame, machine, self.name))
        for pair in self.except_:
            parts.pop((min(pair), max(pair)), None)
        return parts.values()

    def draw(self, pen: Pen) -> None:
        for first, second in self.except_:
            if second in self.frame.around(first):
                pen.exempt((first, second), pen.signed if self.relation_ == "sum" else pen.dotted)

    def reasons(self, fit: Fit) -> Iterator[Reason]:
        return fit.neighbours(f"neighbours{' with no mark between them' * bool(self.except_)} never {self.banned}")

    @classmethod
    def usual(cls, frame: Frame) -> Sequence[Values]:
        return [{"relation": "difference", "value": 1}]

    @classmethod
    def offered(cls, frame: Frame) -> Sequence[Values]:
        usual = ((relation, values) for mark, relation in cls.marks.items() for values in mark.usual(frame))
        return [{"relation": relation, "value": value} for relation, values in usual for value in values.values()]

    def following(self, before: Sequence[Constraint], after: Sequence[Constraint]) -> Self:
        """Players take an edge with a mark for an exception, so those come and go together."""
        is_new = not any(isinstance(each, Negative) and each.banned == self.banned for each in before)
        old, new = self._marked(() if is_new else before), self._marked(after)
        stated = {tuple(sorted(pair)) for pair in self.except_}
        if (wanted := stated - (old - new) | (new - old)) == stated:
            return self
        return self.of(self.frame, {"relation": self.relation_, "value": self.value, "except": tuple(sorted(wanted))})

    def _marked(self, constraints: Iterable[Constraint]) -> set[Cells]:
        kinds = (XV,) if self.relation_ == "sum" else (Difference, Ratio)
        return {tuple(sorted(each.cells)) for each in constraints if isinstance(each, kinds)}

    @classmethod
    def beyond(cls, mark: ConstraintType, site: Site) -> Iterator[Constraint]:
        """The bans that hold wherever an empty site has no place for that mark."""
        places = list(site.pairs(mark))
        for usual in mark.usual(site.frame):
            pairs = {tuple(sorted(where["cells"])) for where in places if usual.items() <= where.items()}
            (value,) = usual.values()
            yield cls.of(site.frame, {"relation": cls.marks[mark], "value": value, "except": tuple(sorted(pairs))})


@functools.lru_cache(maxsize=64)
def _on_every_edge(frame: Frame, machine: Machine, name: str) -> Mapping[Cells, Part]:
    edges = [(cell, other) for cell in frame.cells for other in frame.around(cell) if cell < other]
    return {edge: Relation(edge, machine, name, Negative.type) for edge in edges}
