"""How `check` grades replies, which may be any text: those in a column, and those in a file of their own."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any, NoReturn

import numpy as np

from gridwright.cli.job import Job, Runs
from gridwright.cli.output import notice
from gridwright.cli.report import WRONG_INPUT, Answer, BlockAnswer, Reply, Report
from gridwright.cli.sources import Source
from gridwright.cli.work.batches import Outcome, Task, answer_in_bulk, unanswered
from gridwright.cli.work.check import KEYS, are_valid, verdict
from gridwright.core.errors import InvalidInput
from gridwright.core.results import Fault
from gridwright.core.values import Grid
from gridwright.core.words import listed, quoted
from gridwright.families.family import Family
from gridwright.families.judging import Judgement, grid_in
from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.items import Item, Problem
from gridwright.formats.read.answer_rows import Row, rows_by_puzzle
from gridwright.formats.read.answer_tables import texts_of
from gridwright.formats.read.answers import grid_of, read_answers
from gridwright.formats.read.columns import named_column
from gridwright.formats.read.files import one_by_one

CREDIT_STEPS = 10_000  # where it is shown as text


def grade_all(job: Job, answers: Source | None, column: str | None, format_name: str, timeout: float) -> NoReturn:
    shown = 2 if column is None else 3
    report = Report(format_name, ("verdict", "faults", "credit")[:shown], shown, ("invalid", "", "")[:shown], KEYS)
    grader = _Grader(report, column, timeout)
    if answers is not None:
        job.run(lambda runs: grader.paired(runs, answers, job), report)
    job.options = job.options._replace(answers=column)
    answer_in_bulk(job, report, grader.many_from_column, grader.one_from_column)


class _Grader:
    def __init__(self, report: Report, column: str | None, timeout: float) -> None:
        self._report, self._column, self._timeout = report, column, timeout
        self._shows_credit = column is not None
        self._needs_credit = self._shows_credit or report.format_name == "jsonl"  # which takes a solver

    def many_from_column(self, task: Task) -> Iterable[Outcome]:
        if not isinstance(task, Block):
            return unanswered(task, self._report)
        if self._column is None or self._column not in task.extra:
            return task.puzzles()
        rules = next(task[:1].puzzles()).rules
        return [self._block_reply(task, list(map(grid_in, task.values(self._column), repeat(rules), task.givens)))]

    def one_from_column(self, puzzle: Family) -> Answer:
        record = puzzle.extra if self._column in puzzle.extra else puzzle.record()
        if (column := named_column(list(record), self._column or "")) is None:
            raise InvalidInput(f"there is no column {quoted(self._column)}, only {listed(map(quoted, record))}")
        return self._answer(puzzle, grid_in(record[column], puzzle.rules_to_check()))

    def paired(self, runs: Runs, source: Source, job: Job) -> Iterator[Reply]:
        source.refuse_to_overwrite(job.output)
        items = list(chain.from_iterable(runs))
        with source.opened() as stream:
            texts = texts_of(stream)
        rows = rows_by_puzzle(texts, list(chain.from_iterable(map(_ids, items))), self._column, notice)
        return self._in_order(items, texts) if rows is None else self._matched(items, rows)

    def _matched(self, items: list[Item], rows: list[list[Row]]) -> Iterator[Reply]:
        self._report.carry(name for own in rows for row in own for name in row.others)
        for item, own in zip(one_by_one(items), rows, strict=True):
            if isinstance(item, Problem):
                yield self._report.refusal(item)
                continue
            if not own:
                notice(f"no answer has the id {quoted(item.extra['id'])}, so that puzzle counts as wrong")
            extra, origin = item.extra, item.origin
            for reply, label, others in own or [Row(None)]:
                item.extra = {**others, **extra} | ({} if label is None else {"id": label})
                item.origin = origin.with_columns({name: others[name] for name in others if name not in extra})
                yield self._report.reply(item, self._answer(item, grid_of(reply, item)))

    def _in_order(self, items: list[Item], texts: list[str]) -> Iterator[Reply]:
        """Nothing is judged unless their numbers agree, or a missing answer would shift the rest."""

        def puzzles() -> Iterator[Family | None]:
            return (None if isinstance(item, Problem) else item for item in one_by_one(items))

        lengths = [len(item) if isinstance(item, Block) else 1 for item in items]
        answers = enumerate(read_answers(texts, puzzles, sum(lengths), self._column), 1)
        for item, length in zip(items, lengths, strict=True):
            numbers, grids = zip(*islice(answers, length), strict=True)
            if isinstance(item, Problem):
                yield self._report.refusal(item)
                continue
            missing = [number for number, grid in zip(numbers, grids, strict=True) if grid is None]
            if missing and self._column is None:
                errors = [f"answer {number} has no grid of its puzzle's shape" for number in missing]
                yield Reply("", WRONG_INPUT, 0, tuple(map(InvalidInput, errors)))
            if isinstance(item, Block):
                yield self._block_reply(item, grids)
            else:
                yield self._report.reply(item, self._answer(item, grids[0]))

    def _block_reply(self, block: Block, grids: Sequence[Grid | None]) -> Reply:
        blank, full_marks = np.zeros_like(block.givens[0]), self._graded((), 1.0)
        valid = are_valid(block, np.array([blank if grid is None else grid for grid in grids]))
        answers, wrong = [full_marks] * len(block), np.flatnonzero(~valid)
        puzzles = list(block[wrong].puzzles())
        for index, puzzle, solution in zip(wrong.tolist(), puzzles, self._only_solutions(puzzles), strict=True):
            answers[index] = self._answer(puzzle, grids[index], solution)
        fields: dict[str, Column] = {key: [answer.fields[key] for answer in answers] for key in full_marks.fields}
        in_columns = BlockAnswer(
            fields,
            lambda: [answer.text() for answer in answers],
            lambda: list(zip(*[answer.rows()[0] for answer in answers], strict=True)),
        )
        text = ("\n" if self._report.is_spaced else "").join(self._report.texts(block, in_columns))
        return Reply(text, max(answer.status for answer in answers), len(block))

    def _only_solutions(self, puzzles: list[Family]) -> list[Grid | None]:
        """Of a block's puzzles, where its quick solver proves that there is just one."""
        if not puzzles or not self._needs_credit:
            return [None] * len(puzzles)
        counts, grids = puzzles[0].solve_quickly(puzzles, 2)
        return [grid if count == 1 else None for count, grid in zip(counts.tolist(), grids[:, 0], strict=True)]

    def _answer(self, puzzle: Family, grid: Grid | None, solution: Grid | None = None) -> Answer:
        judgement = Judgement(puzzle, grid, self._timeout, solution)
        return self._graded(judgement.faults, judgement.credit if self._needs_credit else 0.0)

    def _graded(self, faults: Sequence[Fault], credit: float) -> Answer:
        answer = verdict(faults)
        answer.fields["credit"] = credit
        if not self._shows_credit:
            return answer
        shown = f"{int(credit * CREDIT_STEPS) / CREDIT_STEPS:g}"  # rounded down, so that only a solution shows 1
        return Answer(
            answer.fields,
            lambda: f"{answer.text()}\nCredit: {shown}",
            lambda: [[*answer.rows()[0], shown]],
            answer.status,
        )


def _ids(item: Item) -> Iterable[Any]:
    if isinstance(item, Block):
        return item.values("id")
    return [(item.record if isinstance(item, Problem) else item.extra).get("id")]
