"""The sets of cells whose sums a magic square fixes. Each adds up to the magic sum times its length over the order."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from gridwright.core.parts import Line, WeightedSum
from gridwright.core.values import Grid
from gridwright.core.words import listed, row_and_column
from gridwright.families.arrangement import lines_of


def lines_of_square(order: int, type: str, magic_sum: int) -> Iterator[Line]:
    """The rows and the columns come first."""
    cells, steps = np.arange(order**2).reshape(order, order), np.arange(order)
    yield from lines_of(cells, [magic_sum] * order, "row", steps + 1)
    yield from lines_of(cells.T, [magic_sum] * order, "column", steps + 1)
    if type == "semi-magic":
        return
    yield Line(cells[steps, steps].tolist(), magic_sum, "the main diagonal", "diagonal")
    yield Line(cells[steps, ~steps].tolist(), magic_sum, "the anti-diagonal", "anti-diagonal")
    if type == "pandiagonal":
        for kind, direction, starts in (("diagonal", 1, steps[1:]), ("anti-diagonal", -1, steps[:-1])):
            for start in starts.tolist():
                broken = cells[steps, (start + direction * steps) % order].tolist()
                yield Line(broken, magic_sum, f"the broken {kind} from r1c{start + 1}", kind)
    if type == "associative":
        yield from _pairs(cells[::-1, ::-1], 2 * magic_sum // order)
    if type == "most-perfect" and order > 1:  # in an odd order, the squares alone cannot be had
        if order % 2 == 0:
            yield from _pairs(np.roll(cells, order // 2, axis=(0, 1)), 2 * magic_sum // order)
        wrapped = np.pad(cells, (0, 1), "wrap")
        for row, column in np.ndindex(order, order):
            square = wrapped[row : row + 2, column : column + 2].ravel().tolist()
            yield Line(square, 4 * magic_sum // order, f"the 2×2 square at {row_and_column((row, column))}", "square")


def _pairs(partners: Grid, total: int) -> Iterator[Line]:
    for cell, partner in enumerate(partners.ravel().tolist()):
        if cell < partner:
            names = listed(row_and_column(divmod(end, len(partners))) for end in (cell, partner))
            yield Line((cell, partner), total, f"the pair {names}", "pair")


def balances(lines: Sequence[Line]) -> Iterator[WeightedSum]:
    """What the lines say when the magic sum is not known. Long lines that cross are compared, as their cell cancels."""
    order = len(lines[0].cells)
    for index, line in enumerate(lines[1:], 1):
        alike = [other for other in lines[:index] if len(other.cells) == len(line.cells)]
        crossing = [other for other in alike[: 2 * order] if not set(other.cells).isdisjoint(line.cells)]
        for other in crossing[: order if line.kind == "column" else 2] or alike[:1] * (line.kind != "row"):
            yield from _balance(line, other)
        if not alike:
            yield from _balance(line, lines[0])


def _balance(line: Line, other: Line) -> Iterator[WeightedSum]:
    common = math.gcd(len(line.cells), len(other.cells))
    weights = Counter(dict.fromkeys(line.cells, len(other.cells) // common))
    weights.subtract(dict.fromkeys(other.cells, len(line.cells) // common))
    cells = [cell for cell, weight in weights.items() if weight]
    if cells:
        name = (
            f"the equal {'sums' if len(line.cells) == len(other.cells) else 'averages'} of {line.name} and {other.name}"
        )
        yield WeightedSum(cells, [weights[cell] for cell in cells], 0, name)
