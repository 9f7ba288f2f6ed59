"""A Futoshiki as it is typed or kept in a sheet: signs between its cells, and rows of signs between its rows."""

import re
from collections.abc import Iterator

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.text.cells import FaultyCell, Numbers, Row, Table
from gridwright.latin.text.boxes import GREATER, LESS, WALL, Marks

_BESIDE = {">": GREATER, "<": LESS}
_BELOW = {"v": GREATER, "V": GREATER, "^": LESS}
_ADVICE = "write . or 0 in each empty cell"
_TOKEN = re.compile(r'[<>]|[^\s<>"]+')
_WITH_A_SIGN = re.compile(r"\^|(?:[0-9._]*[<>])+[0-9._]*")

Place = tuple[int, int]  # a field of the row, and how far into it


def has_signs(table: Table) -> bool:
    """Among other cells, v is a letter."""
    return any(set(row.filled) == {"v"} or any(map(_WITH_A_SIGN.fullmatch, row.cells)) for row in table)


def read_signed(table: Table) -> tuple[Numbers, Marks]:
    """A sign belongs to the cell before it, or to the one straight above it."""
    givens: Numbers = []
    signs: dict[tuple[int, int, bool], str] = {}  # by a cell's row and column, and whether it is below the cell
    places: list[Place] = []  # of the cells in the latest row
    for row in table:
        tokens = list(_tokens(row))
        if all(token in _BELOW for _, token in tokens):
            for place, token in tokens:
                if (column := _column_above(place, places)) is None:
                    raise FaultyCell(row.place, f"{quoted(token)} must stand straight below a cell; {_ADVICE}")
                signs[len(givens) - 1, column, True] = _BELOW[token]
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
        raise InvalidInput(f"these signs are not between the cells of a square; {_ADVICE}")
    return givens, Marks("".join(edges))


def _tokens(row: Row) -> Iterator[tuple[Place, str]]:
    for index, field in enumerate(row.fields or row.cells):
        yield from (((index, token.start()), token[0]) for token in _TOKEN.finditer(field))


def _column_above(sign: Place, cells: list[Place]) -> int | None:
    """Spaces count only where several cells share a field."""
    sharing = [cell for cell in cells if cell[0] == sign[0]]
    above = sharing[0] if len(sharing) == 1 else sign
    return cells.index(above) if above in cells else None
