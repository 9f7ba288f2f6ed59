"""What a book needs to know about one puzzle."""

from typing import NamedTuple

from gridwright.core.errors import Unprintable
from gridwright.core.results import Status
from gridwright.core.values import Grid
from gridwright.families.family import Family
from gridwright.logic.narration import Paragraph, paragraphs
from gridwright.logic.rating import Grade


class Entry(NamedTuple):
    puzzle: Family
    solution: Grid
    is_unique: bool
    grade: Grade | None
    worked: tuple[Paragraph, ...]


def prepared(puzzle: Family, worked: bool, timeout: float | None) -> Entry:
    """Solve, grade and perhaps explain the puzzle. A grade in its record is the editor's choice, and stands."""
    result = puzzle.solve(timeout=timeout)
    if result.status is Status.NONE:
        raise Unprintable(f"there is no solution: {result.reason}")
    _require_finished(not result.timed_out, "solved")
    is_unique, stated, grade = result.status is Status.UNIQUE, str(puzzle.extra.get("grade")).strip().lower(), None
    if is_unique:
        grade = Grade(stated) if stated in list(Grade) else puzzle.rate(timeout).grade
        _require_finished(grade is not None, "rated")
    steps: tuple[Paragraph, ...] = ()
    if worked:
        explanation = puzzle.explain(timeout=timeout)
        _require_finished(explanation.status is not Status.UNKNOWN, "explained")
        steps = tuple(paragraphs(explanation))
    return Entry(puzzle, result.solutions[0], is_unique, grade, steps)


def _require_finished(finished: bool, what: str) -> None:
    if not finished:
        raise Unprintable(f"the time ran out before it was {what}; allow more with --timeout")
