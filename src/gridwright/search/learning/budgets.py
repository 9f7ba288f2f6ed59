"""Pruning by a budget, and saying why. A term is worth least with its true items and its lightest open ones."""

from gridwright.kernels.jit import Struct
from gridwright.kernels.light import inline, subroutine
from gridwright.search.learning.state import IS_FALSE, IS_OPEN, IS_TRUE, NONE
from gridwright.search.learning.trail import assign

TOO_MANY, TOO_FEW = -2, -3  # in place of a term's last picked item: its true items, or those that are not false


@inline
def _terms(state: Struct, budget: int) -> range:
    return range(state.first_term[budget], state.first_term[budget + 1])


@inline
def _items(state: Struct, term: int) -> range:
    return range(state.first_item[term], state.first_item[term + 1])


@subroutine
def _pick_lightest(state: Struct, term: int) -> int:
    """Returns the term's least worth, and notes its last open item that this takes and the first that it leaves."""
    wanted, worth, last, following = state.picks[term], 0, NONE, NONE
    for item in _items(state, term):
        is_true = state.values[state.items[item]] == IS_TRUE
        wanted, worth = wanted - is_true, worth + is_true * state.weights[item]
    for item in _items(state, term):
        if state.values[state.items[item]] == IS_OPEN:
            if wanted <= 0:
                following = item
                break
            wanted, worth, last = wanted - 1, worth + state.weights[item], item
    state.last_picked[term] = TOO_MANY if wanted < 0 else TOO_FEW if wanted else last
    state.first_unpicked[term] = following
    state.work_left -= len(_items(state, term)) // 2 + 4
    return worth


@subroutine
def _slack(state: Struct, budget: int) -> tuple[int, int]:
    """What is left when each term is worth least, and a term that cannot have its number of picks, or NONE."""
    slack = state.limits[budget]
    for term in _terms(state, budget):
        slack -= _pick_lightest(state, term)
        if state.last_picked[term] < NONE:
            return -1, term
    return slack, NONE


@inline
def follow_budget(state: Struct, budget: int) -> bool:
    """Returns False on a conflict."""
    slack, _ = _slack(state, budget)
    if slack < 0:
        state.conflict_start, state.conflict_end = state.scratch, _write_cause(state, budget, NONE)
        return False
    for term in _terms(state, budget):
        last, following = state.last_picked[term], state.first_unpicked[term]
        for item in _items(state, term):
            literal, weight = state.items[item], state.weights[item]
            if state.values[literal] != IS_OPEN:
                continue
            if item <= last:
                if following == NONE or state.weights[following] - weight > slack:
                    assign(state, literal, ~budget, 0)
            elif last == NONE or weight - state.weights[last] > slack:
                assign(state, literal ^ 1, ~budget, 0)
    return True


@inline
def explain(state: Struct, budget: int, literal: int) -> int:
    """Write why the budget implied the literal, and return the end. It and all later ones must have been taken back."""
    state.values[literal], state.values[literal ^ 1] = IS_FALSE, IS_TRUE
    end = _write_cause(state, budget, literal >> 1)
    state.values[literal] = state.values[literal ^ 1] = IS_OPEN
    return end


@subroutine
def _write_cause(state: Struct, budget: int, implied: int) -> int:
    """Write false literals that break the budget into the scratch space, but for one variable. Returns their end.

    Those that matter are a term's true items above its last picked weight, and its false ones below.
    """
    slack, broken = _slack(state, budget)
    excess, end = -slack - 1, state.scratch
    for term in _terms(state, budget) if broken == NONE else range(broken, broken + 1):
        last = state.last_picked[term]
        for item in _items(state, term):
            literal = state.items[item]
            value = state.values[literal]
            if value == IS_OPEN or literal >> 1 == implied or not state.levels[literal >> 1]:
                continue
            if broken == NONE:
                cost = value * (state.weights[item] - state.weights[max(last, state.first_item[term])])
            else:
                cost = value if last == TOO_MANY else -value
            if cost > excess:
                state.store[end], end = literal ^ (value == IS_TRUE), end + 1
            else:
                excess -= max(cost, 0)
    return int(end)
