"""The call that solves a draft, and says what is known of it as that grows."""

from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from itertools import chain

from gridwright.core.errors import TimedOut
from gridwright.core.results import CountEstimate, Status
from gridwright.core.words import counted
from gridwright.families import advice
from gridwright.families.draft import Draft
from gridwright.families.family import Record
from gridwright.search.deadline import Deadline
from gridwright.web.call import Call
from gridwright.web.editor.buttons import found_in
from gridwright.web.editor.pictures import DraftSheet
from gridwright.web.editor.requests import draft_in
from gridwright.web.streams import Line

SECONDS_BEFORE_COUNTING = 1.0
SECONDS_TO_COUNT, SECONDS_TO_ESTIMATE, SECONDS_TO_RECOUNT = (0.05, 0.5), 2.0, 10.0
MOST_COUNTED_AT_FIRST, MOST_RECOUNTED = 10**6, 10**7
LONGEST_NUMBER = 10**9  # larger ones are written with a power of ten
SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def analyse(call: Call) -> Iterator[Line]:
    """Each line replaces the keys that it has. If the candidates are slow, the count comes before their end."""
    draft = draft_in(call)
    found = _Candidates(draft)
    try:
        yield from found.search(SECONDS_BEFORE_COUNTING)
    except TimedOut:
        if found.most > 1:
            yield found.record(is_complete=False)
            yield from _counts(draft, found.most)
            found.is_counted = True
        yield from found.search(None)
    if not found.most:
        yield {"status": Status.NONE, "count": 0, "exact": True, "verdict": "No solution", "complete": True}
        yield found_in(advice.conflict(draft), draft)
    elif found.most == 1:
        verdict = {"status": Status.UNIQUE, "exact": True, "verdict": "One solution"}
        yield found.record(is_complete=True) | verdict | {"text": "Its numbers are on the board, in blue."}
    else:
        yield found.record(is_complete=True)
        yield from () if found.is_counted else _counts(draft, found.most)


class _Candidates:
    """The true candidates that any search has found so far."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._sheet, self.is_counted = draft, DraftSheet(draft), False
        self._cells: list[list[int]] = [[]] * draft.givens.size

    @property
    def most(self) -> int:
        """In one cell. There are at least that many solutions."""
        return max(map(len, self._cells))

    def search(self, timeout: float | None) -> Iterator[Line]:
        earlier = self._cells if self.most else None
        for grid in self._draft.so_far.growing_candidates(timeout):
            cells = list(chain.from_iterable(grid))
            if earlier:
                cells = [sorted({*old, *new}) for old, new in zip(earlier, cells, strict=True)]
            if cells != self._cells:
                self._cells = cells
                yield partial(self.record, is_complete=False)

    def record(self, is_complete: bool) -> Record:
        cells, width = self._cells, self._draft.frame.width
        return {
            "candidates": [cells[start : start + width] for start in range(0, len(cells), width)],
            "complete": is_complete,
            "picture": self._sheet.candidates_picture(cells, is_complete),
            **({} if self.is_counted else _at_least(max(map(len, cells)))),
        }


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
    span = f"95% interval: {_rounded(low)} to {_rounded(high)}."
    text = "An estimate." if _rounded(low) == _rounded(high) else span
    return {"estimate": estimate.estimate, "verdict": f"About {_rounded(estimate.estimate)} solutions", "text": text}


def _rounded(number: int) -> str:
    if number < LONGEST_NUMBER:
        return f"{number:,}"
    digits, power = f"{Decimal(number):.2e}".split("e+")  # it may be too large for a float
    return f"{digits} × 10{power.translate(SUPERSCRIPTS)}"
