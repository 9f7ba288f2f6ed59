"""How `check` judges each puzzle's own grid, and words its verdicts."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import repeat
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from gridwright.cli.job import Job
from gridwright.cli.report import ANSWERED, UNANSWERED, Answer, BlockAnswer, Report
from gridwright.cli.work.batches import Outcome, Task, answer_in_bulk, spliced, unanswered
from gridwright.core.checker import have_every_number
from gridwright.core.results import Fault
from gridwright.core.words import counted
from gridwright.families.family import Family
from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.read.answers import answer_in, answers_in
from gridwright.formats.write.lines import grid_line

KEYS = ("valid", "faults", "credit", "properties", "frenicle_form")
LARGEST_SHOWN = 10  # the side of a grid in a remark
VALID = "This is a valid solution."


def check_all(job: Job, format_name: str) -> NoReturn:
    report = Report(format_name, ("verdict", "faults"), 2, ("invalid", ""), KEYS)
    answer_in_bulk(job, report, partial(_own_grids_checked, report=report), _own_grid_checked)


def _own_grids_checked(task: Task, report: Report) -> Iterable[Outcome]:
    """Only valid grids are quick. The faults of the others are put into words one by one."""
    if not isinstance(task, Block):
        return unanswered(task, report)
    if (grids := answers_in(task)) is None:
        return task.puzzles()
    wrong, count = np.flatnonzero(~are_valid(task, grids)), len(task)
    fields: dict[str, Column] = {"valid": [True] * count, "faults": np.empty((count, 0), np.uint8)}
    texts = report.texts(task, BlockAnswer(fields, lambda: [VALID] * count, lambda: [["valid"] * count, repeat("")]))
    return spliced(report, texts, wrong, task[wrong].puzzles())


def are_valid(block: Block, grids: NDArray[Any]) -> NDArray[np.bool_]:
    keeps_givens = ((block.givens == 0) | (block.givens == grids)).all(axis=(1, 2))
    valid: NDArray[np.bool_] = keeps_givens & have_every_number(next(block[:1].puzzles()).rules, grids)
    if (sums := block.sums) is not None:
        valid &= (np.hstack([grids.sum(axis=2), grids.sum(axis=1)]) == sums).all(axis=1)
    return valid


def _own_grid_checked(puzzle: Family) -> Answer:
    """Of a filled square there is more to say."""
    grid = answer_in(puzzle.record(), puzzle)
    answer = verdict(puzzle.check(grid).faults)
    if not (remarks := puzzle.remarks(grid)):
        return answer
    lines = [answer.text(), f"Properties: {', '.join(remarks['properties']) or 'none'}."]
    if remarks["properties"] and len(grid) <= LARGEST_SHOWN:
        lines.append(f"Frénicle standard form: {grid_line(puzzle, remarks['frenicle_form'])}")
    return answer._replace(fields=answer.fields | remarks, text=lambda: "\n".join(lines))


def verdict(faults: Sequence[Fault]) -> Answer:
    texts = [fault.text for fault in faults]

    def text() -> str:
        return "\n- ".join([f"Not a solution: {counted(len(texts), 'fault')}.", *texts]) if texts else VALID

    return Answer(
        {"valid": not texts, "faults": texts},
        text,
        lambda: [["wrong" if texts else "valid", "; ".join(texts)]],
        UNANSWERED if texts else ANSWERED,
    )
