"""How `solve`, `count` and `check` get through a batch: quick ways take what they can, and the rest go one by one."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from typing import NoReturn, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridwright.bulk.shards.portions import in_lists
from gridwright.cli.job import Job, Runs, reply_to
from gridwright.cli.report import Answer, Reply, Report, joined
from gridwright.families.family import Family
from gridwright.formats.blocks.block import Block
from gridwright.formats.items import Problem
from gridwright.formats.read.files import one_by_one
from gridwright.kernels.pool import ordered_map

Task = Block | list[Family | Problem]
Outcome = Reply | Family  # a puzzle is one that still needs a search
Own = TypeVar("Own", bound=Outcome)

PUZZLES_PER_TASK = 256
TABLES_PER_TASK = 1024  # of a block; each may take a moment, and a task should not keep the first answers waiting


def answer_in_bulk(
    job: Job, report: Report, quickly: Callable[[Task], Iterable[Outcome]], searched: Callable[[Family], Answer]
) -> NoReturn:
    def finish(outcome: Outcome) -> Reply:
        return outcome if isinstance(outcome, Reply) else reply_to(outcome, report, searched)

    def replies(runs: Runs) -> Iterator[Reply]:
        batches = ordered_map(lambda task: list(_merged(quickly(task), report)), _tasks(runs), job.thread_count)
        return ordered_map(finish, chain.from_iterable(batches), job.thread_count)

    job.run(replies, report)


def _tasks(runs: Runs) -> Iterator[Task]:
    for run in runs:
        for are_blocks, items in groupby(run, lambda item: isinstance(item, Block)):
            if are_blocks:
                yield from (part for block in items if isinstance(block, Block) for part in _parts(block))
            else:
                yield from in_lists(one_by_one(items), lambda: PUZZLES_PER_TASK)


def _parts(block: Block) -> Iterator[Block]:
    size = TABLES_PER_TASK if block.form.sum_keys else len(block)
    return (block[start : start + size] for start in range(0, len(block), size))


def unanswered(items: list[Family | Problem], report: Report) -> list[Outcome]:
    """For a command that is quick on blocks only."""
    return [report.refusal(item) if isinstance(item, Problem) else item for item in items]


def spliced(
    report: Report, texts: list[str], unusual: NDArray[np.intp], theirs: Iterable[Own]
) -> Iterator[Reply | Own]:
    """A block's texts as replies, except that the puzzles at the `unusual` indices have outcomes of their own."""
    start, between = 0, "\n" if report.is_spaced else ""
    for end, outcome in zip([*unusual.tolist(), len(texts)], chain(theirs, [None]), strict=True):
        if start < end:
            yield Reply(between.join(texts[start:end]), puzzles=end - start)
        if outcome:
            yield outcome
        start = end + 1


def _merged(outcomes: Iterable[Outcome], report: Report) -> Iterator[Outcome]:
    """Neighbouring replies as one, since passing each between threads would cost more than solving it."""
    for are_replies, group in groupby(outcomes, lambda outcome: isinstance(outcome, Reply)):
        replies = list(group)
        yield from [joined(replies, report.is_spaced)] if are_replies and len(replies) > 1 else replies  # type: ignore[arg-type]
