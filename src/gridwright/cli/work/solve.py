"""How `solve` answers a puzzle, or a block of them."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from gridwright.bulk.grids import arrays_of
from gridwright.bulk.solving import UNDECIDED, quick_solutions, solve_classic
from gridwright.cli.job import Job
from gridwright.cli.output import notice
from gridwright.cli.report import ANSWERED, SOLVE_KEYS, UNANSWERED, Answer, BlockAnswer, Reply, Report, drawings
from gridwright.cli.work.batches import Outcome, Task, answer_in_bulk, spliced
from gridwright.core.results import GAVE_UP, Result, Status
from gridwright.core.values import Grid
from gridwright.core.words import counted, sentence
from gridwright.families.family import Family
from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.items import Problem
from gridwright.formats.write.lines import grid_line
from gridwright.render.terminal import draw
from gridwright.search.deadline import Deadline
from gridwright.search.solvable import MAX_LISTED_CELLS, QUICK_LIMIT


class Solving:
    def __init__(self, format_name: str, limit: int | None, listing: bool, timeout: float) -> None:
        self.report = Report(format_name, ("solution", "status", "reason"), 2, ("", "invalid", ""), SOLVE_KEYS)
        self._limit, self._listing, self._timeout = limit, listing, timeout
        self._quick_limit = min(limit or QUICK_LIMIT, QUICK_LIMIT)

    def run(self, job: Job) -> NoReturn:
        self._threads = job.thread_count
        answer_in_bulk(job, self.report, self._solve_quickly, self._search)

    def _solve_quickly(self, task: Task) -> Iterable[Outcome]:
        if isinstance(task, Block):
            return self._solve_to_lines(task) or self._solve_block(task)
        found = quick_solutions([item for item in task if isinstance(item, Family)], self._quick_limit)
        return [
            self.report.refusal(item) if isinstance(item, Problem) else self._outcome(item, *next(found))
            for item in task
        ]

    def _outcome(self, puzzle: Family, count: int, grids: Grid) -> Outcome:
        """What the quick solver's findings come to. Finding a reason can take far longer than solving."""
        complete = count < self._quick_limit
        if count == GAVE_UP or not (complete or count == self._limit):
            return puzzle
        if self.report.format_name == "line":
            result = Result(Status.of(count, complete), tuple(grids[:count]))
        else:
            result = puzzle.result(grids[:count], complete)
        return self.report.reply(puzzle, self.answer(puzzle, result))

    def _solve_to_lines(self, block: Block) -> list[Outcome]:
        """Grids in the line format need no reasons, and have a kernel of their own. Nothing if that does not apply."""
        if block.form.sum_keys or self.report.format_name != "line" or self._listing:
            return []
        from gridwright.formats.blocks.plain_lines import write_lines

        limit = self._quick_limit
        batch = solve_classic(block.givens, limit, 1, self._timeout)
        if (lowest := batch.counts.min()) == UNDECIDED:
            return []
        endings = [f"\t{Status.of(found, complete=found < limit)}\n" for found in range(limit + 1)]
        text = write_lines(batch.solutions, batch.counts, endings)
        return [Reply(text, ANSWERED if lowest else UNANSWERED, len(block))]

    def _solve_block(self, block: Block) -> Iterator[Outcome]:
        counts, grids = arrays_of(block.kind).solve(block.givens, block.sums, self._quick_limit)
        texts = self.report.texts(block, self._answer_with_one_each(block, grids[:, 0]))
        unusual = np.flatnonzero(counts != 1)
        theirs = map(self._outcome, block[unusual].puzzles(), counts[unusual].tolist(), grids[unusual])
        return spliced(self.report, texts, unusual, theirs)

    def _answer_with_one_each(self, block: Block, grids: NDArray[Any]) -> BlockAnswer:
        from gridwright.formats.blocks.writing import csv_grids, grid_lines

        status = Status.of(1, complete=self._quick_limit > 1)

        def texts() -> Iterable[str]:
            verdict = self._verdict(next(block.puzzles()), Result(status))
            return (f"{drawing}\n{verdict}" for drawing in drawings(block, grids))

        written = csv_grids if self.report.format_name == "csv" else grid_lines
        fields: dict[str, Column] = {"status": status, "solution": grids}
        if self._listing:
            fields["solutions"] = grids[:, None]
        return BlockAnswer(fields, texts, lambda: [written(block, grids), repeat(status), repeat("")])

    def _search(self, puzzle: Family) -> Answer:
        most = MAX_LISTED_CELLS // puzzle.givens.size
        result = puzzle.search(min(self._limit or most, most), Deadline(self._timeout), self._threads)
        answer = self.answer(puzzle, result)
        if len(result.solutions) < most or self._limit == most:
            return answer
        notice(f"{puzzle.place}: the list stops at {most:,} solutions, which is the limit")
        return answer._replace(fields=answer.fields | {"cut_short": True}, status=UNANSWERED)

    def answer(self, puzzle: Family, result: Result) -> Answer:
        fields: dict[str, Any] = {"status": result.status, "solution": result.solution}
        if self._listing:
            fields["solutions"] = result.solutions
        if result.reason:
            fields["reason"] = result.reason
        if result.timed_out:
            fields["timed_out"] = True

        def rows() -> list[list[Any]]:
            grids = [grid_line(puzzle, grid) for grid in result.solutions[: None if self._listing else 1]]
            return [[grid, result.status, result.reason or ""] for grid in grids or [""]]

        status = ANSWERED if result.solutions and not result.timed_out else UNANSWERED
        return Answer(fields, lambda: self._text(puzzle, result), rows, status)

    def _text(self, puzzle: Family, result: Result) -> str:
        grids = [draw(puzzle, grid) for grid in result.solutions]
        if len(grids) > 1:
            grids = [f"Solution {number}\n{grid}\n" for number, grid in enumerate(grids, 1)]
        return "\n".join([*grids, self._verdict(puzzle, result)])

    def _verdict(self, puzzle: Family, result: Result) -> str:
        found = len(result.solutions)
        if result.status is Status.UNIQUE:
            return "The solution is unique."
        if result.status is Status.NONE:
            return f"There is no solution: {result.reason}."
        if result.timed_out:
            return f"The time ran out with {counted(found, 'solution')} found; allow more with --timeout."
        if result.status is Status.UNKNOWN:
            return f"Not solved: {result.reason}."
        if result.status is Status.SOLVED:
            return "Solved, without looking for a second solution."
        all_of_them = found not in (self._limit, MAX_LISTED_CELLS // puzzle.givens.size)
        how_many = f"There are {counted(found, 'solution') if all_of_them else 'multiple solutions'}."
        return f"{how_many} {sentence(result.reason or '')}"
