"""Kakuro for several test files."""

import numpy as np

import gridwright as gw
from gridwright.kakuro.layouts import random_layout

SMALL_SOLVED = [[0, 0, 0, 0], [0, 1, 2, 0], [0, 3, 4, 9], [0, 0, 1, 7]]
SMALL = gw.Kakuro.solved_by(np.array(SMALL_SOLVED))
SMALL_TEXT = r"""
 #   4\   7\    #
\3   .    .   16\
\16  .    .     .
 #  \8    .     .
"""


def random_solution(shape, seed):
    """Any nine neighbours in a row or a column differ."""
    random = np.random.default_rng(seed)
    white = next(white for white in (random_layout(shape, random) for _ in range(20)) if white is not None)
    rows, columns = (np.resize(random.permutation(9), side) for side in shape)
    return white * (np.add.outer(rows, columns) % 9 + 1)


def random_kakuro(shape, seed):
    """It has a solution, and usually many."""
    return gw.Kakuro.solved_by(random_solution(shape, seed))
