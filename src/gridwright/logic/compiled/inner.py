"""Patterns within a trace: other techniques, run on a second state that holds what the trace has left.

A pattern is kept in `state.pattern_causes` as its number of causes, its technique's rung, and then the causes.
"""

from gridwright.kernels.bits import Bits
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.shared import call, struct_at
from gridwright.logic.compiled.notes import BASE, COVER, END, PATTERN, REMOVED
from gridwright.logic.compiled.position import cell_set, number_set, remove
from gridwright.logic.compiled.runner import begin
from gridwright.logic.compiled.state import MAX_NODES, MAX_PATTERN_CAUSES
from gridwright.logic.technique import IN_BOXES


@subroutine
def _copy_what_is_left(state: Struct, inner: Struct, base: int, length: int) -> None:
    inner.empty = state.empty
    for cell in range(state.cell_count):
        inner.candidates[cell] = state.candidates[cell]
    for number in range(state.number_count):
        inner.places[number] = state.places[number]
    for index in range(base, base + length):
        node = state.order[index]
        if not node & 1:
            remove(inner, state.cell_of[node >> 1], state.number_of[node >> 1])


@subroutine
def _keep_pattern(state: Struct, rung: int, cells: Bits, numbers: Bits) -> bool:
    """Its causes are these candidates of these cells, which the trace has ruled out. False if there are none."""
    start = state.pattern_cause_count
    end = start + 2
    if end + MAX_NODES > MAX_PATTERN_CAUSES:
        return False
    for cell in members(cells):
        for number in members(state.candidates[cell] & numbers):
            state.pattern_causes[end] = 2 * state.id_at[cell, number]
            end += 1
    if end > start + 2:
        state.pattern_causes[start], state.pattern_causes[start + 1] = end - start - 2, rung
        state.pattern_cause_count = end
    return bool(end > start + 2)


@subroutine
def _read_findings(state: Struct, inner: Struct, rung: int, count: int) -> int:
    kept = count
    cells = bases = covers = state.empty & 0
    numbers = state.candidates[0] & 0
    for index in range(inner.kept_notes):
        role, cell, number, group = (
            inner.notes[index, 0],
            inner.notes[index, 1],
            inner.notes[index, 2],
            inner.notes[index, 3],
        )
        if role == REMOVED and count < MAX_NODES:
            state.queue[count], state.victims_pattern[count] = 2 * state.id_at[cell, number], state.pattern_cause_count
            count += 1
        elif role == PATTERN:
            cells, numbers = cells | cell_set(state, cell), numbers | number_set(state, number)
        elif role == BASE:
            bases |= state.cells_of[group]
        elif role == COVER:
            covers |= state.cells_of[group]
        elif role == END:
            # Numbers confined within their bases rest on the places lost; a naked subset, on its cells' other numbers.
            lost_places = bases & ~(covers if covers else cells)
            new = _keep_pattern(state, rung, lost_places if bases else cells, numbers if bases else ~numbers)
            kept = count = count if new else kept
            cells = bases = covers = state.empty & 0
            numbers &= 0
    return kept


@subroutine
def find_patterns(state: Struct, base: int, length: int) -> int:
    """List in `state.queue` the false nodes from the first technique that owes any to the trace. Returns how many."""
    inner = struct_at(state.inner, state)
    _copy_what_is_left(state, inner, base, length)
    count = 0
    for rung in range(inner.rung_count):
        begin(inner, rung)
        call(inner.addresses[rung], inner)
        count = _read_findings(state, inner, rung, count)
        if count and not inner.options & IN_BOXES:  # pointing and claiming count as one technique
            return count
    return 0
