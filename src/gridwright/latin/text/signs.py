"""A Futoshiki as it is typed or kept in a sheet: signs between its cells, and rows of signs between its rows."""

import re
from collections.abc import Iterator

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.text.cells import FaultyCell, Numbers, Row, Table
from gridwright.latin.text.boxes import GREATER, LESS, WALL, Marks

_BESIDE = {">": GREATER, "<": LESS}
_BELOW = dict.fromkeys("vV∨", GREATER) | dict.fromkeys("^∧Λ", LESS)
_TOKEN = re.compile(r"[<>]|[^\s<>]+")


def has_signs(table: Table) -> bool:
    return any(cell in _BESIDE or cell in ("^", "∧", "∨") for row in table for cell in row.cells)


def read_signed(table: Table) -> tuple[Numbers, Marks]:
    """A sign belongs to the cell before it, or to the one straight above it."""
    givens: Numbers = []
    signs: dict[tuple[int, int, bool], str] = {}  # by a cell's row and column, and whether it is below the cell
    places: list[int] = []  # of the cells in the latest row
    for row in table:
        tokens = list(_tokens(row))
        if all(token in _BELOW for _, token in tokens):
            for place, token in tokens:
                if place not in places:
                    raise FaultyCell(row.place, f"{quoted(token)} must stand straight below a cell")
                signs[len(givens) - 1, places.index(place), True] = _BELOW[token]
            continue
        givens.append([])
        places = [place for place, token in tokens if token not in _BESIDE]
        for _, token in tokens:
            if token in _BESIDE:
                signs[len(givens) - 1, len(givens[-1]) - 1, False] = _BESIDE[token]
            else:
                givens[-1].append(row.number(token))
    size = len(givens)
    edges = [signs.pop((row, column, False), WALL) for row in range(size) for column in range(size - 1)]
    edges += [signs.pop((row, column, True), WALL) for column in range(size) for row in range(size - 1)]
    if signs or set(map(len, givens)) != {size}:
        raise InvalidInput("these signs are not between the cells of a square; write . or 0 in each empty cell")
    return givens, Marks("".join(edges))


def _tokens(row: Row) -> Iterator[tuple[int, str]]:
    """Each with its place in the line or, between delimiters, among the fields."""
    if row.line:
        return ((token.start(), token[0]) for token in _TOKEN.finditer(row.line))
    return ((index, cell) for index, cell in enumerate(row.cells) if cell.strip())
