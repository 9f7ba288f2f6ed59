"""The solver for classic 9×9 Sudoku: one puzzle in each lane of a vector, all swept at once."""

from gridwright.sudoku.lanes.solver import solve_grids

__all__ = ["solve_grids"]
