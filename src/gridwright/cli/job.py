"""Running a command over its input: read, answer on threads, write in order, and choose the exit status."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NamedTuple, NoReturn

from gridwright.cli.exits import exit_after
from gridwright.cli.output import Output, notice
from gridwright.cli.progress import Progress
from gridwright.cli.report import ANSWERED, Answer, Reply, Report
from gridwright.cli.sources import Source
from gridwright.core.errors import InvalidInput
from gridwright.families.family import Family
from gridwright.formats.items import Item, Problem
from gridwright.formats.read.files import one_by_one
from gridwright.formats.read.options import Options
from gridwright.kernels.pool import available_cores, ordered_map

Runs = Iterator[Iterator[Item]]


class Tally(NamedTuple):
    """Of the replies so far."""

    puzzles: int = 0
    status: int = ANSWERED
    has_text: bool = False
    has_answer: bool = False
    cut_short: int = 0

    def after(self, reply: Reply) -> "Tally":
        return Tally(
            self.puzzles + reply.puzzles,
            max(self.status, reply.status),
            self.has_text or bool(reply.text),
            self.has_answer or len(reply.errors) < reply.puzzles,
            self.cut_short + reply.cut_short,
        )


@dataclass
class Job:
    source: Source
    options: Options
    output: Path | None
    threads: int | None = 1
    as_parquet: bool = False

    @property
    def thread_count(self) -> int:
        return self.threads or available_cores()

    def answer_each(self, report: Report, answer: Callable[[Family], Answer]) -> NoReturn:
        """Run a command that takes its puzzles one at a time."""

        def replies(runs: Runs) -> Iterator[Reply]:
            items = one_by_one(chain.from_iterable(runs))
            return ordered_map(lambda item: reply_to(item, report, answer), items, self.thread_count)

        self.run(replies, report)

    def run(self, replies: Callable[[Runs], Iterable[Reply]], report: Report | None = None) -> NoReturn:
        """Write the replies, after the report's header and spaced as it says, and exit."""

        def work() -> int:
            with self.reading(report) as runs, self._output() as output:
                return self.write(replies(runs), output, report, Tally()).status

        self.exit_after(work)

    def exit_after(self, work: Callable[[], int]) -> NoReturn:
        exit_after(work, self.output, self.source.describe)

    @contextmanager
    def reading(self, report: Report | None) -> Iterator[Runs]:
        self.source.refuse_to_overwrite(self.output or sys.stdout)
        with self.source.opened() as stream:
            runs = self.source.runs(stream, self.options)
            yield map(report.noting_columns, runs) if report else runs

    def _output(self) -> Output:
        if not self.as_parquet:
            return Output(self.output)
        from gridwright.cli.parquet_output import ParquetOutput

        return ParquetOutput(self.output)

    def write(self, replies: Iterable[Reply], output: Output, report: Report | None, tally: Tally) -> Tally:
        """`tally` is of what the output already has."""
        with Progress(shown=not output.is_terminal) as progress:
            for reply in replies:
                for message in *map(str, reply.errors), *reply.remarks:
                    notice(self.source.describe(message))
                if reply.text:
                    if report and (before := "\n" * report.is_spaced if tally.has_text else report.header()):
                        output.write(before)
                    output.write(reply.text)
                tally = tally.after(reply)
                output.mark(tally)
                progress.advance(reply.puzzles)
        if tally.has_answer or tally.status == ANSWERED:
            output.write("")  # an empty result replaces an old file too
        else:
            output.keep_old_file()
        output.finish(tally.status)
        return tally


def reply_to(item: Family | Problem, report: Report, answer: Callable[[Family], Answer]) -> Reply:
    if isinstance(item, Problem):
        return report.refusal(item)
    try:
        return report.reply(item, answer(item))
    except InvalidInput as error:
        return report.refusal(Problem.at(item.place, error, item.record(), item.origin))
