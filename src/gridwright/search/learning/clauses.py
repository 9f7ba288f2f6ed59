"""The store of clauses. The first two literals of each are watched: it says nothing while neither is false."""

from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.search.learning.state import (
    GLUE,
    HEADER,
    IS_FALSE,
    IS_OPEN,
    IS_TRUE,
    LAST_USED,
    LENGTH,
    NONE,
    STATED,
    WATCH_ROOM,
)
from gridwright.search.learning.trail import assign

CLAUSE, WITNESS = 0, 1  # the two words of a watch
WATCHED = 2  # literals of each clause
FIRST_ROOM = 4  # watches
TIGHT, FAVOUR = 4, 10  # a clause of no more glue than this may be idle that many times as long


@inline
def watch(state: Struct, literal: int, clause: int, witness: int) -> None:
    if state.watch_ends[literal] < state.watch_limits[literal] or _make_room(state, literal):
        end = state.watch_ends[literal]
        state.watches[end, CLAUSE], state.watches[end, WITNESS], state.watch_ends[literal] = clause, witness, end + 1


@subroutine
def _make_room(state: Struct, literal: int) -> bool:
    """Move the literal's list to the end. If that is full the watch is dropped, until tidying puts it back."""
    start, target = state.watch_starts[literal], state.watches_end
    count = state.watch_ends[literal] - start
    limit = target + 2 * count + FIRST_ROOM
    if limit > WATCH_ROOM:
        state.needs_tidying = True
        return False
    for index in range(count):
        state.watches[target + index, CLAUSE] = state.watches[start + index, CLAUSE]
        state.watches[target + index, WITNESS] = state.watches[start + index, WITNESS]
    state.watch_starts[literal], state.watch_ends[literal] = target, target + count
    state.watch_limits[literal] = state.watches_end = limit
    return True


@subroutine
def keep_clause(state: Struct, length: int, glue: int, last_used: int) -> int:
    """Adopt the literals that were written after the store's end, and watch them. Returns where they start."""
    clause, store = state.store_end + HEADER, state.store
    store[clause + LENGTH], store[clause + GLUE], store[clause + LAST_USED] = length, glue, last_used
    watch(state, store[clause], clause, store[clause + 1])
    watch(state, store[clause + 1], clause, store[clause])
    state.store_end = clause + length
    return int(clause)


@inline
def follow_clauses(state: Struct, false: int) -> bool:
    """Look at the clauses that watch a literal which has become false. Returns False on a conflict."""
    store, watches, is_possible = state.store, state.watches, True
    kept, end = _satisfied_first(state, false), state.watch_ends[false]
    for index in range(kept, end):
        clause = watches[index, CLAUSE]
        witness = store[clause] ^ store[clause + 1] ^ false
        if state.values[witness] != IS_TRUE and is_possible:
            store[clause], store[clause + 1] = witness, false
            place = _place_not_false(state, clause)
            if place != NONE:
                store[clause + 1], store[place] = store[place], false
                watch(state, store[clause + 1], clause, witness)
                continue
            is_possible = _imply_first(state, clause)
        watches[kept, CLAUSE], watches[kept, WITNESS] = clause, witness
        kept += 1
    state.watch_ends[false] = kept
    return is_possible


@inline
def _satisfied_first(state: Struct, literal: int) -> int:
    """Sort its watches by whether the witness is true, without a branch. Returns where the others start."""
    watches, boundary = state.watches, state.watch_starts[literal]
    state.work_left -= state.watch_ends[literal] - boundary
    for index in range(boundary, state.watch_ends[literal]):
        clause, witness = watches[index, CLAUSE], watches[index, WITNESS]
        watches[index, CLAUSE], watches[index, WITNESS] = watches[boundary, CLAUSE], watches[boundary, WITNESS]
        watches[boundary, CLAUSE], watches[boundary, WITNESS] = clause, witness
        boundary += state.values[witness] == IS_TRUE
    return int(boundary)


@inline
def _place_not_false(state: Struct, clause: int) -> int:
    """Among the literals that are not watched."""
    state.work_left -= 4
    for place in range(clause + WATCHED, clause + state.store[clause + LENGTH]):
        if state.values[state.store[place]] != IS_FALSE:
            return place
    return NONE


@inline
def _imply_first(state: Struct, clause: int) -> bool:
    first, end = state.store[clause], clause + state.store[clause + LENGTH]
    if state.values[first] == IS_FALSE:
        state.conflict_start, state.conflict_end = clause, end
        return False
    assign(state, first, clause, end)
    return True


@subroutine
def tidy(state: Struct, patience: int) -> None:
    """At level 0, forget learnt clauses that have long been idle, and false literals, and watch the rest afresh.

    A clause is kept while its glue, times the conflicts since it was last used, is below the patience.
    """
    store, end, clause = state.store, state.store_end, state.first_clause + HEADER
    state.store_end, state.watches_end, state.needs_tidying = state.first_clause, 0, False
    for literal in range(2 * state.variable_count):
        state.watch_starts[literal] = state.watch_ends[literal] = state.watch_limits[literal] = 0
    state.work_left -= end
    while clause <= end:
        length, glue, last_used = store[clause + LENGTH], store[clause + GLUE], store[clause + LAST_USED]
        if glue == STATED or (state.conflicts - last_used) * glue < patience * (FAVOUR if glue <= TIGHT else 1):
            _keep_open_literals(state, clause, length, glue, last_used)
        clause += length + HEADER


@inline
def _keep_open_literals(state: Struct, clause: int, length: int, glue: int, last_used: int) -> None:
    target, count = state.store_end + HEADER, 0
    for place in range(clause, clause + length):
        literal = state.store[place]
        if state.values[literal] == IS_TRUE:
            return
        state.store[target + count] = literal
        count += state.values[literal] == IS_OPEN
    if count >= WATCHED:
        keep_clause(state, count, glue, last_used)
    elif count:
        assign(state, state.store[target], 0, 0)
    else:
        state.is_refuted = True
