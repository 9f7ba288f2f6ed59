"""How `rate` gets through a batch, and words its ratings."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, groupby
from typing import Any, NoReturn

from gridwright.bulk.grids import is_classic
from gridwright.bulk.rating import rate_each
from gridwright.bulk.shards.choice import workers_at
from gridwright.bulk.shards.portions import Portions
from gridwright.bulk.shards.workers import Workers
from gridwright.cli.job import Job, Runs, Tally, reply_to
from gridwright.cli.long_run import LongRun
from gridwright.cli.output import notice
from gridwright.cli.report import ANSWERED, UNANSWERED, Answer, Reply, Report, joined
from gridwright.core.results import Status
from gridwright.core.words import counted, listed
from gridwright.families.family import Family
from gridwright.formats.items import Problem
from gridwright.formats.read.files import one_by_one
from gridwright.kernels.clock import now
from gridwright.logic.logs import GRIDS_AT_ONCE
from gridwright.logic.rating import RECORD_KEYS, Degree, Rating

Shard = list[Family | Problem]
Rated = tuple[Reply, float]  # with the seconds that it took

SHARDS_AHEAD_PER_THREAD = 16
RATING_NAMES = ("er", "ep", "ed")
RARE_DEPTH = 2  # of trial and error; only the hardest puzzles have it
_NOT_RATED = {
    Status.MULTIPLE: "the puzzle has more than one solution; ",
    Status.NONE: "the puzzle has no solution; ",
}


def rate_all(job: Job, run: LongRun, format_name: str, timeout: float, with_depth: bool) -> NoReturn:
    further = ["md"] * (format_name == "csv") + ["te_depth"] * with_depth
    columns = ("grade", "score", *RATING_NAMES, "status", *further)
    invalid = tuple("invalid" if column == "status" else "" for column in columns)
    report = Report(format_name, columns, len(columns), invalid, RECORD_KEYS)
    rate_shard = partial(_rate_shard, report, further, timeout, 1 if run.scheduler else job.thread_count)

    def work() -> int:
        with (
            job.reading(report) as runs,
            workers_at(run.scheduler, job.thread_count, notice) as workers,
            run.output({"input": [job.source]}) as output,
        ):
            done = Tally(*(deque(output.earlier_states(), 1) or [()])[0])
            if done.puzzles:
                notice(f"carrying on after {counted(done.puzzles, 'puzzle')}")
            tally = job.write(_replies(runs, done.puzzles, rate_shard, workers), output, report, done)
        if tally.cut_short:
            notice(
                f"the timeout cut short {counted(tally.cut_short, 'rating')}, so another run may write other bytes; "
                "--timeout 0 sets no limit"
            )
        return tally.status

    job.exit_after(work)


def _replies(runs: Runs, done: int, rate_shard: Callable[[Shard], Rated], workers: Workers) -> Iterator[Reply]:
    portions = Portions(GRIDS_AT_ONCE)
    for reply, seconds in workers.map(rate_shard, _shards(runs, done, portions), SHARDS_AHEAD_PER_THREAD):
        portions.measured(reply.puzzles, seconds)
        yield reply


def _shards(runs: Runs, done: int, portions: Portions) -> Iterator[Shard]:
    """Classic Sudoku go together, and others alone. No rating depends on its neighbours."""
    places, alone = count(), Portions(1)
    for run in runs:
        rest = (item for item in one_by_one(run) if next(places) >= done)
        for are_classic, items in groupby(rest, lambda item: isinstance(item, Family) and is_classic(item)):
            yield from (portions if are_classic else alone).of(items)


def _rate_shard(report: Report, further: list[str], timeout: float, threads: int, shard: Shard) -> Rated:
    started = now()
    ratings = rate_each([item for item in shard if isinstance(item, Family)], timeout, threads)
    cut_short = []

    def answer(puzzle: Family) -> Answer:
        rating = next(ratings)
        if rating.status is Status.UNKNOWN or rating.lower_bounds or (rating.grade and rating.score is None):
            cut_short.append(puzzle)
        return _answer(rating, report.format_name, further)

    reply = joined([reply_to(item, report, answer) for item in shard], report.is_spaced)
    return reply._replace(cut_short=len(cut_short)), now() - started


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
