"""The calls behind the setter's buttons."""

import re

from gridwright.constraints.constraint import ConstraintType
from gridwright.core.errors import InvalidInput
from gridwright.core.values import checked_seed
from gridwright.core.words import counted, listed, sentence
from gridwright.families import advice
from gridwright.families.clues import Clue, Total
from gridwright.families.cutting import Given
from gridwright.families.draft import Draft
from gridwright.families.family import Record
from gridwright.search.deadline import Deadline
from gridwright.web.call import Call
from gridwright.web.editor.requests import draft_from, draft_in, places_of
from gridwright.web.editor.tools import kinds_to_add
from gridwright.web.editor.view import located


def found_in(finding: advice.Finding, draft: Draft) -> Record:
    clues = [located(clue, draft) for clue in finding.clues]
    return {"text": sentence(finding.text), "cells": places_of(finding.cells, draft), "clues": clues}


def spare(call: Call) -> Record:
    draft = draft_in(call)
    return found_in(advice.spare(draft), draft)


def grade(call: Call) -> Record:
    rating = draft_in(call).puzzle().rate(timeout=None)
    if not rating.grade:
        raise InvalidInput(f"only a puzzle with one solution has a grade; {rating.reason}")
    hardest = f" Its hardest technique is: {rating.hardest}." if rating.hardest else ""
    on_their_scale = f" Its rating on Sudoku Explainer's scale is {rating.er}." if rating.er else ""
    return {
        "grade": rating.grade,
        "text": f"It is {rating.grade}, with a score of {rating.score:g}.{hardest}{on_their_scale}",
    }


def _wishes(call: Call) -> tuple[Draft, list[ConstraintType], int]:
    request = call.options(("draft", "tool", "seed"))
    draft = draft_from(request.get("draft"))
    return draft, kinds_to_add(draft, request.get("tool")), checked_seed(request.get("seed", 0)) % (1 << 63)


def suggest(call: Call) -> Record:
    draft, kinds, seed = _wishes(call)
    if not (cut := advice.suggestion(draft, kinds, Deadline(None), seed)):
        return {"text": "There is one solution already, so no clue can cut any."}
    after, clue = advice.with_clues(draft, [cut.clue]), cut.clue
    if isinstance(clue, Given):
        finding = advice.Finding(f"a given {clue.number} in {draft.frame.names[clue.cell]}", (clue.cell,))
    else:
        new = next(each for each in reversed(list(after.clues.values())) if each.source == clue)
        finding = advice.Finding(
            f"a sum of {clue.sum} for {clue.name}" if isinstance(clue, Total) else _in_full(new), (), [new]
        )
    among = f"the {cut.among:,} solutions" if cut.exact else f"a sample of {cut.among:,} solutions"
    finding = finding._replace(text=f"{finding.text} leaves {cut.left:,} of {among}")
    return found_in(finding, after) | {"left": cut.left, "among": cut.among, "exact": cut.exact, "draft": after.record}


def _in_full(clue: Clue) -> str:
    """With the numbers that its name does not have."""
    named = re.findall(r"\b\d+", clue.name)
    numbers = {key: value for key, value in clue.values.items() if type(value) is int and str(value) not in named}
    stated = [f"{key} {value}" for key, value in numbers.items() if value != clue.fields[key].default]
    return f"{clue.name}, with the {listed(stated)}," if stated else clue.name


def unique(call: Call) -> Record:
    draft, kinds, seed = _wishes(call)
    after = advice.made_unique(draft, kinds, Deadline(None), seed)
    cells = tuple(cell for cell in draft.frame.cells if after.givens.flat[cell] != draft.givens.flat[cell])
    filled = [
        clue for key, clue in after.clues.items() if key in draft.clues and clue.source != draft.clues[key].source
    ]
    drawn = after.constraint_clues[len(draft.listed) :]
    sums = len(draft.blanks)
    counts = {"sum": sums, "missing number": len(filled) - sums, "clue": len(drawn), "given": len(cells)}
    added = listed(counted(count, noun) for noun, count in counts.items() if count)
    text = f"it has one solution now, with {added} added" if added else "it has one solution already"
    return found_in(advice.Finding(text, cells, drawn), after) | {"draft": after.record}


HANDLERS = {"spare": spare, "grade": grade, "suggest": suggest, "unique": unique}
