"""Most assumptions lead nowhere. A survey follows them all at once, one in each bit, and a plan picks those to trace.

Only true assumptions are surveyed: a false one gives no more than any of its rivals does when true.
"""

from gridwright.kernels.bits import lowest
from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.kernels.members import members
from gridwright.logic.technique import DYNAMIC, SPLITS
from gridwright.sudoku.chains.families import LEVEL_3, LEVEL_5, PATTERNS
from gridwright.sudoku.chains.geometry import CELL, CELLS, KINDS
from gridwright.sudoku.chains.position import first_kind, option_count
from gridwright.sudoku.chains.sets import Set, has_any, nothing, only
from gridwright.sudoku.chains.state import NONE, trace_of


@inline
def _apply_choice(state: Struct, choice: int, dynamic: int) -> tuple[Set, Set]:
    """Returns the assumptions that have learnt something, and those that have met a clash."""
    options = state.full[choice]
    one_true = two_true = one_left = two_left = changed = clashed = nothing()
    for position in members(options):
        option = state.option_at[choice, position]
        true, left = state.holds[option], ~state.fails[option]
        one_true, two_true = one_true | true, two_true | one_true & true
        one_left, two_left = one_left | left, two_left | one_left & left
    forced = ~two_left if dynamic or option_count(state, choice) == 2 else nothing()
    for position in members(options):
        option = state.option_at[choice, position]
        was_true, was_false = state.holds[option], state.fails[option]
        true = state.holds[option] = was_true | forced & ~(was_false & one_left)
        false = state.fails[option] = was_false | two_true | one_true & ~was_true
        changed, clashed = changed | true ^ was_true | false ^ was_false, clashed | true & false
    return changed, clashed


def survey(state: Struct) -> int:
    """For families without patterns. A dynamic one leaves an assumption alone once it is refuted."""
    for candidate in range(state.count):
        state.holds[candidate], state.fails[candidate] = only(candidate), nothing()
    dynamic, first_choice = state.rules & DYNAMIC, 0 if first_kind(state) == CELL else CELLS
    refuted, changed = nothing(), ~nothing()
    while has_any(changed & ~refuted if dynamic else changed):
        changed = nothing()
        for index in range(state.open_count):
            if state.open[index] >= first_choice:
                learnt, clashed = _apply_choice(state, state.open[index], dynamic)
                changed, refuted = changed | learnt, refuted | clashed
    state.refuted = refuted
    return 0


@subroutine
def _read_survey(state: Struct) -> None:
    """Static chains can be read backwards, so what rules a candidate out is what that candidate rules out."""
    dynamic = state.rules & DYNAMIC
    for candidate in range(state.count):
        state.ruled_out[candidate] = nothing() if dynamic else state.fails[candidate]
    for candidate in range(state.count if dynamic else 0):
        member = only(candidate)
        for assumed in members(state.fails[candidate] & ~state.refuted):
            state.ruled_out[assumed] |= member


@subroutine
def _read_traces(state: Struct) -> None:
    state.refuted = nothing()
    for candidate in range(state.count):
        trace = trace_of(state, 2 * candidate + 1)
        state.ruled_out[candidate] = trace.false
        if trace.clash != NONE:
            state.refuted |= only(candidate)


@subroutine
def _may_split(state: Struct, choice: int) -> bool:
    """Static chains start only from cells with three candidates or more, and a house from its first place."""
    first_cell = state.choices_of[state.option_at[choice, lowest(state.full[choice])], CELL]
    return bool(state.rules & SPLITS and (state.rules & DYNAMIC or option_count(state, first_cell) > 2))


@subroutine
def _plan_splits(state: Struct) -> Set:
    """Returns their options."""
    cases, state.split_count = nothing(), 0
    for index in range(state.open_count):
        choice, common = state.open[index], ~nothing()
        for position in members(state.full[choice]):
            common &= state.ruled_out[state.option_at[choice, position]]
        state.common[choice] = common
        if has_any(common & ~state.options[choice]) and _may_split(state, choice):
            state.splits[state.split_count] = choice
            state.split_count += 1
            cases |= state.options[choice]
    return cases


@subroutine
def _is_worth_denying(state: Struct, candidate: int) -> bool:
    """Whether assuming it false may end in a clash, or agree on anything with assuming it true."""
    if state.family in (LEVEL_3, LEVEL_5):  # their inner families can find less where there are fewer candidates
        return True
    common, has_partner = ~only(candidate), False
    for kind in range(first_kind(state), KINDS):
        common &= state.common[state.choices_of[candidate, kind]]
        has_partner |= option_count(state, state.choices_of[candidate, kind]) == 2
    return has_any(common) and (has_partner or state.rules & PATTERNS != 0)


@subroutine
def _want(state: Struct, candidates: Set, truth: int) -> None:
    for candidate in members(candidates):
        state.roots[state.root_count] = 2 * candidate + truth
        state.root_count += 1


def plan(state: Struct) -> int:
    """List the splits that may give a step, and the roots still to trace. With patterns, every true one is traced."""
    if state.rules & PATTERNS:
        _read_traces(state)
    else:
        _read_survey(state)
    for candidate in members(state.refuted):
        state.ruled_out[candidate] = ~nothing()
    cases, state.denied = _plan_splits(state), nothing()
    for candidate in range(state.count if state.rules & DYNAMIC else 0):
        if _is_worth_denying(state, candidate):
            state.denied |= only(candidate)
    state.root_count = 0
    if not state.rules & PATTERNS:
        _want(state, cases | state.refuted | state.denied, 1)
    _want(state, state.denied, 0)
    return int(state.root_count)
