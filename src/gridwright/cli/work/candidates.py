"""How `candidates` answers a puzzle."""

from contextlib import suppress
from typing import NoReturn

from gridwright.cli.job import Job
from gridwright.cli.report import ANSWERED, UNANSWERED, Answer, Report
from gridwright.core.errors import TimedOut
from gridwright.families.family import Family
from gridwright.search.solvable import CandidateGrid

KEYS = ("true_candidates", "timed_out")


def list_candidates(job: Job, format_name: str, timeout: float) -> NoReturn:
    def answer(puzzle: Family) -> Answer:
        found: CandidateGrid = []
        with suppress(TimedOut):
            for found in puzzle.growing_candidates(timeout, job.thread_count):  # noqa: B007
                pass
            return _answer(puzzle, found, timed_out=False)
        return _answer(puzzle, found, timed_out=True)

    job.answer_each(Report(format_name, ("true_candidates", "status"), 2, ("", "invalid"), KEYS), answer)


def _answer(puzzle: Family, grid: CandidateGrid, timed_out: bool) -> Answer:
    has_solution = any(numbers for row in grid for numbers in row)
    between = "," if max(puzzle.numbers) > 9 else ""
    cells = [[between.join(map(str, numbers)) or "." for numbers in row] for row in grid]

    def text() -> str:
        if not has_solution and not timed_out:
            return f"No solution: {puzzle.result((), complete=True).reason}."
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
        return "\n".join(lines + ["The time-out stopped the search, so there may be more."] * timed_out)

    fields = {"true_candidates": grid} | ({"timed_out": True} if timed_out else {})
    row = [" ".join(map(" ".join, cells)), "at least" if timed_out else "exact" if has_solution else "none"]
    return Answer(fields, text, lambda: [row], ANSWERED if has_solution and not timed_out else UNANSWERED)
