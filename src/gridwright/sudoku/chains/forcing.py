"""Steps from traces: an assumption that ends in a clash, or a node that follows from every one of several cases."""

from gridwright.kernels.bits import lowest
from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.shared import call
from gridwright.kernels.vectors import LANES, lanes_at_most, lanes_equal, minimum
from gridwright.logic.technique import CELL_SPLIT, DOUBLE, GROUP_SPLIT, REFUTATION, SPLITS
from gridwright.sudoku.chains.families import PATTERNS
from gridwright.sudoku.chains.geometry import CELL, CELLS, KINDS
from gridwright.sudoku.chains.position import option_count
from gridwright.sudoku.chains.sets import Set, nothing, only, size
from gridwright.sudoku.chains.state import (
    CHOOSE,
    MAX_CANDIDATES,
    MAX_NODES,
    NONE,
    PLAN,
    SEARCH,
    SURVEY,
    TRACE,
    trace_of,
    vectors,
)
from gridwright.sudoku.chains.steps import NO_STEP, forget_steps, mixed, order_steps
from gridwright.sudoku.chains.tracing import ancestry

# A rank's digits are the complexity, the form, the first case's candidate, a detail, and the conclusion's turn.
# The detail is the kind of a split's choice, or for a refutation whether it starts from a false node.
FORMS = 8
_TURNS = 2 * MAX_NODES
_DETAILS = KINDS * _TURNS
_STARTS = MAX_CANDIDATES * _DETAILS
_LARGEST_LIMIT = (1 << 16) - 1


@inline
def _origin(form: int, candidate: int, detail: int) -> int:
    return form * _STARTS + candidate * _DETAILS + detail * _TURNS


@subroutine
def _inner_complexity(state: Struct, trace: Struct, branch: Set) -> int:
    """That of the branch's inner steps, less those that this step has met already."""
    total = 0
    for victim in members(branch & trace.nested):
        inference, is_new = trace.inference_of[victim], True
        signature = state.met[state.met_count] = trace.signatures[inference]
        for index in range(state.met_count):
            is_new &= state.met[index] != signature
        total += is_new * trace.complexities[inference]
        state.met_count += is_new
    return total


@inline
def _offer(state: Struct, conclusion: int, complexity: int, discovery: int) -> None:
    rank = complexity * FORMS * _STARTS + discovery
    if rank < state.ranks[conclusion]:
        state.ranks[conclusion], state.complexities[conclusion] = rank, complexity
        state.limits[conclusion] = min(complexity, _LARGEST_LIMIT)


@subroutine
def _refute(state: Struct, root: int) -> None:
    trace, state.met_count = trace_of(state, root), 0
    if trace.clash != NONE:
        causes, opposite = trace.ancestries[trace.clash_inference], ancestry(trace, trace.clash >> 1)
        complexity = size(causes) + 1 + size(opposite) + _inner_complexity(state, trace, causes | opposite)
        _offer(state, root ^ 1, complexity, _origin(REFUTATION, root >> 1, ~root & 1))


@subroutine
def _set_out_cases(state: Struct, form: int, candidate: int, kind: int) -> None:
    state.cases[0], state.cases[1], count = 2 * candidate + 1, 2 * candidate, 0
    choice = state.choices_of[candidate, kind]
    for position in members(0 if form == DOUBLE else state.full[choice]):
        state.cases[count] = 2 * state.option_at[choice, position] + 1
        count += 1
    state.case_count = max(count, 2)


@inline
def _offer_common_node(state: Struct, node: int, origin: int) -> None:
    complexity = state.met_count = 0
    for case in range(state.case_count):
        trace = trace_of(state, state.cases[case])
        complexity += trace.sizes[node]
        if state.rules & PATTERNS:
            complexity += _inner_complexity(state, trace, ancestry(trace, node >> 1))
    turn = (~node & 1) * MAX_NODES + trace_of(state, state.cases[0]).turns[node >> 1]
    _offer(state, node, complexity, origin + turn)


@subroutine
def _split(state: Struct, form: int, candidate: int, kind: int) -> None:
    _set_out_cases(state, form, candidate, kind)
    for vector in range((2 * state.count + LANES - 1) // LANES):
        total = least = vectors(trace_of(state, state.cases[0]).sizes)[vector]
        for case in range(1, state.case_count):
            sizes = vectors(trace_of(state, state.cases[case]).sizes)[vector]
            total, least = total + sizes, minimum(least, sizes)
        for lane in members(lanes_at_most(total, vectors(state.limits)[vector]) & ~lanes_equal(least, 0)):
            _offer_common_node(state, vector * LANES + lane, _origin(form, candidate, kind))


def choose(state: Struct) -> int:
    """Find the steps of the plan, whose roots have been traced. Returns the best one's conclusion, or NONE."""
    forget_steps(state)
    for candidate in members(state.refuted):
        _refute(state, 2 * candidate + 1)
    for candidate in members(state.denied):
        _refute(state, 2 * candidate)
        if state.rules & SPLITS and option_count(state, state.choices_of[candidate, CELL]) > 2:
            _split(state, DOUBLE, candidate, CELL)
    for index in range(state.split_count):
        choice = state.splits[index]
        first, kind = state.option_at[choice, lowest(state.full[choice])], choice // CELLS
        _split(state, CELL_SPLIT if kind == CELL else GROUP_SPLIT, first, kind)
    best, rank = NONE, NO_STEP
    for node in range(2 * state.count):
        if state.ranks[node] < rank:
            best, rank = node, state.ranks[node]
    return best


def search(state: Struct) -> int:
    """A whole search in one go. Returns what `choose` does."""
    if state.rules & PATTERNS:
        for candidate in range(state.count):
            state.roots[candidate] = 2 * candidate + 1
        state.root_count = state.count
        call(state.parts[TRACE], state)
    else:
        call(state.parts[SURVEY], state)
    if not call(state.parts[PLAN], state) and not state.rules & PATTERNS:
        return NONE
    call(state.parts[TRACE], state)
    return int(call(state.parts[CHOOSE], state))


@subroutine
def _describe_branch(state: Struct, conclusion: int, trace: Struct, branch: Set, last: int) -> None:
    nodes = 0
    for candidate in members(branch):
        is_true = trace.sizes[2 * candidate + 1] != 0
        nodes += mixed(0, 2 * state.name_of[candidate] + is_true)
        choice = trace.choices[trace.inference_of[candidate]]
        if choice != NONE:
            state.supports[conclusion] |= only(choice)
    state.signatures[conclusion] += mixed(nodes, 2 * state.name_of[last >> 1] + (last & 1))


@subroutine
def _describe(state: Struct, node: int) -> None:
    """Work out the support and the signature of the best step with this conclusion."""
    rank = state.ranks[node]
    form, candidate, detail = rank // _STARTS % FORMS, rank % _STARTS // _DETAILS, rank % _DETAILS // _TURNS
    state.supports[node], state.signatures[node] = nothing(), 0
    if form == REFUTATION:
        trace = trace_of(state, node ^ 1)
        _describe_branch(state, node, trace, trace.ancestries[trace.clash_inference], trace.clash)
        _describe_branch(state, node, trace, ancestry(trace, trace.clash >> 1), trace.clash ^ 1)
        if trace.clash & 1:
            state.supports[node] |= only(trace.choices[trace.clash_inference])
        return
    _set_out_cases(state, form, candidate, detail)
    if form != DOUBLE:
        state.supports[node] = only(state.choices_of[candidate, detail])
    for case in range(state.case_count):
        trace = trace_of(state, state.cases[case])
        _describe_branch(state, node, trace, ancestry(trace, node >> 1), node)


def list_forcing(state: Struct) -> int:
    """Every step, for an outer chain."""
    state.step_count = 0
    if call(state.parts[SEARCH], state) != NONE:
        order_steps(state)
    for index in range(state.step_count):
        _describe(state, state.conclusions[index])
    return 0
