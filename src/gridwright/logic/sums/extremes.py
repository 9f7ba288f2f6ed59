"""Lines whose sums are so low that they need the smallest numbers, or so high that they need the largest.

High sums are low sums with the sign changed. A cell's weight is how many of the lines pass through it.
"""

from gridwright.kernels.bits import Bits, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.notes import BROKEN, eliminate_number, involve, offer
from gridwright.logic.compiled.position import numbers_in, seeing_all
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.sum_fields import MAX_LINES
from gridwright.logic.sums.lists import blanks, rank_numbers
from gridwright.logic.sums.notes import has_outcome, lines_to_search, look_at, name_line


@subroutine
def _least_without(state: Struct, count: int, rank: int) -> int:
    """The least sum of that many of the ranked numbers, without the one of this rank."""
    if rank >= count:
        return int(state.running[count])
    return int(state.running[count + 1] - state.running[rank + 1] + state.running[rank])


@subroutine
def _squeeze(state: Struct, cells: Bits, crossings: Bits, need: int, sign: int) -> bool:
    """Rule out each candidate with which the lines would overshoot their need. True if there is any outcome."""
    pool, size, doubled = numbers_in(state, cells), popcount(cells), popcount(crossings)
    count, most = rank_numbers(state, pool, sign), sign * need
    if count < size:
        return False
    if state.running[size] + state.running[doubled] > most:
        involve(state, BROKEN, NONE)
        return True
    for number in members(pool):
        rank, value = state.rank_of[number], sign * state.values[number]
        if (
            doubled
            and 2 * value + _least_without(state, size - 1, rank) + _least_without(state, doubled - 1, rank) > most
        ):
            eliminate_number(state, crossings, number)
        if count == doubled:
            continue
        rest = _least_without(state, doubled, rank)
        if value + _least_without(state, size - 1, rank) + rest > most:
            eliminate_number(state, cells ^ crossings, number)
        if state.places[number] & ~cells and (count == size or _least_without(state, size, rank) + rest > most):
            eliminate_number(state, seeing_all(state, state.places[number] & cells) & ~cells, number)
    return has_outcome(state)


@subroutine
def _report(state: Struct, sign: int, lines: int) -> bool:
    state.looked_at = lines
    return offer(state, sign, state.rating, 0)


def extreme_line(state: Struct) -> bool:
    for line in lines_to_search(state):
        cells = blanks(state, line)
        for sign in (1, -1):
            look_at(state, line + (sign < 0) * MAX_LINES)
            if cells and _squeeze(state, cells, cells & 0, state.needs[line], sign):
                name_line(state, line)
                if _report(state, sign, 1):
                    return True
    return False


@subroutine
def _sort_poorest(state: Struct, first: int, count: int, sign: int) -> int:
    """Put these lines into `poorest`, from `first` on, by their need per blank. Returns how many have blanks."""
    end = first
    for line in range(first, first + count):
        size, index = popcount(blanks(state, line)), end
        while size and index > first:
            other = state.poorest[index - 1]
            if sign * state.needs[other] / popcount(blanks(state, other)) <= sign * state.needs[line] / size:
                break
            state.poorest[index], index = other, index - 1
        state.poorest[index] = line
        end += size > 0
    return end - first


@subroutine
def _squeeze_poorest(state: Struct, rows: int, columns: int, sign: int) -> bool:
    subject = ((rows * MAX_LINES + columns) << 1) + (sign < 0)
    if state.subject != NONE and state.subject != subject:
        return False
    look_at(state, subject)
    cells = crossings = state.empty & 0
    need = 0
    for index in range(rows + columns):
        line = state.poorest[index if index < rows else index - rows + state.height]
        crossings |= cells & blanks(state, line)
        cells, need = cells | blanks(state, line), need + state.needs[line]
    if not _squeeze(state, cells, crossings, need, sign):
        return False
    for index in range(rows + columns):
        name_line(state, state.poorest[index if index < rows else index - rows + state.height])
    return _report(state, sign, rows + columns)


def extreme_lines(state: Struct) -> bool:
    """The poorest rows with the poorest columns of a table, or the richest: `state.size` lines in all."""
    for sign in (1, -1):
        height = _sort_poorest(state, 0, state.height, sign)
        width = _sort_poorest(state, state.height, state.width, sign)
        for rows in range(max(state.size - width + 1, 0), min(state.size + 1, height)):
            if _squeeze_poorest(state, rows, state.size - rows, sign):
                return True
    return False
