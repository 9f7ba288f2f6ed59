"""Sudoku's text form."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.errors import InvalidInput
from gridwright.core.values import Grid
from gridwright.families.family import Record
from gridwright.families.text.cells import Table
from gridwright.families.text.form import (
    FEW_REPEATS,
    BlockForm,
    Context,
    Fit,
    Reading,
    TextForm,
    dotted,
    givens_of,
    symbol_grid,
    symbol_squares,
)
from gridwright.families.text.shapes import Square, largest_in, repeats_in
from gridwright.families.text.symbols import MIN_SIZE, number_of, text_of
from gridwright.sudoku.puzzle import Sudoku
from gridwright.sudoku.text.codes import MOVE, SIZE, after_move
from gridwright.sudoku.text.drawing import game_in_boxes, in_boxes, maps
from gridwright.sudoku.text.grids import has_boxes, has_clash, with_lost_zeros, with_regions
from gridwright.sudoku.text.lines import records_on
from gridwright.sudoku.text.marks import marks_record


class ClassicBlocks(BlockForm):
    def are_plain(self, givens: NDArray[Any], sums: NDArray[Any] | None) -> NDArray[np.bool_]:
        return np.asarray(givens.reshape(len(givens), SIZE * SIZE).max(axis=1) <= SIZE)

    def puzzles(self, givens: Grid, sums: NDArray[Any] | None) -> Iterator[Sudoku]:
        return map(Sudoku(np.zeros((SIZE, SIZE), np.int64)).with_givens, givens)


class SudokuText(TextForm[Sudoku]):
    block = ClassicBlocks()

    def readings(self, table: Table, context: Context) -> Iterator[Reading]:
        largest = largest_in(table)
        has_letters = any(cell.isalpha() and number_of(cell) != 0 for row in table for cell in row.cells)

        def suits(size: int) -> bool:
            return has_boxes(size) and size >= largest

        for square in symbol_squares(table, suits, context):
            size = len(square.table)
            is_typed = size in (len(table), context.size) or not square.is_placed
            if (size >= MIN_SIZE or context.is_asked) and (is_typed or has_letters or size <= largest + 1):
                yield _reading(square._replace(is_larger=square.is_larger and size != SIZE), context)

    def read_line(self, line: str, is_alone: bool) -> list[Record]:
        return records_on(line, is_alone)

    def joined(self, record: Record, following: Record) -> Record | None:
        """Also a map of regions, or a move from a saved game."""
        cells = following.get("givens")
        if isinstance(cells, str) and (move := MOVE.fullmatch(cells)):
            try:
                return after_move(record, move[1], int(move[2]), int(move[3]))
            except InvalidInput:
                return None
        if not _is_dense(cells) and not _is_dense(record.get("givens")):
            return None
        return with_regions(record, following) or super().joined(
            with_lost_zeros(record, givens_of(following)), following
        )

    def rows(self, puzzle: Sudoku) -> list[list[Any]]:
        return puzzle.candidate_cells() if _shows_marks(puzzle) else super().rows(puzzle)

    def line(self, puzzle: Sudoku) -> str:
        if not _shows_marks(puzzle):
            return text_of(puzzle.givens)
        marks = puzzle.marks or ()
        return "".join(str(n) if n in cell or not cell else "." for cell in marks for n in puzzle.numbers)

    def grid_line(self, grid: Grid) -> str:
        return text_of(grid)

    def draw(self, puzzle: Sudoku, grid: Grid | None) -> str:
        if grid is None and _shows_marks(puzzle):
            return in_boxes(puzzle.candidate_cells(), puzzle.layout)
        return in_boxes(dotted(puzzle.givens if grid is None else grid), puzzle.layout)

    def draw_game(self, puzzle: Sudoku) -> str:
        return self.draw(puzzle, None) if puzzle.entries is None else game_in_boxes(puzzle)

    def further_rules(self, puzzle: Sudoku) -> Record:
        return puzzle.settings() if _shows_marks(puzzle) else super().further_rules(puzzle)

    def rules_in_words(self, puzzle: Sudoku) -> Iterator[str]:
        yield puzzle.instructions
        yield from maps(puzzle)


def _shows_marks(puzzle: Sudoku) -> bool:
    return puzzle.marks_are_puzzle and len(puzzle.numbers) == SIZE


def _is_dense(givens: Any) -> bool:
    """A quick test that spares most puzzles a closer look."""
    if isinstance(givens, str):
        return (givens.count(".") + givens.count("0")) ** 2 <= len(givens)
    return givens is not None and sum(row.count(0) for row in givens) <= len(givens)


def _reading(square: Square, context: Context) -> Reading:
    if marked := marks_record(square.table, context.is_asked, single_digits_are_givens=context.suffix == ".sdx"):
        return Reading(marked, square=square)
    (grid, how), size = symbol_grid(square.table), len(square.table)
    is_in_range = max(map(max, grid)) <= size
    if is_in_range and has_boxes(size):
        return Reading({"givens": grid}, Fit.CLASHING if has_clash(grid) else Fit.SOUND, how=how, square=square)
    is_meant = (is_in_range or has_boxes(size)) and repeats_in(grid) > FEW_REPEATS
    return Reading({"givens": grid}, Fit.POOR, doubt=0 if is_meant else 3, square=square)
