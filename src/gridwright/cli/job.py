"""Running a command over its input: read, answer on threads, write in order, and choose the exit status."""

import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import NoReturn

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


@dataclass
class Job:
    source: Source
    options: Options
    output: Path | None
    threads: int | None = 1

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
            self.source.refuse_to_overwrite(self.output or sys.stdout)
            with self.source.opened() as stream:
                runs = self.source.runs(stream, self.options)
                return self._write(replies(map(report.noting_columns, runs) if report else runs), report)

        exit_after(work, self.output, self.source.describe)

    def _write(self, replies: Iterable[Reply], report: Report | None) -> int:
        status, before, answered = 0, None, False
        with Output(self.output) as output, Progress(shown=not output.is_terminal) as progress:
            for reply in replies:
                for message in *map(str, reply.errors), *reply.remarks:
                    notice(self.source.describe(message))
                if reply.text:
                    before = report.header() if report and before is None else before
                    if before:
                        output.write(before)
                    output.write(reply.text)
                    before = "\n" if report and report.is_spaced else ""
                status, answered = max(status, reply.status), answered or len(reply.errors) < reply.puzzles
                progress.advance(reply.puzzles)
            if answered or status == ANSWERED:
                output.write("")  # an empty result replaces an old file too
            else:
                output.keep_old_file()
        return status


def reply_to(item: Family | Problem, report: Report, answer: Callable[[Family], Answer]) -> Reply:
    if isinstance(item, Problem):
        return report.refusal(item)
    try:
        return report.reply(item, answer(item))
    except InvalidInput as error:
        return report.refusal(Problem.at(item.place, error, item.record(), item.origin))
