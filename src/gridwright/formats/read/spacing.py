"""Grids typed with spaces for their blanks, in which only its position tells a number's column."""

import re
from collections.abc import Iterator

from gridwright.families.text.cells import Row, Table, is_written_blank
from gridwright.families.text.shapes import used_columns
from gridwright.families.text.symbols import MAX_SIZE
from gridwright.formats.read.rows import BAR, BARS

Edges = tuple[tuple[int, int], ...]  # where each column starts and ends

WIDEST_CELL = 6  # characters, with the space before it

_TOKEN = re.compile(f"[^\\s{BARS}]+")


def by_position(table: Table) -> Iterator[Table]:
    """The ways to cut its lines into columns, with an empty field for each blank."""
    lines = [row.line for row in table]
    inner = (cell for row in table[1:] for cell in row.cells[1:])  # the others may be the label 0
    if not all(lines) or len(table) > MAX_SIZE + 2 or any(map(is_written_blank, inner)):
        return
    bars = {tuple(bar.start() for bar in BAR.finditer(line)) for line in lines} - {()}
    if len(bars) > 1 or not any("  " in line for line in lines):
        return
    for edges in dict.fromkeys([*_even_edges(lines, min(bars, default=())), _edges_of_numbers(lines)]):
        cut = [Row(row.place, _cut(row.line, edges)) for row in table]
        blanks = len(cut) * len(used_columns(cut)) - sum(len(row.filled) for row in cut)
        if all(row.cells for row in cut) and blanks > 1:  # one alone is a short row, or the corner of the sums
            yield cut


def _even_edges(lines: list[str], bars: tuple[int, ...]) -> Iterator[Edges]:
    """Columns of one width, which show wholly empty ones too, as long as they make about a square."""
    end, stops = max(map(len, lines)), {token.end() for line in lines for token in _TOKEN.finditer(line)}
    rooms = [(start + 1, stop) for start, stop in zip((-1, *bars), (*bars, end), strict=True)]
    for width in range(1, WIDEST_CELL + 1):
        if len(bars) > 1:
            edges = tuple(edge for room in rooms for edge in _columns(*room, width, lines))
            if abs(len(edges) - len(lines)) <= 1:
                yield edges
        elif len({stop % width for stop in stops}) == 1 and (max(stops) - min(stops)) // width <= len(lines):
            # Spaces at the end of a line are often stripped, so the grid may go on there.
            ends = range(min(stops) % width or width, end + width * len(lines), width)
            yield tuple((max(stop - width, 0), stop) for stop in ends)


def _columns(start: int, stop: int, width: int, lines: list[str]) -> list[tuple[int, int]]:
    """Spaces that are left over stand beside a bar."""
    spare = (stop - start) % width
    is_padded_on_the_right = not any(line[stop - spare : stop].strip() for line in lines)
    start += 0 if is_padded_on_the_right else spare
    return [(left, left + width) for left in range(start, stop - width + 1, width)]


def _edges_of_numbers(lines: list[str]) -> Edges:
    """The columns that have something in them, however they are spaced."""
    width = max(map(len, lines))
    padded = [BAR.sub(" ", line).ljust(width) for line in lines]
    used = "".join(" " if "".join(column).isspace() else "x" for column in zip(*padded, strict=True))
    return tuple(run.span() for run in re.finditer("x+", used))


def _cut(line: str, edges: Edges) -> list[str]:
    """Nothing if a column would hold two numbers, or something would be left out."""
    cells = [line[start:stop].strip() for start, stop in edges]
    is_packed = bool(edges) and all(stop - start == 1 for start, stop in edges)
    tokens = _TOKEN.findall(line)
    return cells if list(filter(None, cells)) == (list("".join(tokens)) if is_packed else tokens) else []
