"""The calls that solve a draft: what is known of it as that grows, and the setter's buttons."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from gridwright.constraints.constraint import ConstraintType
from gridwright.constraints.registry import constraint_types
from gridwright.core.errors import InvalidInput, TimedOut
from gridwright.core.results import CountEstimate, Status
from gridwright.core.values import checked_seed
from gridwright.core.words import counted, listed, sentence
from gridwright.families import advice
from gridwright.families.clues import Total
from gridwright.families.cutting import Given
from gridwright.families.draft import Draft
from gridwright.families.family import Record
from gridwright.kernels.clock import now
from gridwright.search.deadline import Deadline
from gridwright.web.call import Call
from gridwright.web.editor.edits import located
from gridwright.web.editor.pictures import DraftSheet
from gridwright.web.editor.requests import draft_from, places_of
from gridwright.web.editor.tools import kind_of_tool

SECONDS_BETWEEN_PICTURES = 0.1
SECONDS_BEFORE_COUNTING = 0.5  # candidates that take longer wait for the count
SECONDS_TO_COUNT, SECONDS_TO_ESTIMATE, SECONDS_TO_RECOUNT = (0.05, 0.5), 2.0, 10.0
MOST_COUNTED_AT_FIRST, MOST_RECOUNTED = 10**6, 10**7
LONGEST_NUMBER = 10**12  # larger ones are written with a power of ten
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def _draft_in(call: Call) -> Draft:
    return draft_from(call.options(("draft",)).get("draft"))


def analyse(call: Call) -> Iterator[Record]:
    """Each line replaces the keys that it has."""
    draft = _draft_in(call)
    sheet, is_counted = DraftSheet(draft), False
    start = shown_at = now()

    def pictured(candidates: list[Any], is_complete: bool) -> Record:
        picture = sheet.candidates_picture(list(chain.from_iterable(candidates)), is_complete)
        return {"candidates": candidates, "complete": is_complete, "picture": picture}

    def most_in_a_cell() -> int:
        return max(map(len, chain.from_iterable(candidates)))

    for candidates in draft.so_far.growing_candidates(timeout=None):
        if most_in_a_cell() and now() - shown_at > SECONDS_BETWEEN_PICTURES:
            yield pictured(candidates, False) | ({} if is_counted else _at_least(most_in_a_cell()))
            shown_at = now()
        if not is_counted and most_in_a_cell() > 1 and now() - start > SECONDS_BEFORE_COUNTING:
            yield from _counts(draft, most_in_a_cell())
            is_counted = True
    if not most_in_a_cell():
        yield {"status": Status.NONE, "count": 0, "exact": True, "verdict": "No solution", "complete": True}
        yield _found(advice.conflict(draft), draft)
    elif most_in_a_cell() == 1:
        yield pictured(candidates, True) | {
            "status": Status.UNIQUE,
            "count": 1,
            "exact": True,
            "verdict": "One solution",
        }
    else:
        yield pictured(candidates, True) | ({} if is_counted else _at_least(most_in_a_cell()))
        yield from () if is_counted else _counts(draft, most_in_a_cell())


def _at_least(count: int) -> Record:
    status = Status.MULTIPLE if count > 1 else Status.SOLVED
    return {"status": status, "count": count, "exact": False, "verdict": f"At least {counted(count, 'solution')}"}


def _counts(draft: Draft, seen: int) -> Iterator[Record]:
    """Short counts; then an estimate; and then a longer count, if by the estimate it could end."""
    from gridwright.search.estimating import estimated

    for seconds in SECONDS_TO_COUNT:
        yield (short := _count(draft, MOST_COUNTED_AT_FIRST, seconds, seen))
        if short["exact"]:
            return
        seen = short["count"]
    estimate = estimated(draft.so_far.rules, Deadline(SECONDS_TO_ESTIMATE), 0, short["count"])
    yield _estimate(estimate)
    if estimate.estimate < MOST_RECOUNTED:
        longer = _count(draft, 2 * MOST_RECOUNTED, SECONDS_TO_RECOUNT, short["count"])
        if longer["exact"] or longer["count"] > estimate.estimate or estimate.interval[1] is None:
            yield longer | {"text": "", "estimate": None}


def _count(draft: Draft, limit: int, seconds: float, seen: int) -> Record:
    try:
        count = draft.so_far.count(limit, seconds)
    except TimedOut as timed_out:
        return _at_least(max(timed_out.count, seen))
    return _at_least(count) | ({"exact": True, "verdict": counted(count, "solution")} if count < limit else {})


def _estimate(estimate: CountEstimate) -> Record:
    low, high = estimate.interval
    if high is None:
        guess = f"A rough guess is {_rounded(estimate.estimate)}, but there may be far more."
        return {"text": guess if estimate.estimate > low else "There may be far more."}
    text = f"An estimate; with 95% confidence there are between {_rounded(low)} and {_rounded(high)}."
    return {"estimate": estimate.estimate, "verdict": f"About {_rounded(estimate.estimate)} solutions", "text": text}


def _rounded(number: int) -> str:
    if number < LONGEST_NUMBER:
        return f"{number:,}"
    digits = str(number)
    return f"{digits[0]}.{digits[1:3]} × 10{str(len(digits) - 1).translate(SUPERSCRIPTS)}"


def _found(finding: advice.Finding, draft: Draft) -> Record:
    clues = [located(clue, draft) for clue in finding.clues]
    return {"text": sentence(finding.text), "cells": places_of(finding.cells, draft), "clues": clues}


def spare(call: Call) -> Record:
    draft = _draft_in(call)
    return _found(advice.spare(draft), draft)


def grade(call: Call) -> Record:
    rating = _draft_in(call).puzzle().rate(timeout=None)
    if not rating.grade:
        raise InvalidInput(f"only a puzzle with one solution has a grade; {rating.reason}")
    hardest = f" Its hardest technique is: {rating.hardest}." if rating.hardest else ""
    on_their_scale = f" Its rating on Sudoku Explainer's scale is {rating.er}." if rating.er else ""
    return {
        "grade": rating.grade,
        "text": f"It is {rating.grade}, with a score of {rating.score:g}.{hardest}{on_their_scale}",
    }


def _wishes(call: Call) -> tuple[Draft, list[ConstraintType], int]:
    """The clues to add are those of the tool in hand or, if that draws none, of the kind."""
    request = call.options(("draft", "tool", "seed"))
    draft, kind = draft_from(request.get("draft")), kind_of_tool(request.get("tool"))
    kinds = [kind] if kind else [constraint_types()[name] for name in draft.own_types]
    return draft, kinds, checked_seed(request.get("seed", 0)) % (1 << 63)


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
    return _found(finding, after) | {"left": cut.left, "among": cut.among, "exact": cut.exact, "draft": after.record}


def _in_full(clue: Any) -> str:
    values = [f"{key} {value}" for key, value in clue.values.items() if key != "type" and isinstance(value, int | str)]
    return f"{clue.name}, with {listed(values)}," if values else str(clue.name)


def unique(call: Call) -> Record:
    draft, kinds, seed = _wishes(call)
    after = advice.made_unique(draft, kinds, Deadline(None), seed)
    cells = tuple(cell for cell in draft.frame.cells if after.givens.flat[cell] != draft.givens.flat[cell])
    filled = [
        clue for key, clue in after.clues.items() if key in draft.clues and clue.source != draft.clues[key].source
    ]
    drawn = after.constraint_clues[len(draft.listed) :]
    counts = {"given": len(cells), "clue": len(drawn), "missing number": len(filled)}
    added = listed(counted(count, noun) for noun, count in counts.items() if count)
    text = f"it has one solution now, with {added} added" if added else "it has one solution already"
    return _found(advice.Finding(text, cells, drawn), after) | {"draft": after.record}


HANDLERS = {"spare": spare, "grade": grade, "suggest": suggest, "unique": unique}
