"""The editor's tools and switches, which come from the registry of constraints."""

from collections import Counter
from contextlib import suppress

from gridwright.constraints import gestures
from gridwright.constraints.constraint import Constraint, ConstraintType
from gridwright.constraints.fields import REQUIRED
from gridwright.constraints.forms import control_of
from gridwright.constraints.gestures import Gesture, gesture_of, usual_records
from gridwright.constraints.registry import constraint_types
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Frame
from gridwright.core.words import sentence
from gridwright.families.clues import constraint_clue
from gridwright.families.draft import Draft
from gridwright.families.family import Record

NUMBERS, SELECT, BRUSH = "numbers", "select", "brush"  # the tools that are no constraint's
GROUPS = {
    Gesture.PATH: "Paths",
    Gesture.REGION: "Cages and regions",
    Gesture.PIECES: "Cages and regions",
    Gesture.EDGE: "Between cells",
    Gesture.CORNER: "Between cells",
    Gesture.MARK: "In a cell",
    Gesture.OUTSIDE: "Outside the grid",
}
HOW = {
    Gesture.PATH: "Drag through its cells in order. To go on, drag from its end.",
    Gesture.REGION: "Drag over its cells. To make it grow, drag from inside it.",
    Gesture.PIECES: "Drag over each of its parts in turn, and then press Done.",
    Gesture.EDGE: "Tap between two cells, or drag from one to the other. Tap again to change or remove it.",
    Gesture.CORNER: "Tap the corner amid four cells.",
    Gesture.MARK: "Tap a cell, or drag over several.",
    Gesture.OUTSIDE: "Tap one of the spots outside the grid.",
}
SAMPLE_CELLS = 3


def tools(draft: Draft) -> list[Record]:
    """Those that are `at_hand` belong to the kind, or are in use."""
    sums = " Tap the place of a sum to type that." * bool(draft.totals)
    own = [
        (NUMBERS, "Numbers", f"Select cells, and type a given.{sums}"),
        (SELECT, "Select", "Tap a clue to change or delete it. Tap again for the one under it."),
        *([(BRUSH, *draft.brush)] if draft.brush else ()),
    ]
    kinds = [kind for kind in constraint_types().values() if gesture_of(kind) in GROUPS]
    kinds.sort(key=lambda kind: (list(GROUPS.values()).index(GROUPS[gesture_of(kind)]), kind.noun.lower()))
    nouns, in_use = Counter(kind.noun for kind in kinds), {*draft.own_types, *(each["type"] for each in draft.listed)}
    return [
        {"name": name, "title": title, "how": how, "gesture": name, "at_hand": True} for name, title, how in own
    ] + [
        {
            "name": f"type:{kind.type}",
            "title": title_of(kind.noun if nouns[kind.noun] == 1 else f"{kind.trait} {kind.noun}"),
            "how": HOW[gesture_of(kind)],
            "gesture": gesture_of(kind),
            "group": GROUPS[gesture_of(kind)],
            "at_hand": kind.type in in_use,
        }
        for kind in kinds
    ]


def kind_of_tool(tool: object) -> type[Constraint] | None:
    is_a_type = isinstance(tool, str) and tool.startswith("type:")
    return constraint_types().get(str(tool).removeprefix("type:")) if is_a_type else None


def kinds_to_add(draft: Draft, tool: object) -> list[ConstraintType]:
    """For suggestions: the type of the tool in hand, if that can be generated, or else those of the kind."""
    if (kind := kind_of_tool(tool)) and not kind.is_global and not kind.why_not_generated(draft.frame):
        return [kind]
    return [constraint_types()[name] for name in draft.own_types]


def what_is_suggested(draft: Draft, tool: object) -> str:
    if kinds := kinds_to_add(draft, tool):
        return f"Suggestions use the {kinds[0].noun} tool, and then givens."
    return f"Suggestions are {'sums' if draft.blanks else 'givens'}. Take a tool for others."


def rule_of(kind: ConstraintType, frame: Frame) -> str:
    """The sentence of a sample, if one can be made."""
    places = gestures.places(kind, frame)
    cells = places[0].cells if places else frame.cells[:SAMPLE_CELLS]
    laid = gestures.laid(kind, frame, cells)
    record = {
        **usual_records(kind, frame)[0],
        **{key: value * 2 if gestures.has_pieces(kind, key) else value for key, value in laid.items()},
    }
    for key, field in kind.fields.items():
        if key not in record and control_of(field) == "number":
            record[key] = frame.numbers[-1]
        elif key not in record and field.default is REQUIRED:
            record[key] = [1] if control_of(field) == "numbers" else None
    with suppress(InvalidInput):
        return kind.from_record(record, frame).sentence
    return kind.sentence if isinstance(kind.sentence, str) else ""


def switches(draft: Draft) -> list[Record]:
    """The rules for the whole grid that suit it or are on. One that is on has the `id` of its clue."""
    found = []
    for kind in constraint_types().values():
        for record in usual_records(kind, draft.frame) if gesture_of(kind) is Gesture.SWITCH else ():
            new = constraint_clue(0, record, draft.frame)
            chosen = {key: value for key, value in record.items() if key not in gestures.cell_keys(kind)}
            on = next((clue.id for clue in draft.constraint_clues if chosen.items() <= clue.values.items()), None)
            if on or new.source or (new.flaw or "").startswith("needs"):
                rule = getattr(new.source, "sentence", "")
                found.append({"title": title_of(new.name), "rule": rule, "record": record, "id": on})
    return found


def title_of(name: str) -> str:
    return sentence(name.removeprefix("the "))[:-1]
