"""The call that changes a draft and draws it. It solves nothing, so it never waits for a kernel."""

from contextlib import suppress

from gridwright.bulk.registry import kind_named, kinds
from gridwright.core.errors import InvalidInput
from gridwright.core.values import LARGEST_NUMBER, flag, named_choice, whole_number
from gridwright.core.words import quoted
from gridwright.families import editing
from gridwright.families.clues import Clue
from gridwright.families.draft import Draft
from gridwright.families.editing import Edit, Stroke
from gridwright.families.family import Record
from gridwright.formats.keys import require_harmless
from gridwright.formats.records import puzzle_from
from gridwright.web.call import Call, known_options
from gridwright.web.editor import tools
from gridwright.web.editor.requests import cells_from, draft_class, draft_from, spot_from
from gridwright.web.editor.view import view

ACTIONS = ("give", "draw", "paint", "pick", "erase", "change", "remove", "add")
EDIT_KEYS = ("action", "cells", "at", "number", "adds", "clue", "key", "text", "record")


def sizes(_: Call) -> Record:
    """What a new draft of each kind may be."""
    classes = {kind.name: draft_class(kind) for kind in kinds()}
    return {
        name: {"shape": each.usual_shape, "square": each.is_square, "least": each.sides[0], "most": each.sides[-1]}
        for name, each in classes.items()
    }


def new(call: Call) -> Record:
    """An empty draft, or one with a puzzle in it. A record that is a draft already stays as it is."""
    request = call.options(("kind", "rows", "columns", "record"))
    if (record := request.get("record")) is None:
        kind = kind_named(request.get("kind"))
        made = draft_class(kind)
        rows = whole_number(request.get("rows"), "the number of rows", made.sides[0], made.sides[-1])
        stated = rows if made.is_square else request.get("columns")
        columns = whole_number(stated, "the number of columns", made.sides[0], made.sides[-1])
        return {"draft": made.blank(kind.puzzle_class, rows, columns).record}
    if isinstance(record, dict):
        with suppress(InvalidInput):
            puzzle = puzzle_from(record, None)
            return {"draft": draft_class(kind_named(puzzle.kind)).of(puzzle).record}
    draft = draft_from(record)
    require_harmless(draft.record, draft.family.own_keys)
    return {"draft": draft.record}


def edit(call: Call) -> Record:
    request = call.options(("draft", "tool", "selected", "edit"))
    before, tool = draft_from(request.get("draft")), request.get("tool")
    selected = before.clues.get(str(request.get("selected")))
    draft, chosen = before, selected and selected.id
    if request.get("edit") is not None:
        draft, chosen = _edited(before, known_options(request["edit"], EDIT_KEYS, "the edit"), tool, selected)
        draft = editing.in_step(before, draft)
    return view(draft, tool, draft.clues.get(chosen or ""))


def _edited(draft: Draft, edit: Record, tool: object, selected: Clue | None) -> Edit:
    action, cells = named_choice(edit.get("action"), ACTIONS, "the action"), cells_from(edit.get("cells", []), draft)
    match action:
        case "give":
            return editing.give(draft, cells, whole_number(edit.get("number"), "the number", 0, LARGEST_NUMBER))
        case "paint":
            return Edit(draft.painted(cells) if cells else draft)
        case "add":
            return editing.add(draft, edit.get("record"))
        case "draw":
            adds, field = flag(edit.get("adds", False), "adds"), edit.get("key")
            stroke = Stroke(cells, spot_from(edit.get("at")), adds, field)
            if selected and (adds or field) and selected in draft.constraint_clues:
                return editing.extend(draft, selected, stroke)
            if not (kind := tools.kind_of_tool(tool)):
                raise InvalidInput(f"the tool is {quoted(tool)}, but must be like 'type:thermo'")
            return editing.draw(draft, kind, stroke, selected)
        case "pick" if edit.get("at") is None:
            return Edit(draft)
        case "pick":
            return editing.pick(draft, spot_from(edit["at"]), selected and selected.id)
        case "erase":
            return editing.erase(draft, spot_from(edit.get("at")))
    if not (clue := draft.clues.get(str(edit.get("clue")))):
        raise InvalidInput(f"the draft has no clue {quoted(edit.get('clue'))}")
    if action == "remove":
        return editing.remove(draft, clue)
    return editing.change(draft, clue, edit.get("key"), edit.get("text"))


HANDLERS = {"sizes": sizes, "draft": new, "edit": edit}
