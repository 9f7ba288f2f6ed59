"""The kernel that finds a minlex form.

The form grows cell by cell, and only the arrangements that spell it so far are kept. Columns that are still empty
are not told apart until a given needs it, which keeps the arrangements few. A solved grid has no empty
columns, and every first row spells 1 to 9, so there the second row decides which arrangements to start with.
"""

import numpy as np
from numpy.typing import NDArray

from gridwright.kernels.bits import lowest, without_lowest
from gridwright.kernels.jit import Struct, inline, kernel
from gridwright.kernels.structs import Boxed

Grids = NDArray[np.uint8]

# Each word is a list of four-bit items: the row at each place, the column at each place, and each number's new name.
ARRANGEMENT = np.dtype([("orders", np.int64, 2), ("names", np.int64)])
ROWS, COLUMNS = 0, 1
ITEM, ITEM_MASK = 4, 0xF
IN_ORDER = 0x876543210
TRANSPOSED = 1 << 9 * ITEM  # a flag above the rows
TRIPLE, ALL_NINE = 0b111, 0b111_111_111  # sets of places; a triple is a band or a stack
FIRST_TWOS = 9 * 2  # ways to choose the first two rows, or columns
MOST_ARRANGEMENTS = 2 * 6**8  # all that there are; only a grid full of clashes touches much of this memory
WORK_PER_SLICE = 20_000_000


@inline
def _item(word: int, place: int) -> int:
    return word >> place * ITEM & ITEM_MASK


@inline
def _swapped(word: int, first: int, second: int, length: int) -> int:
    difference = (word >> first * ITEM ^ word >> second * ITEM) & (1 << length * ITEM) - 1
    return word ^ difference << first * ITEM ^ difference << second * ITEM


@inline
def _brought(word: int, source: int, place: int) -> int:
    """The order with the item from `source` at `place`. The rest of its triple comes along."""
    start = place - place % 3
    return _swapped(_swapped(word, source - source % 3, start, 3), start + source % 3, place, 1)


@inline
def _number_at(grid: Grids, arrangement: Struct, row: int, column: int) -> int:
    rows, columns = arrangement.orders[ROWS], arrangement.orders[COLUMNS]
    down, across = np.uint64(_item(rows, row)), np.uint64(_item(columns, column))
    return int(np.int64(grid[across, down] if rows & TRANSPOSED else grid[down, across]))


@inline
def _within_reach(place: int, movable: int) -> int:
    """The places whose row, or column, could come here: the rest of this triple and, at its start, later triples."""
    reach = movable & (TRIPLE << place - place % 3) & -(1 << place)
    if reach == TRIPLE << place:
        for start in range(place + 3, 9, 3):
            if movable >> start & TRIPLE == TRIPLE:
                reach |= TRIPLE << start
    return reach


@inline
def _worth_trying(reach: int, empty: int) -> int:
    """Nothing beats an empty row, cell or triple, and one is as good as another."""
    choices = 0
    for start in range(0, 9, 3):
        here = empty & TRIPLE << start
        if here == TRIPLE << start:
            return 1 << start
        choices |= here & -here if here else reach & TRIPLE << start
    return choices


@inline
def _is_empty(grid: Grids, arrangement: Struct, side: int, row: int, place: int) -> bool:
    """Whether the row at this place is empty or, for a column, its cell in the current row."""
    if side == COLUMNS:
        return not _number_at(grid, arrangement, row, place)
    column = 0
    while column < 9 and not _number_at(grid, arrangement, place, column):
        column += 1
    return column == 9


@inline
def _branch(grid: Grids, kept: Boxed, count: int, side: int, row: int, reach: int) -> int:
    """Bring each row or column within reach to the first such place, in its own arrangement. Returns the count."""
    target = lowest(reach)
    for index in range(count):
        parent, empty = kept[index], 0
        for place in range(target, 9):
            if reach >> place & 1 and _is_empty(grid, parent, side, row, place):
                empty |= 1 << place
        choices = _worth_trying(reach, empty)
        while without_lowest(choices):
            kept[count] = parent
            kept[count].orders[side] = _brought(parent.orders[side], lowest(choices), target)
            count, choices = count + 1, without_lowest(choices)
        parent.orders[side] = _brought(parent.orders[side], lowest(choices), target)
    return count


@inline
def _keep_least(grid: Grids, kept: Boxed, count: int, row: int, column: int, next_name: int) -> tuple[int, int]:
    """Keep the arrangements with the least name in this cell. Returns how many, and that name."""
    least, survivors = next_name, 0
    for index in range(count):
        arrangement = kept[np.uint64(index)]
        number = _number_at(grid, arrangement, row, column)
        name = _item(arrangement.names, number)
        if number and not name:
            name = next_name
            arrangement.names |= name << number * ITEM
        if name < least:
            least, survivors = name, 0
        kept[np.uint64(survivors)] = arrangement
        survivors += name == least
    return survivors, least


@inline
def _is_solved(grid: Grids) -> bool:
    for index in range(9):
        row = column = box = 0
        for place in range(9):
            row, column = row | 1 << grid[index, place], column | 1 << grid[place, index]
            box |= 1 << grid[index - index % 3 + place // 3, index % 3 * 3 + place % 3]
        if row & column & box != ALL_NINE << 1:
            return False
    return True


@inline
def _set_out(arrangement: Struct, rows: int, columns: int) -> None:
    arrangement.orders[ROWS], arrangement.orders[COLUMNS], arrangement.names = rows, columns, 0


@inline
def _columns_above(grid: Grids, arrangement: Struct) -> int:
    """For each column, the one that has its second number in the first row."""
    of_number = above = 0
    for column in range(9):
        of_number |= column << _number_at(grid, arrangement, 0, column) * ITEM
    for column in range(9):
        above |= _item(of_number, _number_at(grid, arrangement, 1, column)) << column * ITEM
    return above


@inline
def _least_second_row(columns: int, above: int) -> tuple[int, int, int]:
    """Given the first stack, move the other columns so that the second row starts as low as it can.

    Returns the columns, that start as one number, and the places that are still free.
    """
    start, free = 0, ALL_NINE & ~TRIPLE
    for place in range(3):
        source = 3
        while _item(columns, source) != _item(above, _item(columns, place)):
            source += 1
        target = lowest(free & TRIPLE << source - source % 3) if place else 3
        columns, start, free = _brought(columns, source, target), start << ITEM | target, free & ~(1 << target)
    return columns, start, free


@inline
def _start_solved(grid: Grids, kept: Boxed) -> int:
    """Keep the arrangements of two rows and all columns whose second row starts lowest. Returns the count."""
    count, least, undecided = 0, IN_ORDER, 0
    for choice in range(2 * FIRST_TWOS):
        rows = _first_two(choice % FIRST_TWOS) | choice // FIRST_TWOS * TRANSPOSED
        _set_out(kept[count], rows, IN_ORDER)
        above = _columns_above(grid, kept[count])
        for stack in range(FIRST_TWOS):
            columns, start, free = _least_second_row(_first_two(stack), above)
            if start < least:
                count, least, undecided = 0, start, free
            _set_out(kept[count], rows, columns)
            count += start == least
    while without_lowest(undecided):
        count, undecided = _branch(grid, kept, count, COLUMNS, 0, undecided), without_lowest(undecided)
    return count


@inline
def _first_two(choice: int) -> int:
    return _brought(_brought(IN_ORDER, choice // 2, 0), 1 + choice % 2, 1)


@inline
def _minimise(grid: Grids, form: Grids, kept: Boxed) -> int:
    """Write the form, and leave an arrangement that spells it first in `kept`. Returns the work done."""
    count, rows_chosen, next_name, still_empty, work = 2, 0, 1, ALL_NINE, 0
    for index in range(count):
        _set_out(kept[index], IN_ORDER | index * TRANSPOSED, IN_ORDER)
    if _is_solved(grid):
        count, rows_chosen, still_empty = _start_solved(grid, kept), 2, 0
    for row in range(9):
        if row >= rows_chosen:
            count = _branch(grid, kept, count, ROWS, row, _within_reach(row, ALL_NINE))
        for column in range(9):
            reach = _within_reach(column, still_empty)
            if without_lowest(reach):
                count = _branch(grid, kept, count, COLUMNS, row, reach)
            work += count
            count, name = _keep_least(grid, kept, count, row, column, next_name)
            form[row, column], next_name = name, max(next_name, name + 1)
            if name:
                still_empty &= ~(1 << column)
    return work


@kernel
def minimise_some(grids: Grids, forms: Grids, best: Boxed, kept: Boxed) -> int:
    """Returns how many grids it took."""
    done = work = 0
    while done < len(grids) and work < WORK_PER_SLICE:
        work += _minimise(grids[done], forms[done], kept)
        best[done] = kept[0]
        done += 1
    return done
