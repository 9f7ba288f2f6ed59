"""All that the page shows of a draft: its picture, its clues, the form of the selected one, and the tools."""

from gridwright.constraints import gestures
from gridwright.constraints.constraint import ConstraintType
from gridwright.constraints.forms import control, control_of
from gridwright.constraints.gestures import Gesture, Spot, gesture_of
from gridwright.core.words import sentence
from gridwright.families.clues import Clue, Total
from gridwright.families.draft import GRID, Draft
from gridwright.families.family import Record
from gridwright.web.editor import tools
from gridwright.web.editor.pictures import DraftSheet
from gridwright.web.editor.requests import places_of


def view(draft: Draft, tool: object, selected: Clue | None) -> Record:
    frame, kind = draft.frame, tools.kind_of_tool(tool)
    return {
        "draft": draft.record,
        "name": draft.wording.name,
        "rule": draft.wording.instructions,
        "numbers": list(frame.numbers),
        "cell_names": frame.names,
        "blocks": places_of(tuple(sorted(frame.blocks)), draft),
        "unfinished": list(map(sentence, draft.unfinished)),
        "clues": [located(clue, draft) for clue in draft.clues.values() if clue.id != GRID],
        "selected": selected and _opened(selected, draft),
        "settings": _form(draft.clues[GRID]),
        "switches": tools.switches(draft),
        "tools": tools.tools(draft),
        "tool_rule": tools.rule_of(kind, frame) if kind else "",
        "suggests": tools.what_is_suggested(draft, tool),
        "spots": _free_spots(draft, kind) if kind else [],
        **DraftSheet(draft, has_margin=bool(kind and gesture_of(kind) is Gesture.OUTSIDE)).view(),
    }


def _free_spots(draft: Draft, kind: ConstraintType) -> list[Spot]:
    """Where a tap makes a clue of this type, but for those that would be drawn over another clue."""
    taken = {clue.spot for clue in draft.clues.values()}
    drawn = {clue.cells for clue in draft.constraint_clues if clue.values["type"] == kind.type}
    return [spot for spot, cells in gestures.places(kind, draft.frame) if spot not in taken and cells not in drawn]


def located(clue: Clue, draft: Draft) -> Record:
    return {
        "id": clue.id,
        "name": tools.title_of(clue.name),
        "cells": places_of(clue.cells, draft),
        "spot": clue.spot,
        "is_path": clue.is_path,
        "finished": not clue.flaw,
    }


def _opened(clue: Clue, draft: Draft) -> Record:
    return located(clue, draft) | {"text": _guidance(clue), "fields": _form(clue)}


def _guidance(clue: Clue) -> str:
    if isinstance(clue.source, Total):
        return "Type its sum. Enter or Next goes on to the next."
    if not clue.source:
        return sentence(f"it {clue.flaw}")
    numbers = [key for key, field in clue.fields.items() if control_of(field) == "number"]
    is_blank = numbers and clue.source.record()[numbers[0]] is None
    return clue.source.sentence + (f" Type a {numbers[0]} to give it one." if is_blank else "")


def _form(clue: Clue) -> list[Record]:
    return [control(key, field, clue.values.get(key)) for key, field in clue.fields.items()]
