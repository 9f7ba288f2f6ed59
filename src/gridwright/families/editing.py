"""The changes that a setter makes to a draft. Each returns the new draft, and the clue that is then selected."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from gridwright.constraints import gestures
from gridwright.constraints.constraint import Constraint, ConstraintType
from gridwright.constraints.forms import parsed
from gridwright.constraints.gestures import Gesture, Spot, cell_keys, gesture_of, has_pieces, usual_records
from gridwright.constraints.registry import constraint_types
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Cells
from gridwright.core.values import named_choice
from gridwright.families.clues import Clue, Total, cells_in
from gridwright.families.draft import GRID, Draft

NEAR = 0.3  # of a cell: so close to an edge's or a corner's mark, a tap is on that and not on the cell
WITHIN_A_CELL = 0.75


class Edit(NamedTuple):
    draft: Draft
    selected: str | None = None


class Stroke(NamedTuple):
    """One tap or drag."""

    cells: Cells  # in the order in which they were touched
    at: Spot  # where it began
    adds: bool = False  # to the selected clue, wherever it lies
    field: str | None = None  # of the selected clue, which it draws anew


def give(draft: Draft, cells: Collection[int], number: int) -> Edit:
    """0 empties them."""
    givens = draft.givens.copy()
    givens.flat[[cell for cell in cells if cell not in draft.frame.blocks]] = number
    return Edit(draft.but(givens=givens.tolist()))


def change(draft: Draft, clue: Clue, key: Any, text: Any) -> Edit:
    if not clue.fields:
        raise InvalidInput(f"{clue.name} has nothing to change")
    value = parsed(key, clue.fields[named_choice(key, clue.fields, "the field")], text)
    if clue.id == GRID:
        return Edit(draft.with_setting(key, value))
    if isinstance(clue.source, Total):
        return Edit(draft.with_totals([value if each is clue.source else each.sum for each in draft.totals]), clue.id)
    return _replaced(draft, clue, {**clue.values, key: value})


def remove(draft: Draft, clue: Clue) -> Edit:
    """A sum only becomes blank."""
    return change(draft, clue, "sum", "") if isinstance(clue.source, Total) else _replaced(draft, clue, None)


def add(draft: Draft, record: Any) -> Edit:
    return Edit(draft.but(constraints=[*draft.listed, record]), f"constraints.{len(draft.listed)}")


def _replaced(draft: Draft, clue: Clue, record: Mapping[str, Any] | None) -> Edit:
    new = [{key: value for key, value in record.items() if value is not None}] if record else []
    listed = [each for old in draft.constraint_clues for each in (new if old is clue else [old.values])]
    return Edit(draft.but(constraints=listed or None), clue.id if record else None)


def in_step(before: Draft, after: Draft) -> Draft:
    """With the constraints that follow others, as a ban's exceptions follow the dots, brought up to date."""
    for clue in after.constraint_clues:
        if isinstance(clue.source, Constraint):
            now = clue.source.following(before.constraints, after.constraints)
            after = after if now is clue.source else _replaced(after, after.clues[clue.id], now.record()).draft
    return after


def pick(draft: Draft, at: Spot, after: str | None = None) -> Edit:
    clue = _clue_at(draft, at, after)
    return Edit(draft, clue and clue.id)


def erase(draft: Draft, at: Spot) -> Edit:
    clue = _clue_at(draft, at)
    return remove(draft, clue) if clue else Edit(draft)


def _clue_at(draft: Draft, at: Spot, after: str | None = None) -> Clue | None:
    """The one under a tap. Where there are several, each tap takes the next."""
    cell = draft.frame.at(*gestures.square_of(at))
    spots = sorted((math.dist(clue.spot, at), clue.id) for clue in draft.clues.values() if clue.spot)
    if cell is None:
        return draft.clues[spots[0][1]] if spots and spots[0][0] < WITHIN_A_CELL else None
    found = [key for distance, key in spots if distance < NEAR]
    found += [clue.id for clue in reversed(draft.constraint_clues) if cell in clue.cells and not clue.spot]
    return draft.clues[found[(found.index(after) + 1) % len(found) if after in found else 0]] if found else None


def draw(draft: Draft, kind: ConstraintType, stroke: Stroke, selected: Clue | None) -> Edit:
    """Make a constraint of this type or, by where the stroke lies, select, lengthen or remove one."""
    frame, gesture = draft.frame, gesture_of(kind)
    cells = tuple(cell for cell in stroke.cells if cell not in frame.blocks)
    if gesture is Gesture.SWITCH:
        raise InvalidInput(f"{kind.type} is a rule for the whole grid, and is not drawn")
    alike = [clue for clue in draft.constraint_clues if clue.values["type"] == kind.type]
    if gestures.places(kind, frame) and (not cells[1:] or gestures.is_outside(frame, stroke.at)):
        place = gestures.nearest_place(kind, frame, stroke.at, cells)
        return _tapped(draft, kind, place, alike) if place else pick(draft, stroke.at)
    if not cells:
        return Edit(draft)
    if gesture is Gesture.EDGE:
        twins = [clue for clue in alike if set(clue.cells) == set(cells[:2])]
        return (
            _replaced(draft, twins[0], {**twins[0].values, **gestures.laid(kind, frame, cells[:2])})
            if twins
            else _new(draft, kind, cells[:2])
        )
    if selected in alike and selected and _goes_on(selected, gesture, cells):
        return _lengthened(draft, selected, cells)
    if not cells[1:] and (under := [clue for clue in alike if cells[0] in clue.cells]):
        is_bare_mark = gesture is Gesture.MARK and kind.fields.keys() == {"cells"}
        return _lengthened(draft, under[-1], cells) if is_bare_mark else Edit(draft, under[-1].id)
    twin = next((clue for clue in alike if clue.cells == cells), None)
    return Edit(draft, twin.id) if twin else _new(draft, kind, cells, alike)


def extend(draft: Draft, clue: Clue, stroke: Stroke) -> Edit:
    """Add the stroke to a constraint, or draw one of its fields anew."""
    cells = tuple(cell for cell in stroke.cells if cell not in draft.frame.blocks)
    return _lengthened(draft, clue, cells, stroke.field) if cells and clue.fields else Edit(draft, clue.id)


def _new(draft: Draft, kind: ConstraintType, cells: Cells, alike: Sequence[Clue] = ()) -> Edit:
    """One that starts in another's first field shares it, as two arrows share a pill."""
    frame, (first, *others) = draft.frame, cell_keys(kind)
    record = {**usual_records(kind, frame)[0], **gestures.laid(kind, frame, cells)}
    for clue in alike if others else ():
        if cells[0] in (head := set(cells_in(clue.values.get(first), frame))):
            rest = [cell for cell in cells if cell not in head]
            record |= {**gestures.laid(kind, frame, (cells[0], *rest)), first: clue.values[first]}
    return add(draft, record)


def _tapped(draft: Draft, kind: ConstraintType, cells: Cells, alike: Sequence[Clue]) -> Edit:
    is_edge = gesture_of(kind) is Gesture.EDGE
    there = next((clue for clue in alike if clue.cells == cells or (is_edge and clue.cells[::-1] == cells)), None)
    if not there:
        return _new(draft, kind, cells)
    if is_edge and there.source and there.values in (turns := list(gestures.turns(kind, draft.frame, cells))):
        return _replaced(draft, there, [*turns, None][turns.index(dict(there.values)) + 1])
    return Edit(draft, there.id)


def _goes_on(clue: Clue, gesture: Gesture, cells: Cells) -> bool:
    """Whether a stroke belongs to the selected clue, and does not start another."""
    kind = constraint_types()[clue.values["type"]]
    if gesture is Gesture.PIECES:
        return cells[0] not in clue.cells
    if gesture is Gesture.PATH:
        return cells[:1] == clue.cells[-1:] if cells[1:] else len(clue.cells) < gestures.fewest_cells(kind)
    return cells[0] in clue.cells and bool(cells[1:])


def _lengthened(draft: Draft, clue: Clue, cells: Cells, anew: str | None = None) -> Edit:
    """A tap on a cell that a region has takes it out. With its last cell the clue goes."""
    kind, frame = constraint_types()[clue.values["type"]], draft.frame
    if not (keys := cell_keys(kind)):
        raise InvalidInput(f"{clue.name} has no cells")
    key = named_choice(anew, keys, "the field") if anew else keys[-1]
    old = clue.values.get(key) if not anew and isinstance(clue.values.get(key), list) else []
    if has_pieces(kind, key):
        return _replaced(draft, clue, {**clue.values, key: [*(old or ()), gestures.spelt(kind, key, frame, cells)]})
    had = tuple(cells_in(old, frame))
    if gesture_of(kind) is not Gesture.PATH and not cells[1:] and cells[0] in had:
        now = tuple(cell for cell in had if cell != cells[0])
    else:
        now = had + cells[cells[:1] == (clue.cells if not anew else ())[-1:] :]
    return _replaced(draft, clue, {**clue.values, key: gestures.spelt(kind, key, frame, now)} if now else None)
