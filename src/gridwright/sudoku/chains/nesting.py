"""Inner steps: those of a simpler family, in the position that a trace has left.

Positions recur from root to root and from step to step, so their steps are cached, as one record for each victim.
The records form a ring, in which the oldest are overwritten.
"""

from gridwright.kernels.bits import without_lowest
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.shared import call
from gridwright.sudoku.chains.families import ALTERNATING, INNER_COUNT_OF, INNER_OF, PATTERNS, RULES_OF
from gridwright.sudoku.chains.geometry import CELLS, HOUSES, SIDE
from gridwright.sudoku.chains.sets import contains, has_any, nothing, only
from gridwright.sudoku.chains.state import LIST_ALTERNATING, LIST_FORCING, LISTINGS, LOAD, RECORDS, state_at, trace_of
from gridwright.sudoku.chains.steps import mixed
from gridwright.sudoku.chains.tracing import causes_in, rule_out


@subroutine
def _hand_over(state: Struct, inner: Struct) -> int:
    """Give the inner state the unsolved cells, and return a hash of them."""
    hashed = 0
    for cell in range(CELLS):
        inner.full[cell] = state.left[cell] if without_lowest(state.left[cell]) else 0
    for cell in range(CELLS):
        hashed += mixed(cell << SIDE, inner.full[cell])
    return hashed


@subroutine
def _record_steps(state: Struct, inner: Struct) -> None:
    for index in range(inner.step_count):
        node = inner.conclusions[index]
        for victim in members(inner.victims[index]):
            record = state.record_count % RECORDS
            state.record_victims[record], state.record_supports[record] = inner.name_of[victim], inner.supports[node]
            state.record_complexities[record] = inner.complexities[node]
            state.record_signatures[record] = inner.signatures[node]
            state.record_count += 1


@subroutine
def _listing(state: Struct, inner: Struct, position: int, family: int) -> int:
    """Where the cache has the family's steps. They are found now, if need be."""
    key = mixed(position, family)
    for house in range(HOUSES if RULES_OF[family] & PATTERNS else 0):
        inner.empty_cells[house] = state.empty_cells[house]
        key = mixed(key, state.empty_cells[house])
    listing = (key >> 32) % LISTINGS
    if state.listing_keys[listing] != key or state.record_count - state.listing_starts[listing] > RECORDS:
        inner.family, inner.rules = family, RULES_OF[family]
        if inner.loaded != position:
            call(inner.parts[LOAD], inner)
            inner.loaded = position
        call(inner.parts[LIST_ALTERNATING if family == ALTERNATING else LIST_FORCING], inner)
        state.listing_keys[listing], state.listing_starts[listing] = key, state.record_count
        _record_steps(state, inner)
        state.listing_ends[listing] = state.record_count
    return listing


@subroutine
def _use_record(state: Struct, record: int) -> None:
    """Its causes are what the trace has taken from the choices that it rests on."""
    trace, victim, causes = trace_of(state, state.root), state.id_of[state.record_victims[record]], nothing()
    for choice in members(state.record_supports[record]):
        causes |= causes_in(state, trace, choice, state.full[choice] ^ state.left[choice])
    if has_any(causes) and not contains(trace.false, victim):
        inference = rule_out(state, trace, only(victim), causes)
        trace.complexities[inference] = state.record_complexities[record]
        trace.signatures[inference] = state.record_signatures[record]
        trace.nested |= only(victim)


def nest(state: Struct) -> int:
    """Queue the eliminations of the first inner family that owes any to the running trace."""
    inner, length = state_at(state.inner), state.length
    position = _hand_over(state, inner)
    for index in range(INNER_COUNT_OF[state.family]):
        if state.length == length:
            listing = _listing(state, inner, position, INNER_OF[state.family][index])
            for record in range(state.listing_starts[listing], state.listing_ends[listing]):
                _use_record(state, record % RECORDS)
    return 0
