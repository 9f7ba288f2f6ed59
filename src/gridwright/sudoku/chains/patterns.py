"""Locked candidates, pairs and X-wings in what a trace has left. Only a choice that it has narrowed can start one."""

from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.vectors import LANES, lanes_equal, popcounts
from gridwright.sudoku.chains.geometry import CELLS, HIDDEN_PAIR, SIDE, X_WING
from gridwright.sudoku.chains.position import options_in
from gridwright.sudoku.chains.sets import Set, has_any, nothing
from gridwright.sudoku.chains.state import CHOICE_VECTORS, NONE, trace_of, vectors
from gridwright.sudoku.chains.tracing import causes_in, rule_out

FEWEST_EMPTY_CELLS = 5  # in a house where a hidden pair is looked for


@inline
def _narrowed_to(state: Struct, vector: int, options: int) -> int:
    """Which of these LANES choices."""
    left = vectors(state.left)[vector]
    return int(lanes_equal(popcounts(left), options) & ~lanes_equal(left, vectors(state.full)[vector]))


@subroutine
def _keep(state: Struct, pattern: int) -> None:
    """Patterns are kept in order."""
    index = state.pattern_count
    while index and state.patterns[index - 1] > pattern:
        state.patterns[index] = state.patterns[index - 1]
        index -= 1
    state.patterns[index] = pattern
    state.pattern_count += 1


@subroutine
def _lost_from(state: Struct, choice: int, ignored: int) -> Set:
    lost = state.full[choice] & ~state.left[choice] & ~ignored
    return causes_in(state, trace_of(state, state.root), choice, lost)


@subroutine
def _eliminate(state: Struct, victims: Set, causes: Set) -> None:
    trace = trace_of(state, state.root)
    if has_any(victims & ~trace.false):
        rule_out(state, trace, victims & ~trace.false, causes)


@subroutine
def _use_locked_candidates(state: Struct) -> None:
    for vector in range(CELLS // LANES, CHOICE_VECTORS):
        for lane in members(_narrowed_to(state, vector, 2) | _narrowed_to(state, vector, 3)):
            choice = vector * LANES + lane
            crossing = state.crossing_at[choice, state.left[choice]]
            if crossing != NONE and state.left[state.crossings[crossing, 2]] & ~state.crossings[crossing, 3]:
                _keep(state, crossing)
    for index in range(state.pattern_count):
        crossing = state.crossings[state.patterns[index]]
        source, shared, cover, spared = crossing[0], crossing[1], crossing[2], crossing[3]
        _eliminate(state, options_in(state, cover, state.left[cover] & ~spared), _lost_from(state, source, shared))


@subroutine
def _victims_of_pair(state: Struct, pair: int) -> Set:
    base, kind, spared, victims = state.pairs[pair, 0], state.pairs[pair, 2], state.pairs[pair, 3], nothing()
    for position in members(state.left[base]):
        cover = state.choices_of[state.option_at[base, position], kind]
        victims |= options_in(state, cover, state.left[cover] & ~spared)
    return victims


@inline
def _find_mates(state: Struct, rule: int, choice: int) -> None:
    for index in range(state.mate_counts[rule, choice]):
        mate, pair = state.mates[rule, choice, index, 0], state.mates[rule, choice, index, 1]
        if state.left[mate] != state.left[choice] or (mate < choice and state.left[mate] != state.full[mate]):
            continue
        if rule == HIDDEN_PAIR and state.empty_cells[(choice - CELLS) // SIDE] < FEWEST_EMPTY_CELLS:
            continue
        if has_any(_victims_of_pair(state, pair)):
            _keep(state, pair)


@subroutine
def _use_pairs(state: Struct, rule: int) -> None:
    for vector in range(CHOICE_VECTORS):
        for lane in members(_narrowed_to(state, vector, 2)):
            _find_mates(state, rule, vector * LANES + lane)
    for index in range(state.pattern_count):
        pair = state.patterns[index]
        causes = _lost_from(state, state.pairs[pair, 0], 0) | _lost_from(state, state.pairs[pair, 1], 0)
        _eliminate(state, _victims_of_pair(state, pair), causes)


def find_patterns(state: Struct) -> int:
    """Queue the eliminations of every instance of the first pattern that has any."""
    state.pattern_count = 0
    _use_locked_candidates(state)
    for rule in range(X_WING + 1):
        if not state.pattern_count:
            _use_pairs(state, rule)
    return 0
