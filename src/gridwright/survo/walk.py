"""The matrix method told to a newcomer: four slides for each stage, and one for each number decoded."""

from collections.abc import Iterator, Mapping

import numpy as np

from gridwright.core.values import Grid
from gridwright.core.words import column_letters, counted, listed
from gridwright.families.slides import Slide, Table, ending
from gridwright.survo.matrix.coding import Coding, codings
from gridwright.survo.matrix.products import Matrix
from gridwright.survo.matrix.solver import Stage, solve_by_matrices
from gridwright.survo.puzzle import Survo
from gridwright.survo.working import stage_lines

_IDEA = (
    "The method gives every cell a code, and works out which code each number must have. Each stage takes one row and "
    "one column, and tells more cells apart. At the end every cell has its own code, and each number goes to the cell "
    "with its code.\nIn every matrix, a column stands for one of the numbers, and a row for one possibility."
)
_ROLES = {1: 0, 2: 1, 3: 2}  # the colours of a pair's 1, 2 and 3


def suits(puzzle: Survo) -> bool:
    return puzzle.is_plain and puzzle.rules.is_arrangement


def slides(puzzle: Survo) -> Iterator[Slide]:
    work = solve_by_matrices(puzzle, timeout=None)
    yield Slide("The matrix method", _IDEA, puzzle.givens)
    for index, (stage, coding) in enumerate(zip(work.stages, codings(puzzle.givens.shape), strict=False)):
        teller, lines = _Teller(puzzle, stage, coding), stage_lines(stage, is_first=not index)
        told = [teller.partitions(), teller.pairs(), teller.recoding(), *([teller.combining()] if index else [])]
        text = "\n".join(list(lines)[1:])
        yield from (slide._replace(work=text) for slide in told)
    if work.stages and work.result.solution is not None:
        yield from _decoding(puzzle, work.stages[-1], work.result.solution)
    yield ending(puzzle, work.result.status, work.result.reason, work.result.solution)


class _Teller:
    """The slides of one stage."""

    def __init__(self, puzzle: Survo, stage: Stage, coding: Coding) -> None:
        self._puzzle, self._stage, self._coding = puzzle, stage, coding
        self._row, self._column = f"row {coding.row + 1}", f"column {column_letters(coding.column)}"

    def _slide(self, part: str, text: str, codes: Matrix, tints: Mapping[int, int], *tables: Table) -> Slide:
        return Slide(f"Stage {self._stage.name}: {part}", text, self._puzzle.givens, (), "look", codes, tints, tables)

    def partitions(self) -> Slide:
        stage, coding, puzzle = self._stage, self._coding, self._puzzle
        sums = puzzle.row_sums[coding.row], puzzle.column_sums[coding.column]
        text = (
            f"List the sets of numbers that have each line's sum, and agree with the givens: {stage.partitions[0]:,} "
            f"make the {sums[0]} of {self._row}, and {stage.partitions[1]:,} the {sums[1]} of {self._column}."
        )
        tables = [
            _table(stage, side, count, f"Each row is one set for {line}, with 1 under the numbers in it.", {1: side})
            for side, (count, line) in enumerate(zip(stage.partitions, (self._row, self._column), strict=True))
        ]
        shaded = np.flatnonzero(coding.pair_grid).tolist()
        return Slide(f"Stage {stage.name}: partitions", text, puzzle.givens, shaded, tables=tables)

    def pairs(self) -> Slide:
        stage, row, column = self._stage, self._row, self._column
        text = (
            f"Add each set of {row} to twice each set of {column}. A number gets 1 if it is only in {row}, 2 if only "
            f"in {column}, 3 if in both and 0 if in neither; so do the cells. The lines share one cell, so a pair "
            f"needs exactly one 3. That keeps {stage.pairs_kept:,} of {counted(stage.pairs, 'pair')}."
        )
        meaning = "Each row is one pair. A number lies in a cell that has its digit, and its colour."
        return self._slide(
            "pairs", text, self._coding.pair_grid, _ROLES, _table(stage, 2, stage.pairs_kept, meaning, _ROLES)
        )

    def recoding(self) -> Slide:
        stage, codes = self._stage, self._stage.codes
        tints = {codes[role]: tint for role, tint in _ROLES.items()}
        text = (
            f"Write the codes {listed(codes)} for 0, 1, 2 and 3, in the pairs and in the cells. A code is only a "
            "name for a part of the table. Each stage has its own, chosen so that a product of codes tells its factors."
        )
        table = _table(stage, 3, stage.pairs_kept, "The same pairs, in this stage's codes.", tints)
        return self._slide("codes", text, np.take(codes, self._coding.pair_grid), tints, table)

    def combining(self) -> Slide:
        stage, tints = self._stage, _tints(self._stage.coding_grid)
        text = "The codes so far are first renumbered 1, 2, 3, …, to keep them small. " * stage.renumbered + (
            "Multiply each cell's code so far by its new one. Likewise multiply each possibility so far by each new "
            "pair, number by number. A product fits only if it has every code as often as the cells do. That keeps "
            f"{stage.kept:,} of {stage.product:,}."
        )
        meaning = "Each row fits all the stages so far. A number lies in a cell that has its code, and its colour."
        return self._slide("combining", text, stage.coding_grid, tints, _table(stage, 4, stage.kept, meaning, tints))


def _table(stage: Stage, index: int, count: int, meaning: str, tints: Mapping[int, int]) -> Table:
    name, rows = stage.first_rows[index]
    size = counted(count, "row") if count == len(rows) else f"the first {len(rows)} of {count:,} rows"
    return Table(f"{name}: {size}", meaning, rows.tolist(), tints)


def _tints(grid: Matrix) -> dict[int, int]:
    return {code: index for index, code in enumerate(np.unique(grid).tolist())}


def _decoding(puzzle: Survo, stage: Stage, solution: Grid) -> Iterator[Slide]:
    grid, tints = stage.coding_grid, _tints(stage.coding_grid)
    cells = np.argsort(solution, axis=None)
    left = "One row is left" if stage.kept == 1 else f"{stage.kept:,} rows are left, each a solution; take the first"
    text = f"Every cell now has its own code. {left}. Under each number it has the code of that number's cell."
    table = Table(
        f"{stage.first_rows[-1][0]}: the answer's row", "Each number's code.", [grid.flat[cells].tolist()], tints
    )
    slide = Slide("Decoding", text, puzzle.givens, codes=grid, tints=tints, tables=[table])
    yield slide
    for number, cell in enumerate(cells.tolist(), 1):
        name, code = puzzle.rules.cell_name(cell), grid.flat[cell]
        outcome = f"where {number} is given" if puzzle.givens.flat[cell] else f"so {number} goes there"
        yield slide._replace(
            title=f"Decoding {number}",
            text=f"Under {number} is the code {code}. It stands in {name}, {outcome}.",
            filled=np.where(solution <= number, solution, puzzle.givens),
            shaded=[cell],
            tables=[table._replace(spotlight=number)],
        )
