"""A trace is everything that follows from one assumption, its root, up to the first clash."""

from gridwright.kernels.bits import lowest, without_lowest
from gridwright.kernels.jit import Struct, inline, subroutine
from gridwright.kernels.members import members
from gridwright.kernels.shared import call
from gridwright.kernels.vectors import LANES
from gridwright.logic.technique import DYNAMIC
from gridwright.sudoku.chains.families import INNER_COUNT_OF, PATTERNS
from gridwright.sudoku.chains.geometry import CELL, KINDS
from gridwright.sudoku.chains.position import first_kind, list_rivals, option_count
from gridwright.sudoku.chains.sets import Set, nothing, only, size
from gridwright.sudoku.chains.state import CHOICE_VECTORS, FIND_PATTERNS, NEST, NONE, trace_of, vectors


@inline
def ancestry(trace: Struct, candidate: int) -> Set:
    """The candidates of the branch that ends in this one."""
    return trace.ancestries[trace.inference_of[candidate]] | only(candidate)


@inline
def causes_in(state: Struct, trace: Struct, choice: int, lost: int) -> Set:
    """The ancestry of these options of the choice."""
    causes = nothing()
    for position in members(lost):
        causes |= ancestry(trace, state.option_at[choice, position])
    return causes


@inline
def _infer(trace: Struct, causes: Set, choice: int) -> int:
    inference = trace.inference_count
    trace.ancestries[inference], trace.choices[inference], trace.inference_count = causes, choice, inference + 1
    return int(inference)


@inline
def _falsify(trace: Struct, candidate: int, inference: int, nodes: int, turn: int) -> None:
    trace.sizes[2 * candidate], trace.inference_of[candidate], trace.turns[candidate] = nodes, inference, turn
    trace.false |= only(candidate)


@subroutine
def rule_out(state: Struct, trace: Struct, victims: Set, causes: Set) -> int:
    """Queue what a pattern or an inner step eliminates, none of which is known yet. Returns the inference."""
    inference = _infer(trace, causes, NONE)
    for victim in members(victims):
        state.queue[state.length] = victim
        _falsify(trace, victim, inference, size(causes) + 1, state.length)
        state.length += 1
    return inference


@inline
def _verify(trace: Struct, candidate: int, causes: Set, choice: int) -> None:
    inference = _infer(trace, causes | only(candidate), choice)
    trace.inference_of[candidate] = trace.turns[candidate] = inference
    trace.sizes[2 * candidate + 1] = size(causes) + 1


@inline
def _rule_out_rivals(state: Struct, trace: Struct, true: int, length: int) -> int:
    """Returns the queue's new length."""
    end, inference, nodes = length, trace.inference_of[true], trace.sizes[2 * true + 1] + 1
    skipped = 0 if first_kind(state) == CELL else option_count(state, state.choices_of[true, CELL]) - 1
    for index in range(skipped, state.rival_counts[true]):
        rival = state.queue[end] = state.rivals[true, index]
        end += trace.sizes[2 * rival] == 0
    for turn in range(length, end):
        rival = state.queue[turn]
        if trace.sizes[2 * rival + 1]:
            trace.clash, trace.clash_inference = 2 * rival, inference
            break
        _falsify(trace, rival, inference, nodes, turn)
    return end


@inline
def _take_last_options(state: Struct, trace: Struct, false: int) -> int:
    """List in `state.fresh` the candidates that become true, and return how many."""
    found = 0
    for kind in range(first_kind(state), KINDS):
        choice = state.choices_of[false, kind]
        left = state.left[choice] ^ state.bits_of[false, kind]
        if state.rules & DYNAMIC:
            state.left[choice] = left
        if without_lowest(left):
            continue
        true = state.option_at[choice, lowest(left)]
        if trace.sizes[2 * true + 1]:
            continue
        causes = causes_in(state, trace, choice, state.full[choice] ^ left)
        if trace.sizes[2 * true]:
            trace.clash, trace.clash_inference = 2 * true + 1, _infer(trace, causes, choice)
            break
        _verify(trace, true, causes, choice)
        state.fresh[found] = true
        found += 1
    return found


@inline
def _propagate(state: Struct, trace: Struct, head: int, fresh: int) -> None:
    """True nodes are followed at once, and false ones in turn. `fresh` true ones are waiting."""
    length = state.length
    while trace.clash == NONE:
        for index in range(fresh):
            length = _rule_out_rivals(state, trace, state.fresh[index], length)
            if trace.clash != NONE:
                return
        if head == length:
            break
        fresh = _take_last_options(state, trace, state.queue[head])
        head += 1
    state.length = length


@inline
def _start(state: Struct, trace: Struct, root: int) -> None:
    sizes = vectors(trace.sizes)
    for index in range(2 * state.count // LANES + (2 * state.count % LANES > 0)):
        sizes[index] &= 0
    for index in range(CHOICE_VECTORS):
        vectors(state.left)[index] = vectors(state.full)[index]
    trace.clash, trace.inference_count, state.root, state.length = NONE, 0, root, 0
    trace.false = trace.nested = nothing()
    if root & 1:
        _verify(trace, root >> 1, nothing(), NONE)
        state.fresh[0] = root >> 1
    else:
        rule_out(state, trace, only(root >> 1), nothing())


def trace_roots(state: Struct) -> int:
    """Patterns and inner steps are tried only when nothing else follows."""
    list_rivals(state)
    for index in range(state.root_count):
        root = state.roots[index]
        trace, head, fresh = trace_of(state, root), 0, root & 1
        _start(state, trace, root)
        while fresh or head < state.length:
            _propagate(state, trace, head, fresh)
            head, fresh = state.length, 0
            if trace.clash != NONE or not state.rules & PATTERNS:
                break
            call(state.parts[FIND_PATTERNS], state)
            if head == state.length and INNER_COUNT_OF[state.family]:
                call(state.parts[NEST], state)
    return 0
