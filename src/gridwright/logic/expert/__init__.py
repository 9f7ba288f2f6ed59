"""The techniques of the hardest Sudoku, in plain Python. A set of candidates is an integer: see `logic/space.py`."""
