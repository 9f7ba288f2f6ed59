"""A constraint is one thing that a setter draws. Its class gives its record, its sentence, its parts and its shapes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self

from gridwright.constraints.fields import REQUIRED, CellList, Field
from gridwright.constraints.pen import Pen
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Frame
from gridwright.core.machines import Machine
from gridwright.core.parts import Group, Line, Part, Relation
from gridwright.core.words import listed, quoted


class Constraint(ABC):
    """A subclass declares its record's fields as class attributes. A constraint never changes."""

    type: ClassVar[str]  # in a record
    noun: ClassVar[str]  # in a sentence: `thermometer`
    trait: ClassVar[str] = "variant"  # in a puzzle's name: `thermo`
    fields: ClassVar[Mapping[str, Field[Any]]] = {}

    def __init_subclass__(cls) -> None:
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        cls.fields = {name: member for name, member in members.items() if isinstance(member, Field)}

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

    def flaw(self) -> str | None:
        """What is wrong with fields that are each well formed, if anything."""
        return None

    def group(self, cells: Sequence[int]) -> Group:
        return Group(cells, self.name, self.type)

    def line(self, cells: Sequence[int], total: int) -> Line:
        return Line(cells, total, self.name, self.type)

    def relation(self, cells: Sequence[int], machine: Machine) -> Relation:
        return Relation(cells, machine, self.name, self.type)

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
            values[key] = field.default if value is None else field.read(value, frame, f"the field {key!r}")
        constraint = cls(frame, **values)
        if flaw := constraint.flaw():
            raise InvalidInput(flaw)
        return constraint

    def record(self) -> dict[str, Any]:
        written = {key: field.write(getattr(self, key), self.frame) for key, field in self.fields.items()}
        return {"type": self.type, **written}

    def _values(self) -> tuple[Any, ...]:
        return self.type, *(getattr(self, key) for key in self.fields)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Constraint) and (self._values(), self.frame) == (other._values(), other.frame)

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        return repr(self.record())


class Region(Constraint):
    """A constraint on a set of cells, whose order does not matter."""

    cells = CellList()

    @property
    def name(self) -> str:
        return f"the {self.noun} at {self.frame.names[min(self.cells)]}"


class Path(Constraint):
    """A constraint on cells in order, drawn from the middle of each to the next."""

    cells = CellList(least=2)

    @property
    def name(self) -> str:
        return f"the {self.noun} from {self.frame.names[self.cells[0]]} to {self.frame.names[self.cells[-1]]}"
