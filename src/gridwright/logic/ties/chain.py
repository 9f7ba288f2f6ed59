"""A chain is the links of a probe that its contradiction needs. `state.size` is the most, after the assumption."""

from gridwright.kernels.bits import Bits, popcount
from gridwright.kernels.jit import Struct, subroutine
from gridwright.kernels.members import members
from gridwright.logic.compiled.notes import REMOVED, note, report
from gridwright.logic.compiled.position import has, number_set
from gridwright.logic.compiled.state import NONE
from gridwright.logic.compiled.tie_fields import CAUSE, CELL, LINK_CELL, LINK_NUMBER, MAX_LINKS, NUMBER, REASON
from gridwright.logic.sums.notes import look_at
from gridwright.logic.ties.options import ANY_CELL, BY_TIE, LAST_NUMBER, LOST, NUMBERS_PER_CELL
from gridwright.logic.ties.probe import probe
from gridwright.logic.ties.pruning import length_of, member
from gridwright.logic.ties.revision import THOROUGH, numbers_of, revise

FEW_CANDIDATES = 3


@subroutine
def _struck_between(state: Struct, cell: int, first: int, end: int) -> Bits:
    """The cell's candidates that this range of links struck."""
    struck = state.every_number & 0
    for number in members(state.candidates[cell] & ~state.trial[cell]):
        if first <= state.struck_by[cell, number] < end:
            struck |= number_set(state, number)
    return struck


@subroutine
def _want(state: Struct, cell: int, numbers: Bits) -> None:
    state.wanted[cell] |= numbers
    for number in members(numbers):
        state.is_needed[state.struck_by[cell, number]] = True


@subroutine
def _is_ruled_out(state: Struct, tie: int, cell: int, number: int) -> bool:
    """By the tie's latest revision."""
    for index in range(length_of(state, tie)):
        if member(state, tie, index) == cell:
            return not has(state.usable[index], number)
    for index in range(state.victim_count):
        if state.victim_numbers[index] == number:
            return has(state.victim_cells[index], cell)
    return False


@subroutine
def _follows_without(state: Struct, link: int, doubted: int) -> bool:
    """Whether the tie still does what is wanted of it, given the links before the doubted one and wanted strikes."""
    tie = state.links[link, CAUSE]
    for index in range(length_of(state, tie)):
        cell = member(state, tie, index)
        relied_on = (
            _struck_between(state, cell, 0, doubted)
            | _struck_between(state, cell, doubted + 1, link) & state.wanted[cell]
        )
        state.offered[index] = numbers_of(state, cell) & ~relied_on
    if not revise(state, tie, THOROUGH):
        return True
    for strike in range(state.first_strike[link], state.first_strike[link + 1]):
        cell, number = state.strikes[strike, CELL], state.strikes[strike, NUMBER]
        if has(state.wanted[cell], number) and not _is_ruled_out(state, tie, cell, number):
            return False
    return bool(link < state.link_count - 1)


@subroutine
def _want_for_tie(state: Struct, link: int) -> None:
    """Each earlier link is doubted in turn, the latest first. A placement that is told anyway costs nothing."""
    tie = state.links[link, CAUSE]
    for earlier in range(link - 1, -1, -1):
        touches = False
        for strike in range(state.first_strike[earlier], state.first_strike[earlier + 1]):
            touches |= has(state.tie_cells[tie], state.strikes[strike, CELL])
        is_free = state.is_needed[earlier] and state.links[earlier, REASON] != BY_TIE
        if touches and (is_free or not _follows_without(state, link, earlier)):
            for cell in members(state.tie_cells[tie]):
                _want(state, cell, _struck_between(state, cell, earlier, earlier + 1))


@subroutine
def _choose_links(state: Struct, most_links: int) -> bool:
    """Work back from the contradiction. False if too many links are needed."""
    for cell in range(state.cell_count):
        state.wanted[cell] &= 0
    for link in range(state.link_count):
        state.is_needed[link] = link in (0, state.link_count - 1)
    count = 0
    for link in range(state.link_count - 1, 0, -1):
        if not state.is_needed[link]:
            continue
        count += 1
        if count > most_links:
            return False
        reason, cell, number = state.links[link, REASON], state.links[link, LINK_CELL], state.links[link, LINK_NUMBER]
        if reason == BY_TIE:
            _want_for_tie(state, link)
        elif reason == LAST_NUMBER:
            _want(state, cell, _struck_between(state, cell, 0, link))
        else:
            for other in members(state.cells_of[state.links[link, CAUSE]] & state.places[number]):
                _want(state, other, _struck_between(state, other, 0, link) & number_set(state, number))
    return True


@subroutine
def _note_links(state: Struct) -> None:
    for index in range(state.link_count):
        if state.is_needed[index]:
            link = state.links[index]
            note(state, link[REASON], link[LINK_CELL], link[LINK_NUMBER], link[CAUSE])
            for strike in range(state.first_strike[index], state.first_strike[index + 1]):
                cell, number = state.strikes[strike, CELL], state.strikes[strike, NUMBER]
                if has(state.wanted[cell], number):
                    note(state, LOST, cell, number, NONE)


@subroutine
def _refutes(state: Struct, cell: int, number: int, most_links: int) -> bool:
    """The links of a chain of any length are chosen only if it is to be told."""
    if not probe(state, cell, number, most_links):
        return False
    return (most_links >= MAX_LINKS and not state.is_telling) or _choose_links(state, most_links)


@subroutine
def _is_refuted(state: Struct, cell: int, number: int) -> bool:
    """A chain that was planned is told even if it has grown, as it may when the probe goes another way."""
    is_planned = state.is_telling and state.subject != NONE
    for most_links in (state.size, 2 * state.size, MAX_LINKS):
        is_refuted = _refutes(state, cell, number, most_links)
        if is_refuted or not is_planned:
            return is_refuted
    return False


def chain(state: Struct) -> bool:
    cell = state.start
    if popcount(state.candidates[cell]) > FEW_CANDIDATES and not state.options & ANY_CELL:
        return False
    for number in members(state.candidates[cell]):
        subject = cell * NUMBERS_PER_CELL + number
        if state.subject in (NONE, subject) and _is_refuted(state, cell, number):
            look_at(state, subject)
            note(state, REMOVED, cell, number, NONE)
            if state.is_telling:
                _note_links(state)
            if report(state):
                return True
    return False
