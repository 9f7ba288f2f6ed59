"""A probe assumes one candidate, and follows it through singles and ties until something breaks.

Each deduction is a *link*, and *strikes* candidates from a trial position. The last link is the one that breaks: a
cell with no number, a number with no place, or a tie with no filling.
"""

from gridwright.kernels.bits import Bits, lowest, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.position import cell_set, full_groups, is_single, number_set
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.tie_fields import CAUSE, CELL, LINK_CELL, LINK_NUMBER, MAX_LINKS, NUMBER, REASON
from gridwright.logic.ties.options import ANY_CELL, ASSUMED, BY_TIE, LAST_NUMBER, LAST_PLACE, WHOLE_GROUPS
from gridwright.logic.ties.pruning import length_of, member
from gridwright.logic.ties.revision import THOROUGH, numbers_of, revise

SHORT_LEFTOVER, LONG_LEFTOVER = 3, 7  # empty cells
MOST_LINKS = MAX_LINKS // 2  # by ties; the rest is room for a placement in every cell


@subroutine
def _strike(state: Struct, cell: int, numbers: Bits) -> None:
    """On behalf of the link that is about to be added."""
    for number in members(state.trial[cell] & numbers):
        state.struck_by[cell, number] = state.link_count
        state.strikes[state.strike_count, CELL], state.strikes[state.strike_count, NUMBER] = cell, number
        state.strike_count += 1
        state.trial_places[number] &= ~cell_set(state, cell)
        state.changed |= cell_set(state, cell)
        state.changed_at[cell] = state.tick
    state.trial[cell] &= ~numbers


@subroutine
def _add_link(state: Struct, reason: int, cell: int, number: int, cause: int) -> bool:
    link = state.links[state.link_count]
    link[REASON], link[LINK_CELL], link[LINK_NUMBER], link[CAUSE] = reason, cell, number, cause
    state.link_count += 1
    state.first_strike[state.link_count] = state.strike_count
    state.tick += 1
    return True


@subroutine
def _settle(state: Struct, reason: int, cell: int, number: int, group: int) -> None:
    state.trial_empty &= ~cell_set(state, cell)
    _strike(state, cell, ~number_set(state, number))
    for peer in members(state.peers[cell] & state.trial_places[number]):
        _strike(state, peer, number_set(state, number))
    _add_link(state, reason, cell, number, group)


@subroutine
def _breaks_a_cell(state: Struct, changed: Bits) -> bool:
    for cell in members(changed):
        if not state.trial[cell]:
            return _add_link(state, LAST_NUMBER, cell, NONE, NONE)
    return False


@subroutine
def _breaks_a_group(state: Struct, changed: Bits) -> bool:
    """Or one of its cells."""
    if _breaks_a_cell(state, changed):
        return True
    for group in full_groups(state):
        missing = state.every_number
        if state.cells_of[group] & changed:
            for cell in members(state.cells_of[group]):
                missing &= ~state.trial[cell]
            if missing:
                return _add_link(state, LAST_PLACE, NONE, lowest(missing), group)
    return False


@subroutine
def _settle_last_numbers(state: Struct, changed: Bits) -> None:
    for cell in members(changed & state.trial_empty):
        if is_single(state.trial[cell]):
            _settle(state, LAST_NUMBER, cell, lowest(state.trial[cell]), NONE)


@subroutine
def _settle_last_places(state: Struct, changed: Bits) -> None:
    for group in full_groups(state):
        cells = state.cells_of[group] & state.trial_empty
        once = twice = state.every_number & 0
        for cell in members(cells if state.cells_of[group] & changed else cells & 0):
            once, twice = once | state.trial[cell], twice | once & state.trial[cell]
        for number in members(once & ~twice):
            if cells & state.trial_places[number]:
                _settle(state, LAST_PLACE, lowest(cells & state.trial_places[number]), number, group)


@subroutine
def _breaks_tie(state: Struct, tie: int) -> bool:
    """If it does not, the tie strikes what it can, which may break a cell outside it."""
    is_stale, strikes = False, state.strike_count
    for index in range(length_of(state, tie)):
        state.offered[index] = state.trial[member(state, tie, index)]
        is_stale |= state.changed_at[member(state, tie, index)] > state.revised_at[tie]
    if not is_stale or state.link_count >= MOST_LINKS:
        return False
    if not revise(state, tie, THOROUGH):
        return _add_link(state, BY_TIE, NONE, NONE, tie)
    for index in range(length_of(state, tie)):
        _strike(state, member(state, tie, index), ~state.usable[index])
    for index in range(state.victim_count if state.options & ANY_CELL else 0):
        number = state.victim_numbers[index]
        for cell in members(state.victim_cells[index] & state.trial_places[number] & state.trial_empty):
            _strike(state, cell, number_set(state, number))
    state.revised_at[tie] = state.tick
    if state.strike_count == strikes:
        state.tick += 1
        return False
    _add_link(state, BY_TIE, NONE, NONE, tie)
    return state.victim_count > 0 and _breaks_a_cell(state, state.changed)


@subroutine
def _breaks_a_tie(state: Struct, changed: Bits) -> bool:
    for tie in range(state.first_leftover if state.options & WHOLE_GROUPS else state.first_whole):
        if state.tie_cells[tie] & changed and _breaks_tie(state, tie):
            return True
    longest = LONG_LEFTOVER if state.options & ANY_CELL else SHORT_LEFTOVER
    for tie in range(state.first_leftover, state.tie_count):
        cells = state.tie_cells[tie]
        if cells & changed and popcount(cells & state.empty) <= longest and _breaks_tie(state, tie):
            return True
    return False


@subroutine
def probe(state: Struct, cell: int, number: int, rounds: int) -> bool:
    """Whether the candidate breaks something within so many rounds. Each round looks at what the last one changed."""
    for each in range(state.cell_count):
        state.trial[each] = numbers_of(state, each)
    for each in range(state.number_count):
        state.trial_places[each] = state.places[each]
    state.trial_empty, state.changed = state.empty, state.empty & 0
    state.link_count = state.strike_count = state.first_strike[0] = 0
    _settle(state, ASSUMED, cell, number, NONE)
    for _ in range(rounds):
        changed, state.changed = state.changed, state.empty & 0
        if not changed:
            break
        if _breaks_a_group(state, changed):
            return True
        _settle_last_numbers(state, changed)
        if _breaks_a_group(state, state.changed) or _breaks_a_tie(state, changed):
            return True
        _settle_last_places(state, changed)
    return False
