"""What follows from the series of one line, or of two. `state.size` is the longest list that may be looked at."""

from gridwright.kernels.bits import Bits, lowest, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.notes import BROKEN, eliminate, eliminate_number, involve, note, place
from gridwright.logic.compiled.position import cell_set, is_single, numbers_in, seeing_all
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.sum_fields import MAX_LINES
from gridwright.logic.sums.lists import blanks, series_left, share_out
from gridwright.logic.sums.notes import STRUCK, has_outcome, lines_to_search, look_at, name_line, report_line
from gridwright.logic.technique import OTHER_FORM


def last_blank(state: Struct) -> bool:
    for line in lines_to_search(state):
        cells = blanks(state, line)
        if is_single(cells):
            look_at(state, line)
            for number in members(state.candidates[lowest(cells)]):
                if state.values[number] == state.needs[line]:
                    place(state, lowest(cells), number)
            if not has_outcome(state):
                involve(state, BROKEN, NONE)
            if report_line(state, line, 1):
                return True
    return False


@subroutine
def _is_short(state: Struct, line: int) -> bool:
    return bool(blanks(state, line)) and series_left(state, line) <= state.size


@subroutine
def _begin_tally(state: Struct, subject: int) -> None:
    look_at(state, subject)
    state.in_some &= 0
    state.in_every = ~state.in_some


@subroutine
def _tally(state: Struct, line: int, index: int, stands: int) -> None:
    if stands:
        state.in_some |= state.series[line, index]
        state.in_every &= state.series[line, index]
    else:
        note(state, STRUCK, line, index, NONE)


@subroutine
def _lock_in(state: Struct, cells: Bits) -> None:
    """A number in every series cannot go in any cell that sees all its places in the line."""
    for number in members(state.in_every):
        if state.places[number] & ~cells:
            eliminate_number(state, seeing_all(state, state.places[number] & cells) & ~cells, number)


@subroutine
def _conclude(state: Struct, cells: Bits) -> None:
    if state.in_some:
        eliminate(state, cells, ~state.in_some)
        _lock_in(state, cells)
    else:
        involve(state, BROKEN, NONE)


def few_series(state: Struct) -> bool:
    """A number in every series of a line is locked into it, and a number in none is out."""
    for line in lines_to_search(state):
        if _is_short(state, line):
            _begin_tally(state, line)
            for index in range(state.series_count[line]):
                _tally(state, line, index, True)
            _conclude(state, blanks(state, line))
            if report_line(state, line, state.series_count[line]):
                return True
    return False


@subroutine
def _keep_supported(state: Struct, cells: Bits) -> None:
    for cell in members(cells):
        if is_single(state.supported[cell]):
            place(state, cell, lowest(state.supported[cell]))
            state.in_every &= ~state.supported[cell]
        else:
            eliminate(state, cell_set(state, cell), ~state.supported[cell])
    _lock_in(state, cells)


def fitting(state: Struct) -> bool:
    """A cell keeps only the numbers that it can get when a series is shared out among the line's cells."""
    for line in lines_to_search(state):
        if not _is_short(state, line):
            continue
        cells = blanks(state, line)
        _begin_tally(state, line)
        for cell in members(cells):
            state.supported[cell] &= 0
        for index in range(state.series_count[line]):
            _tally(state, line, index, True)
            share_out(state, cells, state.series[line, index])
            for cell in members(cells):
                state.supported[cell] |= state.narrowed[cell]
        if state.in_some:
            _keep_supported(state, cells)
        else:
            involve(state, BROKEN, NONE)
        if report_line(state, line, state.series_count[line]):
            return True
    return False


@subroutine
def _has_partner(state: Struct, series: Bits, other: int, shared_cells: int, shareable: Bits) -> bool:
    for index in range(state.series_count[other]):
        common = series & state.series[other, index]
        if popcount(common) == shared_cells and not common & ~shareable:
            return True
    return False


@subroutine
def _clash_with(state: Struct, line: int, other: int) -> bool:
    cells = blanks(state, line)
    shared = cells & state.line_cells[other]
    shared_cells, shareable = popcount(shared), numbers_in(state, shared)
    _begin_tally(state, line + other * MAX_LINES)
    for index in range(state.series_count[line]):
        _tally(state, line, index, _has_partner(state, state.series[line, index], other, shared_cells, shareable))
    if not has_outcome(state):
        return False
    struck = state.note_count
    _conclude(state, cells)
    if state.options & OTHER_FORM and state.note_count == struck:
        return False
    name_line(state, other)
    return report_line(state, line, state.series_count[line] + state.series_count[other])


def clash(state: Struct) -> bool:
    """Two lines whose cells all differ have in common exactly the numbers of the cells that they share.

    The other form is for ladders that do not remember struck series, and so wants a candidate to go.
    """
    for line in lines_to_search(state):
        if not _is_short(state, line):
            continue
        differing = seeing_all(state, blanks(state, line)) | blanks(state, line)
        for other in range(state.line_count):
            comparable = other != line and not blanks(state, other) & ~differing
            if comparable and _is_short(state, other) and _clash_with(state, line, other):
                return True
    return False
