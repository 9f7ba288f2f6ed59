"""A constraint is one thing that a setter draws. Its class gives its record, its sentence, its parts and its shapes."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeAlias

from gridwright.constraints.fields import REQUIRED, Field
from gridwright.constraints.pen import Pen
from gridwright.constraints.relations import NEVER
from gridwright.constraints.room import Spots
from gridwright.core.checker import not_allowed
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.frame import Frame
from gridwright.core.machines import Machine
from gridwright.core.parts import Group, Line, Part, Relation, Restriction, WeightedSum
from gridwright.core.values import LARGEST_SUM
from gridwright.core.words import listed, quoted

BUILT_IN = f"{__package__}.types"
if TYPE_CHECKING:
    from gridwright.constraints.site import Site

ConstraintType: TypeAlias = "type[Constraint]"  # in a constraint's class, `type` is its name in a record
Values = Mapping[str, Any]  # of some fields, by their keys


class Constraint(ABC):
    """A subclass declares its record's fields as class attributes. A constraint never changes.

    Where a field's key is a keyword or a method's name, its attribute has an underscore at the end.
    """

    type: ClassVar[str]  # in a record
    noun: ClassVar[str]  # in a sentence: `thermometer`
    trait: ClassVar[str] = "variant"  # in a puzzle's name: `thermo`
    fields: ClassVar[Mapping[str, Field[Any]]] = {}  # by their keys
    _attributes: ClassVar[Mapping[str, str]] = {}
    is_trusted = False  # true of a built-in one that was read or generated, whose parts need no second check

    # For the generator.
    is_global: ClassVar[bool] = False  # it holds before the grid is filled, once with each of its `usual` values
    lengths: ClassVar[Sequence[int]] = (2, 3, 3, 4, 4, 5)  # its cells; drawn evenly from this list
    plenty: ClassVar[int] = 12  # how many suit a 9×9 grid with no other type

    def __init_subclass__(cls) -> None:
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        cls.fields = {name.rstrip("_"): member for name, member in members.items() if isinstance(member, Field)}
        cls._attributes = {name.rstrip("_"): name for name, member in members.items() if isinstance(member, Field)}

    def __init__(self, frame: Frame, **values: Any) -> None:
        """The value of every field, which the caller has checked. Cells are indices."""
        self.frame = frame
        vars(self).update(values)

    @property
    @abstractmethod
    def sentence(self) -> str:
        """The rule, for a player who sees the drawing. Equal sentences are said once."""

    @abstractmethod
    def parts(self) -> Iterable[Part]:
        """What a solution must obey."""

    @abstractmethod
    def draw(self, pen: Pen) -> None: ...

    @property
    def name(self) -> str:
        """As a step or a fault refers to it."""
        return f"the {self.noun}"

    def implied_parts(self, helpers: Iterator[int]) -> Iterable[Part]:
        """Parts that follow from the others, and only shorten a search that has stalled.

        They may use `helpers`, which are new cells outside the grid. The grid must decide each one's number.
        """
        return ()

    def flaw(self) -> str | None:
        """What is wrong with fields that are each well formed, if anything."""
        return None

    def complaint(self, blamed: Sequence[int], numbers: Sequence[int]) -> str | None:
        """What a fault says after the name, when a relation refuses the `blamed` cells of a grid of `numbers`.

        None if another fault has said it: a number comes twice in one of the constraint's own groups.
        """
        held = [numbers[cell] for cell in blamed]
        has_repeat = len(set(held)) < len(held)
        if has_repeat and any(type(part) is Group and {*blamed} <= {*part.cells} for part in self.parts()):
            return None
        return not_allowed(blamed, numbers, self.frame.names.__getitem__)

    @classmethod
    def placements(cls, site: "Site") -> Iterable[Values]:
        """Where one might go, as the values of its cell fields. The site tests each, and takes the first that fits."""
        return ()

    @classmethod
    def why_not_generated(cls, frame: Frame) -> str | None:
        """What keeps it out of every generated puzzle on such a grid, if anything."""
        if cls.is_global:
            return cls.of(frame, cls.usual(frame)[0]).flaw()
        has_placements = any("placements" in vars(base) for base in cls.__mro__ if base is not Constraint)
        return None if has_placements else "its class has no placements"

    @classmethod
    def usual(cls, frame: Frame) -> Sequence[Values]:
        """What setters choose for its other fields."""
        return [{}]

    @classmethod
    def measured(cls, frame: Frame, numbers: Sequence[int]) -> Values:
        """The fields that follow from the numbers in its cells. Without this, one whole number is found by trying."""
        return {}

    @classmethod
    def offered(cls, frame: Frame) -> Sequence[Values]:
        """What the editor offers for its other fields."""
        return cls.usual(frame)

    def following(self, before: Sequence["Constraint"], after: Sequence["Constraint"]) -> Self:
        """What it becomes when an edit turns the constraints from those `before` into those `after`; often itself."""
        return self

    @property
    def footprint(self) -> Spots:
        """The room that its drawing needs to itself."""
        return frozenset()

    @cached_property
    def cells_ruled(self) -> frozenset[int]:
        """The cells that it says anything about."""
        return frozenset(cell for part in self.parts() for cell in part.cells)

    def group(self, cells: Sequence[int]) -> Group:
        return Group(cells, self.name, self.type)

    def line(self, cells: Sequence[int], total: int) -> Line:
        return Line(cells, total, self.name, self.type)

    def relation(self, cells: Sequence[int], machine: Machine) -> Relation:
        return Relation(cells, machine, self.name, self.type)

    def restriction(self, cells: Sequence[int], numbers: Iterable[int]) -> Restriction:
        return Restriction(cells, tuple(sorted(set(numbers))), self.name, self.type)

    def equation(self, cells: Sequence[int], weights: Sequence[int], total: int = 0) -> Iterator[Part]:
        """The simplest part that gives the cells, each times its weight, that total. A cell may come several times."""
        if sum(map(abs, weights)) * self.frame.numbers[-1] > LARGEST_SUM:
            raise TooLarge(f"{self.name} could add up to more than {LARGEST_SUM:,}, which is the limit")
        terms = dict(zip(cells, weights, strict=True))
        if len(terms) < len(cells) or 0 in weights:
            merged = Counter[int]()
            for cell, weight in zip(cells, weights, strict=True):
                merged[cell] += weight
            terms = {cell: weight for cell, weight in merged.items() if weight}
        if not terms:
            yield from [self.relation(cells[:1], NEVER)] if total else ()
        elif set(terms.values()) == {1}:
            yield self.line(tuple(terms), total)
        else:
            yield WeightedSum(tuple(terms), tuple(terms.values()), total, self.name, self.type)

    def same_total(self, first: Sequence[int], second: Sequence[int]) -> Iterator[Part]:
        return self.equation((*first, *second), (1,) * len(first) + (-1,) * len(second))

    @classmethod
    def of(cls, frame: Frame, values: Values) -> Self:
        """With the defaults of the fields that are left out."""
        settings = {cls._attributes[key]: values.get(key, field.default) for key, field in cls.fields.items()}
        return cls(frame, **settings, is_trusted=cls.__module__.startswith(BUILT_IN))

    @classmethod
    def from_record(cls, record: Mapping[str, Any], frame: Frame) -> Self:
        for key in record:
            if key != "type" and key not in cls.fields:
                known = f"its fields are {listed(cls.fields)}" if cls.fields else "it has none"
                raise InvalidInput(f"there is no field {quoted(key)}; {known}")
        values = {}
        for key, field in cls.fields.items():
            if (value := record.get(key)) is None and field.default is REQUIRED:
                raise InvalidInput(f"the field {key!r} is missing")
            read = field.default if value is None else field.read(value, frame, f"the field {key!r}")
            values[cls._attributes[key]] = read
        constraint = cls(frame, **values)
        if flaw := constraint.flaw():
            raise InvalidInput(flaw)
        constraint.is_trusted = cls.__module__.startswith(BUILT_IN)
        return constraint

    def record(self) -> dict[str, Any]:
        written = {
            key: field.write(getattr(self, self._attributes[key]), self.frame) for key, field in self.fields.items()
        }
        return {"type": self.type, **written}

    def _values(self) -> tuple[Any, ...]:
        """With the class and not just its `type`, since a notebook may register a corrected class under the same."""
        return type(self), *(getattr(self, name) for name in self._attributes.values())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Constraint) and (self._values(), self.frame) == (other._values(), other.frame)

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return repr(self.record())
