"""Turning bit matrices, so that a branch can leave or enter a lane as a few plain words."""

from gridwright.kernels.bits import WORD
from gridwright.kernels.jit import Struct
from gridwright.kernels.light import inline, subroutine
from gridwright.kernels.slices import as_lanes
from gridwright.kernels.vectors import Vector

# The lower half of every block of 2, 4, 8, 16, 32 and 64 bits.
FINE = (0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F)
COARSE = (0x00FF00FF00FF00FF, 0x0000FFFF0000FFFF, 0x00000000FFFFFFFF)


@subroutine
def turn(source: Struct, target: Struct, row_count: int) -> None:
    """In each square of 64 rows by one word, bit j of row i becomes bit i of row j."""
    for square in range(0, row_count, WORD):
        for row in range(square, square + WORD, 8):
            _turn_eight(as_lanes(source), as_lanes(target), row, 1, FINE)
        for row in range(square, square + 8):
            _turn_eight(as_lanes(target), as_lanes(target), row, 8, COARSE)


@inline
def _turn_eight(source: Struct, target: Struct, row: int, step: int, halves: tuple[int, int, int]) -> None:
    """Three of the six rounds of swaps, on eight rows that stay in registers."""
    a, b = _swapped(source[row], source[row + step], step, halves[0])
    c, d = _swapped(source[row + 2 * step], source[row + 3 * step], step, halves[0])
    e, f = _swapped(source[row + 4 * step], source[row + 5 * step], step, halves[0])
    g, h = _swapped(source[row + 6 * step], source[row + 7 * step], step, halves[0])
    (a, c), (b, d) = _swapped(a, c, 2 * step, halves[1]), _swapped(b, d, 2 * step, halves[1])
    (e, g), (f, h) = _swapped(e, g, 2 * step, halves[1]), _swapped(f, h, 2 * step, halves[1])
    target[row], target[row + 4 * step] = _swapped(a, e, 4 * step, halves[2])
    target[row + step], target[row + 5 * step] = _swapped(b, f, 4 * step, halves[2])
    target[row + 2 * step], target[row + 6 * step] = _swapped(c, g, 4 * step, halves[2])
    target[row + 3 * step], target[row + 7 * step] = _swapped(d, h, 4 * step, halves[2])


@inline
def _swapped(upper: Vector, lower: Vector, width: int, half: int) -> tuple[Vector, Vector]:
    """The upper row's high halves change places with the lower row's low ones."""
    difference = (upper >> width ^ lower) & half
    return upper ^ difference << width, lower ^ difference
