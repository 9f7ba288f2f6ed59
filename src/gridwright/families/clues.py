"""The things in a draft that a setter can select and change, whether or not they are finished."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from gridwright.constraints.constraint import Constraint, ConstraintType
from gridwright.constraints.fields import REQUIRED, Field
from gridwright.constraints.gestures import Gesture, Spot, cell_keys, fewest_cells, gesture_of, spot_of
from gridwright.constraints.pen import Pen
from gridwright.constraints.registry import constraint_types
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Cells, Frame
from gridwright.core.parts import Line
from gridwright.core.words import listed, quoted


class Total(NamedTuple):
    """One of a family's own sums, such as a Survo row's. Like a constraint, but it may still be blank."""

    cells: Cells
    sum: int | None
    name: str
    kind: str
    spot: Spot  # where it is written

    def parts(self) -> Iterator[Line]:
        if self.sum is not None:
            yield Line(self.cells, self.sum, self.name, self.kind)

    def draw(self, pen: Pen) -> None:
        pass


class Clue(NamedTuple):
    id: str  # `constraints.3`, `sums.0`, or `grid` for the family's settings
    name: str
    cells: Cells
    fields: Mapping[str, Field[Any]]
    values: Mapping[str, Any]  # as a record has them
    source: Constraint | Total | None = None  # None while it cannot be part of the rules
    spot: Spot | None = None  # where it is drawn, if that is not in its cells
    flaw: str | None = None  # what it still needs, as a clause after its name

    @property
    def is_path(self) -> bool:
        kind = constraint_types().get(self.values.get("type", "")) if self.cells else None
        return bool(kind and gesture_of(kind) is Gesture.PATH)


def constraint_clue(index: int, record: Any, frame: Frame, taken: Collection[Spot] = ()) -> Clue:
    if not isinstance(record, dict) or not isinstance(record.get("type"), str):
        raise InvalidInput(f'constraint {index + 1} is {quoted(record)}, but must be an object with a "type"')
    key = f"constraints.{index}"
    if not (kind := constraint_types().get(record["type"])):
        return Clue(key, f"the constraint {quoted(record['type'])}", (), {}, record, flaw="is of an unknown type")
    drawn = () if gesture_of(kind) is Gesture.SWITCH else cell_keys(kind)
    cells = tuple(cell for key in drawn for cell in cells_in(record.get(key), frame))
    clue = Clue(key, "", cells, kind.fields, record, spot=spot_of(kind, frame, cells, taken))
    try:
        constraint = kind.from_record(record, frame)
    except InvalidInput as error:
        name = f"the {kind.noun}" + (f" at {frame.names[cells[0]]}" if cells else "")
        return clue._replace(name=name, flaw=_plain_flaw(kind, clue, frame) or f"is not ready: {error}")
    return clue._replace(name=constraint.name, source=constraint)


def _plain_flaw(kind: ConstraintType, clue: Clue, frame: Frame) -> str | None:
    """One of those that come up while drawing, in a setter's words."""
    named = cells_in([clue.values.get(key) for key in cell_keys(kind)], replace(frame, blocks=frozenset()))
    if blocks := frame.blocks.intersection(named):
        return f"lies on a block, {frame.names[min(blocks)]}"
    if 0 < len(clue.cells) < fewest_cells(kind):
        return "needs more cells"
    if gesture_of(kind) is Gesture.PIECES and isinstance(pieces := clue.values.get(cell_keys(kind)[-1]), list):
        return "needs another part" if len(pieces) < 2 else None
    blank = [key for key, field in kind.fields.items() if field.default is REQUIRED and clue.values.get(key) is None]
    return f"needs its {listed(blank)}" if blank else None


def cells_in(value: Any, frame: Frame, depth: int = 4) -> Iterator[int]:
    """Those that can be read, in a field that may be malformed."""
    if isinstance(value, str) and value in frame.by_spelling:
        yield frame.by_spelling[value]
    elif isinstance(value, list) and depth and not any(type(item) is int for item in value):
        for item in value:
            yield from cells_in(item, frame, depth - 1)
    else:
        with suppress(InvalidInput):
            yield frame.read_cell(value, "a cell")
