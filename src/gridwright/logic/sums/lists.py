"""Each line's list of series. It is made when first wanted, and shortened as the candidates go."""

from gridwright.kernels.bits import Bits, lowest, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.position import groups_at, has, is_single, number_set, numbers_in
from gridwright.logic.compiled.sum_fields import MAX_SERIES, TOO_MANY

MAX_TRIES = 1 << 15  # in listing one line


@subroutine
def blanks(state: Struct, line: int) -> Bits:
    return state.line_cells[line] & state.empty


@subroutine
def rank_numbers(state: Struct, pool: Bits, sign: int) -> int:
    """Sort the pool into `ranked`, smallest first or, with the sign -1, largest. `running` has its signed sums."""
    count: int = popcount(pool)
    rank = 0 if sign > 0 else count - 1
    for number in members(pool):
        state.ranked[rank], state.rank_of[number] = number, rank
        rank += sign
    state.running[0] = 0
    for rank in range(count):
        state.running[rank + 1] = state.running[rank] + sign * state.values[state.ranked[rank]]
    return count


@subroutine
def _confined(state: Struct, cells: Bits, pool: Bits) -> Bits:
    """The numbers that some group can put only in these cells."""
    numbers = pool & 0
    for number in members(pool):
        cell = lowest(state.places[number] & cells)
        for index in groups_at(state, cell):
            if not state.places[number] & state.cells_of[state.groups_of[cell, index]] & ~cells:
                numbers |= number_set(state, number)
    return numbers


@subroutine
def share_out(state: Struct, cells: Bits, series: Bits) -> bool:
    """Leave in `narrowed` what each cell may get of the series, judging by singles. False if it does not fit."""
    for cell in members(cells):
        state.narrowed[cell] = state.candidates[cell] & series
    changed = True
    while changed:
        once = twice = taken = series & 0
        for cell in members(cells):
            own = state.narrowed[cell]
            if not own or (is_single(own) and bool(own & taken)):
                return False
            once, twice = once | own, twice | once & own
            if is_single(own):
                taken |= own
        if once != series:
            return False
        if not taken and twice == series:  # no singles at all, which is the common case
            return True
        changed = False
        for cell in members(cells):
            own = state.narrowed[cell]
            if popcount(own & ~twice) > 1:
                return False
            if not is_single(own):
                state.narrowed[cell] = own & ~twice if own & ~twice else own & ~taken
                changed |= state.narrowed[cell] != own
    return True


@subroutine
def _keep_if_it_fits(state: Struct, line: int, cells: Bits, series: Bits) -> None:
    if not share_out(state, cells, series):
        return
    count = state.series_count[line]
    if count < MAX_SERIES:
        state.series[line, count] = series
    state.series_count[line] = count + 1 if count < MAX_SERIES else TOO_MANY


@subroutine
def _list_anew(state: Struct, line: int, pool: Bits, chosen: Bits) -> None:
    """Complete the chosen numbers in every way, picking from the smallest up."""
    cells, need, count = blanks(state, line), state.needs[line], rank_numbers(state, pool & ~chosen, 1)
    for number in members(chosen):
        need -= state.values[number]
    size = left = popcount(cells) - popcount(chosen)
    rank = state.series_count[line] = 0
    for _ in range(MAX_TRIES):
        state.work_left -= 1
        if not left and not need:
            _keep_if_it_fits(state, line, cells, chosen)
        if left > 0 and rank + left <= count and state.running[rank + left] - state.running[rank] <= need:
            number = state.ranked[rank]
            if state.values[number] + state.running[count] - state.running[count - left + 1] >= need:
                state.picks[left] = rank
                chosen, need, left = chosen ^ number_set(state, number), need - state.values[number], left - 1
        elif left == size or state.series_count[line] == TOO_MANY:
            return
        else:
            rank = state.picks[left + 1]
            number = state.ranked[rank]
            chosen, need, left = chosen ^ number_set(state, number), need + state.values[number], left + 1
        rank += 1
    state.series_count[line] = TOO_MANY


@subroutine
def _refresh(state: Struct, line: int) -> None:
    cells = blanks(state, line)
    pool = numbers_in(state, cells)
    confined = _confined(state, cells, pool)
    freedom = popcount(cells) - popcount(confined)
    for cell in members(cells):
        freedom += popcount(state.candidates[cell])
    if freedom == state.freedom[line]:
        return
    state.freedom[line], count = freedom, state.series_count[line]
    if count == TOO_MANY:
        _list_anew(state, line, pool, confined)
        return
    state.series_count[line] = 0
    for index in range(count):
        series = state.series[line, index]
        if not series & ~pool and not confined & ~series:
            _keep_if_it_fits(state, line, cells, series)


@subroutine
def series_left(state: Struct, line: int) -> int:
    """Bring the line's list up to date, and count it."""
    if not state.is_fresh[line]:
        state.is_fresh[line] = True
        _refresh(state, line)
    return int(state.series_count[line])


@subroutine
def go_stale(state: Struct) -> None:
    for line in range(state.line_count):
        state.is_fresh[line] = False


@subroutine
def enter(state: Struct, cell: int, number: int) -> None:
    """Take a newly placed number out of the needs and series of its lines."""
    for line in range(state.line_count):
        if not has(state.line_cells[line], cell):
            continue
        state.needs[line] -= state.values[number]
        if state.series_count[line] != TOO_MANY:
            kept = 0
            for index in range(state.series_count[line]):
                series = state.series[line, index]
                state.series[line, kept] = series ^ number_set(state, number)
                kept += has(series, number)
            state.series_count[line] = kept
