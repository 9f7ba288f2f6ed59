"""The working of a step, as plain text: the candidate table and, for a subset or a fish, the search's matrices."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gridwright.core.words import in_ranges
from gridwright.logic.basics import DIRECT_HIDDEN, FISH, HIDDEN, NAKED
from gridwright.logic.board import Board
from gridwright.logic.scene import cells_in, numbers_in
from gridwright.logic.step import Step
from gridwright.logic.technique import Level
from gridwright.search.incidence import Matrix

_NAKED, _HIDDEN, _FISH = (
    {technique.name for technique in techniques}
    for techniques in (NAKED.values(), [*HIDDEN.values(), *DIRECT_HIDDEN.values()], FISH.values())
)


class _Incidence(NamedTuple):
    title: str
    rows: list[str]
    columns: list[str]
    marks: Matrix
    chosen: list[str]  # the columns of the step


def work(step: Step, from_the_start: bool = False) -> str:
    """Singles need no working, so they have only the table that an explanation starts from."""
    if step.level is Level.SINGLES and not from_the_start:
        return ""
    incidence = _incidence(step)
    return "\n\n".join([_candidate_table(step.board), *(_matrices(incidence) if incidence else ())])


def _table(title: str, rows: Sequence[Sequence[object]]) -> str:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    lines = ["  ".join(f"{cell:>{width}}" for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows]
    return "\n".join([f"{title}:", *lines])


def _candidate_table(board: Board) -> str:
    def written(numbers: list[int]) -> str:
        """14789, or with two-digit numbers 1,4,7–12."""
        return ",".join(in_ranges(numbers, shortest=3)) if board.rules.numbers[-1] >= 10 else "".join(map(str, numbers))

    cells = [
        f"[{number}]" if number else written(board.candidates(cell))
        for cell, number in enumerate(board.filled.tolist())
    ]
    return _table("Candidates, with placed numbers in brackets", np.reshape(cells, board.rules.shape).tolist())


def _incidence(step: Step) -> _Incidence | None:
    board, finding, name = step.board, step.finding, step.board.rules.cell_name
    if step.technique in _FISH:
        (number,), kinds = numbers_in(finding.pattern), (finding.covers[0].kind, finding.bases[0].kind)
        rows, columns = ([group.name for group in board.rules.groups if group.kind == kind] for kind in kinds)
        marks = board.possible[:, board.index(number)].reshape(board.rules.shape)
        marks = marks if kinds[0] == "row" else marks.T
        return _Incidence(f"Places of {number}", rows, columns, marks, [base.name for base in finding.bases])
    if step.technique not in _NAKED | _HIDDEN:
        return None
    group = (finding.bases or finding.covers)[0]
    cells, numbers = list(map(name, group.cells)), list(map(str, board.rules.numbers))
    title, marks = f"Candidates in {group.name}", board.possible[list(group.cells)]
    if step.technique in _HIDDEN:
        return _Incidence(title, cells, numbers, marks, list(map(str, numbers_in(finding.pattern))))
    return _Incidence(title, numbers, cells, marks.T, list(map(name, cells_in(finding.pattern))))


def _matrices(incidence: _Incidence) -> Iterator[str]:
    size, counts = len(incidence.chosen), incidence.marks.sum(axis=0)
    is_chosen = np.isin(incidence.columns, incidence.chosen)
    touched = incidence.marks[:, is_chosen].any(axis=1).sum()
    yield _matrix(f"{incidence.title}, sorted by count", incidence, counts > 0)
    allowed = "2" if size == 2 else f"2 to {size}"
    yield _matrix(f"The columns with {allowed} marks", incidence, (counts >= 2) & (counts <= size))
    yield _matrix(f"These {size} columns touch only {touched} rows", incidence, is_chosen)


def _matrix(title: str, incidence: _Incidence, kept_columns: Matrix) -> str:
    marks = incidence.marks & kept_columns
    row_counts, column_counts = marks.sum(axis=1), marks.sum(axis=0)
    rows, columns = (
        [at for at in np.argsort(counts, kind="stable") if counts[at]] for counts in (row_counts, column_counts)
    )
    body = [[incidence.rows[row], *np.where(marks[row, columns], "x", ".").tolist(), row_counts[row]] for row in rows]
    heading = ["", *(incidence.columns[column] for column in columns), "count"]
    return _table(title, [heading, *body, ["count", *column_counts[columns].tolist(), ""]])
