"""How `check` pairs puzzles with answers, and words its verdicts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from gridwright.cli.job import Job, Runs, reply_to
from gridwright.cli.report import ANSWERED, UNANSWERED, Answer, BlockAnswer, Reply, Report
from gridwright.cli.sources import Source
from gridwright.cli.work.batches import Outcome, Task, answer_in_bulk, spliced, unanswered
from gridwright.core.checker import have_every_number
from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.core.words import counted
from gridwright.families.family import Family
from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.items import Problem
from gridwright.formats.read.answers import Answers, answer_in, answers_in
from gridwright.formats.write.lines import grid_line
from gridwright.magic.properties import frenicle_form, magic_properties
from gridwright.magic.puzzle import Magic

KEYS = ("valid", "faults", "properties", "frenicle_form")
LARGEST_SHOWN = 10  # order
VALID = "This is a valid solution."


def check_all(job: Job, answers: Source | None, format_name: str) -> NoReturn:
    report = Report(format_name, ("verdict", "faults"), 2, ("invalid", ""), KEYS)
    if answers is None:
        answer_in_bulk(job, report, partial(_judge_quickly, report=report), _judged_alone)
    job.run(lambda runs: _paired(runs, answers, job, report), report.header(), report.is_spaced)


def _paired(runs: Runs, source: Source, job: Job, report: Report) -> Iterator[Reply]:
    source.refuse_to_overwrite(job.output)
    with source.opened() as stream:
        answers = Answers(stream)

        def next_for(puzzle: Family) -> Grid | InvalidInput:
            try:
                return answers.next_for(puzzle)
            except InvalidInput as error:
                return InvalidInput(f"in its answer, {source.describe(error)}")

        for item in chain.from_iterable(runs):
            if isinstance(item, Block):
                yield from _block_replies(item, list(map(next_for, repeat(_first(item), len(item)))), report)
            elif isinstance(item, Problem):
                answers.skip()
                yield report.refusal(item)
            else:
                yield _reply(item, next_for(item), report)
        if answers.any_left():
            raise InvalidInput("there are more answers than puzzles")


def _reply(puzzle: Family, grid: Grid | InvalidInput, report: Report) -> Reply:
    if isinstance(grid, InvalidInput):
        return report.refusal(Problem.at(puzzle.place, grid, puzzle.record()))
    return reply_to(puzzle, report, lambda _: _judged(puzzle, grid))


def _block_replies(block: Block, answers: Sequence[Grid | InvalidInput], report: Report) -> Iterator[Reply]:
    blank = np.zeros_like(block.givens[0])
    wrong = _wrong_ones(block, np.array([blank if isinstance(grid, InvalidInput) else grid for grid in answers]))
    theirs = map(_reply, block[wrong].puzzles(), map(answers.__getitem__, wrong), repeat(report))
    return spliced(report, _texts_if_valid(block, report), wrong, theirs)


def _judge_quickly(task: Task, report: Report) -> Iterable[Outcome]:
    """Only valid answers are quick. The faults of the others are put into words one by one."""
    if not isinstance(task, Block):
        return unanswered(task, report)
    if (grids := answers_in(task)) is None:
        return task.puzzles()
    wrong = _wrong_ones(task, grids)
    return spliced(report, _texts_if_valid(task, report), wrong, task[wrong].puzzles())


def _first(block: Block) -> Family:
    return next(block[:1].puzzles())


def _wrong_ones(block: Block, grids: NDArray[Any]) -> NDArray[np.intp]:
    keeps_givens = ((block.givens == 0) | (block.givens == grids)).all(axis=(1, 2))
    valid = keeps_givens & have_every_number(_first(block).rules, grids)
    if (sums := block.sums) is not None:
        valid &= (np.hstack([grids.sum(axis=2), grids.sum(axis=1)]) == sums).all(axis=1)
    return np.flatnonzero(~valid)


def _texts_if_valid(block: Block, report: Report) -> list[str]:
    count = len(block)
    fields: dict[str, Column] = {"valid": [True] * count, "faults": np.empty((count, 0), np.uint8)}
    return report.texts(block, BlockAnswer(fields, lambda: [VALID] * count, lambda: [["valid"] * count, repeat("")]))


def _judged_alone(puzzle: Family) -> Answer:
    """The puzzle's own grid. Of a filled square there is more to say."""
    grid = answer_in(puzzle.record(), puzzle)
    answer = _judged(puzzle, grid)
    if not isinstance(puzzle, Magic) or not grid.all():
        return answer
    properties, standard = magic_properties(grid), frenicle_form(grid)
    lines = [answer.text(), f"Properties: {', '.join(properties) or 'none'}."]
    if properties and len(grid) <= LARGEST_SHOWN:
        lines.append(f"Frénicle standard form: {grid_line(puzzle, standard)}")
    fields = {"properties": properties, "frenicle_form": standard}
    return answer._replace(fields=answer.fields | fields, text=lambda: "\n".join(lines))


def _judged(puzzle: Family, grid: Grid) -> Answer:
    faults = [fault.text for fault in puzzle.check(grid).faults]
    listing = "".join(f"\n- {fault}" for fault in faults)
    text = f"Not a solution: {counted(len(faults), 'fault')}.{listing}" if faults else VALID
    row = ["wrong" if faults else "valid", "; ".join(faults)]
    return Answer(
        {"valid": not faults, "faults": faults}, lambda: text, lambda: [row], UNANSWERED if faults else ANSWERED
    )
