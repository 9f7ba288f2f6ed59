"""Sudoku as text: grids, lines, and other programs' codes."""
