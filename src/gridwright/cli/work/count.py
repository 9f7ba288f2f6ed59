"""How `count` answers a puzzle, or a block of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import NoReturn

import numpy as np

from gridwright.bulk.grids import arrays_of
from gridwright.cli.job import Job
from gridwright.cli.report import ANSWERED, UNANSWERED, Answer, BlockAnswer, Report
from gridwright.cli.work.batches import Outcome, Task, answer_in_bulk, spliced, unanswered
from gridwright.core.errors import TimedOut
from gridwright.core.results import GAVE_UP, CountEstimate
from gridwright.families.family import Family
from gridwright.formats.blocks.block import Block
from gridwright.search.solvable import QUICK_LIMIT

KEYS = ("count", "exact")
ESTIMATE_KEYS = ("estimate", "interval", "exact")
LARGEST_IN_FULL = 10**15  # a larger estimate is written with an exponent


@dataclass
class Tallying:
    format_name: str
    limit: int | None
    timeout: float
    threads: int

    @cached_property
    def report(self) -> Report:
        return Report(self.format_name, KEYS, len(KEYS), ("", "invalid"), KEYS + ESTIMATE_KEYS)

    def run(self, job: Job) -> NoReturn:
        answer_in_bulk(job, self.report, self._count_quickly, self._count)

    def _count_quickly(self, task: Task) -> Iterable[Outcome]:
        return self._count_block(task) if isinstance(task, Block) else unanswered(task, self.report)

    def _count_block(self, block: Block) -> Iterator[Outcome]:
        most = min(self.limit or QUICK_LIMIT, QUICK_LIMIT)
        counts, _ = arrays_of(block.kind).solve(block.givens, block.sums, most)
        unfinished = np.flatnonzero((counts == GAVE_UP) | ((counts == most) & (most != self.limit)))
        counts[unfinished] = 0
        answers, found = [self._answer(count) for count in range(most + 1)], counts.tolist()

        def picked(texts: Iterable[object]) -> Iterable[str]:
            return map(list(map(str, texts)).__getitem__, found)

        answer = BlockAnswer(
            {"count": counts, "exact": np.not_equal(counts, self.limit or GAVE_UP).tolist()},
            lambda: picked(each.text() for each in answers),
            lambda: list(map(picked, zip(*(each.rows()[0] for each in answers), strict=True))),
        )
        return spliced(self.report, self.report.texts(block, answer), unfinished, block[unfinished].puzzles())

    def _count(self, puzzle: Family) -> Answer:
        try:
            return self._answer(puzzle.count(self.limit, self.timeout, self.threads))
        except TimedOut as timed_out:
            return self._answer(timed_out.count, timed_out=True)

    def _answer(self, found: int, timed_out: bool = False) -> Answer:
        stopped = "the time-out" if timed_out else "the limit" if found == self.limit else None
        solutions = f"{found} solution{'' if found == 1 else 's'}"
        text = f"at least {solutions}; {stopped} stopped the count" if stopped else solutions
        row, status = [found, "at least" if stopped else "exact"], UNANSWERED if timed_out else ANSWERED
        return Answer({"count": found, "exact": not stopped}, lambda: text, lambda: [row], status)


def estimate_all(job: Job, format_name: str, timeout: float) -> NoReturn:
    columns = ("estimate", "low", "high", "status")
    report = Report(format_name, columns, len(columns), ("", "", "", "invalid"), KEYS + ESTIMATE_KEYS)
    job.answer_each(report, lambda puzzle: _estimate(puzzle.estimate_count(timeout)))


def _estimate(found: CountEstimate) -> Answer:
    estimate, low, high = (_written(count) for count in (found.estimate, *found.interval))
    if found.exact:
        text = f"{estimate} solution{'' if found.estimate == 1 else 's'}"
    elif high:
        text = f"about {estimate} solutions (95% interval: {low} to {high})"
    else:
        text = f"at least {low} solutions; too few random descents reached one for a fair estimate"
    fields = {"estimate": found.estimate, "interval": list(found.interval), "exact": found.exact}
    row = [estimate, low, high, "exact" if found.exact else "estimate" if high else "rough"]
    return Answer(fields, lambda: text, lambda: [row], ANSWERED if high else UNANSWERED)


def _written(count: int | None) -> str:
    return "" if count is None else str(count) if count <= LARGEST_IN_FULL else f"{Decimal(count):.3e}"
