"""How `rate` gets through a batch, and words its ratings."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any, NoReturn

from gridwright.bulk.grids import is_classic
from gridwright.bulk.rating import rate_each
from gridwright.cli.job import Job, Runs, reply_to
from gridwright.cli.report import ANSWERED, UNANSWERED, Answer, Reply, Report, joined
from gridwright.core.results import Status
from gridwright.core.words import counted, listed
from gridwright.families.family import Family
from gridwright.formats.items import Problem
from gridwright.formats.read.files import one_by_one
from gridwright.kernels.pool import ordered_map
from gridwright.logic.logs import GRIDS_AT_ONCE
from gridwright.logic.rating import RECORD_KEYS, Degree, Rating

Task = list[Family | Problem]

RATING_NAMES = ("er", "ep", "ed")
RARE_DEPTH = 2  # of trial and error; only the hardest puzzles have it
_NOT_RATED = {
    Status.MULTIPLE: "the puzzle has more than one solution; ",
    Status.NONE: "the puzzle has no solution; ",
}


def rate_all(job: Job, format_name: str, timeout: float, with_depth: bool) -> NoReturn:
    further = ["md"] * (format_name == "csv") + ["te_depth"] * with_depth
    columns = ("grade", "score", *RATING_NAMES, "status", *further)
    invalid = tuple("invalid" if column == "status" else "" for column in columns)
    report = Report(format_name, columns, len(columns), invalid, RECORD_KEYS)

    def rate_task(task: Task) -> list[Reply]:
        ratings = rate_each([item for item in task if isinstance(item, Family)], timeout, job.thread_count)
        return [reply_to(item, report, lambda _: _answer(next(ratings), format_name, further)) for item in task]

    def replies(runs: Runs) -> Iterator[Reply]:
        for finished in ordered_map(rate_task, _tasks(runs), job.thread_count):
            yield from finished if format_name == "text" else [joined(finished)]

    job.run(replies, report)


def _tasks(runs: Runs) -> Iterator[Task]:
    """Classic Sudoku go in tasks that start small, so that the first answers come soon; others go alone."""
    size = 1
    for run in runs:
        for are_classic, items in groupby(one_by_one(run), lambda item: isinstance(item, Family) and is_classic(item)):
            while task := list(islice(items, size if are_classic else 1)):
                yield task
                size = min(size + 1, GRIDS_AT_ONCE)


def _answer(rating: Rating, format_name: str, further: list[str]) -> Answer:
    status = ANSWERED if rating.grade else UNANSWERED
    fields = rating.record() if format_name == "jsonl" else {}
    return Answer(fields, lambda: _text(rating, "te_depth" in further), lambda: [_row(rating, further)], status)


def _on_explainer_scale(rating: Rating, at_least: str) -> list[str]:
    values = {name: getattr(rating, name) for name in RATING_NAMES}
    return [
        "" if value is None else f"{at_least * (name in rating.lower_bounds)}{value:.1f}"
        for name, value in values.items()
    ]


def _row(rating: Rating, further: list[str]) -> list[Any]:
    row = [rating.grade, rating.score, *_on_explainer_scale(rating, ">="), rating.status]
    return ["" if value is None else value for value in (*row, *(getattr(rating, name) for name in further))]


def _degree(degree: Degree) -> str:
    figure = f"{'at least' if degree.is_lower_bound else 'about'} {degree.md:,}"
    return f"{figure} {'*' * degree.stars} (our estimate of Mustonen's degree of difficulty)"


def _text(rating: Rating, with_depth: bool) -> str:
    if not rating.grade:
        return f"Not rated: {_NOT_RATED.get(rating.status, '')}{rating.reason}."
    looks = rating.looks
    symmetry = f"symmetric by {listed(looks['symmetry'])}" if looks["symmetry"] else "no symmetry"
    lines = {
        "Grade": rating.grade,
        "ER/EP/ED": rating.er is not None and "/".join(_on_explainer_scale(rating, "at least ")),
        "T&E": rating.te_depth is not None
        and (with_depth or rating.te_depth >= RARE_DEPTH)
        and f"depth {rating.te_depth}",
        "Score": rating.score is not None and str(rating.score),
        "MD": rating.degree and _degree(rating.degree),
        "Level": rating.level and f"{rating.level}; the hardest step is by {rating.hardest}",
        "Looks": looks["givens"] and f"{counted(looks['givens'], 'given')}, {symmetry}",
    }
    return "\n".join(f"{name + ':':<10}{value}" for name, value in lines.items() if value)
