"""What a book needs to know about one puzzle, and about a section of them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from gridwright.core.drawing import CELL, INK, Label, centred
from gridwright.core.errors import Unprintable
from gridwright.core.results import Status
from gridwright.core.values import Grid
from gridwright.families.family import Family
from gridwright.logic.narration import Paragraph, paragraphs
from gridwright.logic.rating import Grade
from gridwright.render.book.design import Design
from gridwright.render.print_pictures import NUMBER_SIZE, print_picture


class Measure(NamedTuple):
    """Of a puzzle's picture, in its own units. Pages are planned from these, and pictures drawn one page at a time."""

    width: float
    height: float
    clue: float  # the size of its smallest type
    number: float  # and of the smallest number in its answer


class Entry(NamedTuple):
    puzzle: Family
    solution: Grid
    grade: Grade | None  # a puzzle with several solutions has none
    score: float
    measure: Measure
    hint: str
    worked: tuple[Paragraph, ...]

    @property
    def difficulty(self) -> tuple[int, float]:
        return [*Grade, None].index(self.grade), self.score


class Section(NamedTuple):
    entries: Sequence[Entry]
    title: str = ""  # by default, what its puzzles have in common
    options: Mapping[str, Any] = {}  # of the generator that made them


def prepared(puzzle: Family, design: Design, scored: bool = False) -> Entry:
    """Solve, grade and perhaps explain the puzzle. Raises `Unprintable`."""
    solution, is_unique = solved(puzzle, design.timeout)
    grade, score = _rated(puzzle, design.timeout, scored) if is_unique else (None, 0.0)
    hint, steps = "", tuple[Paragraph, ...]()
    if design.hints:
        first = puzzle.hint(timeout=design.timeout)
        _require_finished(first.status is not Status.UNKNOWN, "given a hint")
        hint = " ".join((first.step.text if first.step else first.reveal()).split())
    if design.worked:
        explanation = puzzle.explain(timeout=design.timeout)
        _require_finished(explanation.status is not Status.UNKNOWN, "explained")
        steps = tuple(paragraphs(explanation))
    return Entry(puzzle, solution, grade, score, _measure(puzzle, solution, design.worked), hint, steps)


def solved(puzzle: Family, timeout: float | None) -> tuple[Grid, bool]:
    """A solution, and whether it is the only one."""
    result = puzzle.solve(timeout=timeout)
    if result.status is Status.NONE:
        raise Unprintable(f"there is no solution: {result.reason}")
    _require_finished(not result.timed_out, "solved")
    return result.solutions[0], result.status is Status.UNIQUE


def _rated(puzzle: Family, timeout: float | None, scored: bool) -> tuple[Grade | None, float]:
    """A grade in the record is the editor's choice, and stands."""
    stated, score = str(puzzle.extra.get("grade")).strip().lower(), puzzle.extra.get("score")
    grade = Grade(stated) if stated in list(Grade) else None
    if not grade or (scored and not isinstance(score, float)):
        rating = puzzle.rate(timeout)
        _require_finished(rating.grade is not None, "rated")
        grade, score = grade or rating.grade, rating.score
    return grade, score if isinstance(score, float) else 0.0


def _measure(puzzle: Family, solution: Grid, labelled: bool) -> Measure:
    picture = print_picture(puzzle, labelled=labelled)
    clue = min((shape.size for shape in picture.shapes if isinstance(shape, Label)), default=CELL)
    return Measure(picture.width, picture.height, clue, centred((0, 0), solution.max(), NUMBER_SIZE, INK).size)


def _require_finished(finished: bool, what: str) -> None:
    if not finished:
        raise Unprintable(f"the time ran out before it was {what}; allow more with --timeout")
