"""Square grids that follow each other with nothing between.

If one lacks a row, or has one too many, all later cuts would be wrong. Wrong cuts show by the clashes that they make,
so a grid is trusted only if counting from the top and counting from the bottom cannot put the fault in it.
"""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

WITNESSES = 8  # grids; a wrongly cut Sudoku has no clash about one time in five
EVEN_COUNT = 3  # witnesses that it is worth if the rows that are left make whole grids


class Cut(NamedTuple):
    start: int
    end: int
    is_grid: bool  # or else it is rows among which one grid is faulty


def cuts(count: int, size: int, is_sound: Callable[[int], bool], is_whole: bool) -> Iterator[Cut]:
    """For so many rows, and a test of the grid that starts at one. Unless `is_whole`, more rows are to come."""

    def sound_from(start: int) -> Iterator[int]:
        return takewhile(is_sound, range(start, count - size + 1, size))

    def support(start: int) -> int:
        witnesses = len(list(zip(range(WITNESSES), sound_from(start), strict=False)))
        is_even = is_whole and not (count - start) % size
        return (WITNESSES if is_even and start + witnesses * size == count else witnesses) + EVEN_COUNT * is_even

    start = 0
    while start < count:
        clash = start + size * len(list(sound_from(start)))
        spare = (count - clash) % size
        ends = (clash + height for height in (size, size - 1, size + 1, spare) if 0 < height <= count - clash)
        doubt = end = max(ends, key=support, default=count)
        if odd := (end - clash) % size:
            height = odd if 2 * odd > size else odd + size  # of the faulty grid
            while doubt - size - height >= start and is_sound(doubt - size):
                doubt -= size
            doubt = max(doubt - height, start)
        yield from (Cut(top, top + size, True) for top in range(start, doubt, size))
        if doubt < end:
            yield Cut(doubt, end, False)
        start = end
