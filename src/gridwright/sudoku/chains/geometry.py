"""The classic grid as choices of nine options each: the cells, then each house's places for each number.

A candidate's *name* is 9 × cell + number. What a choice has left is a mask of nine bits.
"""

from itertools import combinations

import numpy as np

SIDE, CELLS, HOUSES, NAMES, CHOICES = 9, 81, 27, 729, 324
CELL, BOX, ROW, COLUMN = range(4)  # the kinds of choice, in the order in which a chain tries them
KINDS = 4

_GRID = np.arange(CELLS).reshape(SIDE, SIDE)
CELLS_OF = np.concatenate([_GRID.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(SIDE, SIDE), _GRID, _GRID.T])
_NAMES = np.arange(NAMES).reshape(CELLS, SIDE)
NAME_AT = np.concatenate([_NAMES, _NAMES[CELLS_OF].swapaxes(1, 2).reshape(-1, SIDE)])  # by choice and position
# For each name and kind: its choice, and its position there.
CHOICE_OF, POSITION_OF = np.divmod(np.argsort(NAME_AT, axis=None, kind="stable").reshape(NAMES, KINDS), SIDE)


def _houses(kind: int) -> range:
    return range(SIDE * (kind - BOX), SIDE * kind)


def _choice(house: int, number: int) -> int:
    return CELLS + SIDE * house + number


def _crossings() -> list[tuple[int, int, int, int]]:
    """Where a box meets a line, in the order tried: two choices, each with the mask of the shared cells."""
    meets = (CELLS_OF[:, None, :, None] == CELLS_OF[None, :, None, :]).any(axis=3)
    shared = (meets @ (1 << np.arange(SIDE))).tolist()
    return [
        (_choice(source, number), shared[source][cover], _choice(cover, number), shared[cover][source])
        for source_kind, cover_kind in ((BOX, COLUMN), (BOX, ROW), (COLUMN, BOX), (ROW, BOX))
        for source in _houses(source_kind)
        for cover in _houses(cover_kind)
        for number in range(SIDE * bool(shared[source][cover]))
    ]


def _pairs() -> list[tuple[int, int, int, int]]:
    """Hidden pairs, naked pairs and X-wings, in the order tried.

    Each is two choices that may have the same two positions left, the kind of the choices that then cover their
    options, and the mask of those options there.
    """
    twos = [(one, other, 1 << one | 1 << other) for one, other in combinations(range(SIDE), 2)]
    twos.sort(key=lambda two: two[-1])
    houses, cells = [(kind, house) for kind in (BOX, COLUMN, ROW) for house in _houses(kind)], CELLS_OF.tolist()
    hidden = [(_choice(house, a), _choice(house, b), CELL, mask) for _, house in houses for a, b, mask in twos]
    naked = [(cells[house][a], cells[house][b], kind, mask) for kind, house in houses for a, b, mask in twos]
    x_wings = [
        (_choice(_houses(kind)[a], number), _choice(_houses(kind)[b], number), across, mask)
        for kind, across in ((COLUMN, ROW), (ROW, COLUMN))
        for a, b, mask in twos
        for number in range(SIDE)
    ]
    return hidden + naked + x_wings


CROSSINGS, PAIRS = np.array(_crossings()), np.array(_pairs())
HIDDEN_PAIR, NAKED_PAIR, X_WING = range(3)
PAIRS_OF_RULE = HOUSES * 36  # the X-wings, which come last, are fewer
MAX_MATES = 24  # a cell has eight in each of its houses


def crossing_at() -> np.ndarray:
    """For a choice and a mask of two or three options: the crossing that holds them all, or -1."""
    table = np.full((CHOICES, 1 << SIDE), -1)
    sources, shared = CROSSINGS[:, 0], CROSSINGS[:, 1]
    for position in range(SIDE):
        table[sources, shared & ~(1 << position)] = np.arange(len(CROSSINGS))
    return table


def mates() -> dict[str, np.ndarray]:
    """For each rule and choice: the choices that it can make a pair with, and each one's row in PAIRS."""
    counts = np.zeros((X_WING + 1, CHOICES), int)
    table = np.zeros((*counts.shape, MAX_MATES, 2), int)
    for index, (one, other, _, _) in enumerate(PAIRS.tolist()):
        rule = index // PAIRS_OF_RULE
        for choice, mate in ((one, other), (other, one)):
            table[rule, choice, counts[rule, choice]] = mate, index
            counts[rule, choice] += 1
    return {"mate_counts": counts, "mates": table}
