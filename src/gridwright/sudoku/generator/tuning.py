"""Bringing a puzzle with constraints or cages to its grade. A ladder that solves a draft also proves it unique."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial

import numpy as np

from gridwright.constraints.constraint import Constraint
from gridwright.families.recipe import Random
from gridwright.families.setting import dig
from gridwright.logic.ladder import Ladder
from gridwright.logic.ties.reach import Reach, reach
from gridwright.search.deadline import Deadline
from gridwright.search.general.searcher import Searcher
from gridwright.sudoku.generator.draft import Draft
from gridwright.sudoku.generator.drawing import Drawer, merged
from gridwright.sudoku.generator.easing import eased
from gridwright.sudoku.generator.request import NEWSPAPER_SIZE, Mask

MOVES_TO_SPARE_GIVENS = 20  # for a killer, which may have some
MOVES_TO_MEET_GIVENS = 150
MOVES_TO_SOFTEN = 16
MOST_TYPES_EACH_NEEDED = 3  # more are only needed together
MOST_DOUBT = 1.2  # for each cell
SHORT_WORK = 300_000
WORK = 2_000_000  # of the general solver, to find some solution


class Fit(Enum):
    TOO_EASY = auto()  # or one of its rules can be spared
    RIGHT = auto()
    TOO_HARD = auto()  # or it has several solutions


class Tuner:
    def __init__(self, drawer: Drawer, floor: int, random: Random, deadline: Deadline) -> None:
        """There must be at least `floor` givens."""
        self._drawer, self._floor, self._random, self._deadline = drawer, floor, random, deadline

    def tuned(self, draft: Draft) -> Draft | None:
        """From a draft with no givens, one that its player can just solve."""
        request = draft.request
        if request.givens and request.givens[-1] == 0:
            if self._drawer.allows_renaming(draft):
                return None
            draft = self._tightened(draft, MOVES_TO_MEET_GIVENS)
        else:
            if request.killer and request.size <= NEWSPAPER_SIZE:
                draft = self._tightened(self._topped_up(draft), MOVES_TO_SPARE_GIVENS)
            draft = self._topped_up(self._dug(eased(draft, _first_ladder(draft), self._random, self._deadline)))
            if request.givens and draft.given_count > request.givens[-1]:
                draft = self._tightened(self._topped_up(self._thinned(draft)), MOVES_TO_MEET_GIVENS)
        if request.wants_few_givens and self._reach(draft).is_solved:
            draft = self._uncluttered(draft)
        hardened = self._hardened(draft)
        may_have_more_givens = not (request.killer or request.minimal)
        return (
            self._softened(hardened) if hardened and request.is_beyond_the_player and may_have_more_givens else hardened
        )

    def _reach(self, draft: Draft) -> Reach:
        return reach(draft.rules, _first_ladder(draft), self._deadline)

    def _orbits(self, draft: Draft, are_given: bool) -> list[list[int]]:
        return draft.request.orbits.shuffled(self._random, draft.given == are_given)

    def _dug(self, draft: Draft) -> Draft:
        given = draft.given.copy()
        if draft.given_count > self._floor:
            dig(given, self._orbits(draft, True), lambda fewer: self._reach(draft.but(given=fewer)).is_solved)
        return draft.but(given=given)

    def _topped_up(self, draft: Draft) -> Draft:
        """With random givens up to the floor."""
        given, most = draft.given.copy(), (draft.request.givens or range(len(draft.given)))[-1]
        for orbit in self._orbits(draft, False) if draft.given_count < self._floor else ():
            count = np.count_nonzero(given)
            given[orbit] = count < self._floor and count + len(orbit) <= most
        return draft.but(given=given)

    def _thinned(self, draft: Draft) -> Draft:
        """With no more givens than are allowed."""
        given, most = draft.given.copy(), (draft.request.givens or range(len(draft.given)))[-1]
        for orbit in self._orbits(draft, True):
            given[orbit] = np.count_nonzero(given) <= most
        return draft.but(given=given)

    def _tightened(self, draft: Draft, patience: int) -> Draft:
        """Draw again where the player is stuck, and keep each change that leaves no more doubt.

        It ends when that many changes in a row have brought nothing.
        """
        if draft.request.killer:
            draft = self._with_one_solution(draft)
        reached, in_vain = self._reach(draft), 0
        while not reached.is_solved and in_vain < patience and (draft.placed or draft.layout.cages):
            redrawn, in_vain = self._redrawn(draft, reached.board.empty), in_vain + 1
            if redrawn and not (draft.request.killer and self._open_cells(redrawn).any()):
                further = self._reach(redrawn)
                if (gain := _doubt(reached) - _doubt(further)) >= 0:
                    draft, reached, in_vain = redrawn, further, 0 if gain else in_vain
        return draft

    def _with_one_solution(self, draft: Draft) -> Draft:
        """A killer's other solutions mostly differ in a few cells, which a search finds sooner than a ladder."""
        for _ in range(MOVES_TO_SPARE_GIVENS):
            if not (open_cells := self._open_cells(draft)).any():
                break
            draft = self._redrawn(draft, open_cells) or draft
        return draft

    def _open_cells(self, draft: Draft) -> Mask:
        """Those in which another solution differs, if a short search finds one."""
        other = Searcher(draft.rules, 0, self._deadline).other_solution(draft.solution, draft.given, SHORT_WORK)
        return np.asarray(draft.solution != (draft.solution if other is None else other))

    def _redrawn(self, draft: Draft, cells: Mask) -> Draft | None:
        """Near one of these cells. Any solution of the other clues will do, and may have room for better ones."""
        draft = self._drawer.cleared(draft, self._random.choice(np.flatnonzero(cells)))
        if not draft.request.killer:
            solution = Searcher(draft.rules, int(self._random.integers(1 << 62)), self._deadline).any_solution(WORK)
            draft = draft if solution is None else draft.but(solution=solution)
        return self._drawer.drawn(draft)

    def _uncluttered(self, draft: Draft) -> Draft:
        """Without the constraints that the player can do without."""
        for constraint in sorted(draft.placed, key=lambda each: len(each.cells_ruled)):
            if (fewer := _without(constraint, draft)) and self._reach(fewer).is_solved:
                draft = fewer
        return draft

    def _hardened(self, draft: Draft) -> Draft | None:
        """Keep each change that leaves it no harder than was asked for, until it is hard enough."""
        draft = _without_idle_constraints(draft)
        if (fit := self._fit(draft)) is not Fit.TOO_EASY:
            return draft if fit is Fit.RIGHT else None
        for loosen in self._loosenings(draft):
            if (looser := loosen(draft)) and (fit := self._fit(looser)) is not Fit.TOO_HARD:
                draft = looser
                if fit is Fit.RIGHT:
                    return draft
        return None

    def _fit(self, draft: Draft) -> Fit:
        """An extreme puzzle is one that is unique, and too much for an expert."""
        request, enough = draft.request, draft.player.enough
        assert enough
        if enough is not draft.player.at_first and not self._is_plainly_unique(draft):
            return Fit.TOO_HARD
        if (reached := reach(draft.rules, enough, self._deadline)).is_solved:
            is_hard_enough = draft.player.is_stretched(reached)
        elif not (is_hard_enough := request.is_beyond_the_player):
            return Fit.TOO_HARD
        return Fit.RIGHT if is_hard_enough and needs_its_rules(draft, self._deadline) else Fit.TOO_EASY

    def _is_plainly_unique(self, draft: Draft) -> bool:
        return Searcher(draft.rules, 0, self._deadline).is_unique(draft.solution, draft.given, SHORT_WORK)

    def _softened(self, draft: Draft) -> Draft:
        """With more givens, but still too much for an expert. Chains in an open grid are a slog, and slow to rate."""
        request, enough = draft.request, draft.player.enough
        assert enough
        reached = reach(draft.rules, enough, self._deadline)
        for _ in range(MOVES_TO_SOFTEN):
            if _doubt(reached) <= MOST_DOUBT * len(draft.given):
                break
            given = draft.given.copy()
            given[request.orbits.of(self._random.choice(np.flatnonzero(reached.board.empty)))] = True
            if request.has_right_count(given):
                softer = draft.but(given=given)
                further = reach(softer.rules, enough, self._deadline)
                if not further.is_solved and needs_its_rules(softer, self._deadline):
                    draft, reached = softer, further
        return draft

    def _loosenings(self, draft: Draft) -> Iterator[Callable[[Draft], Draft | None]]:
        """Changes that may make a draft harder."""
        yield from (partial(self._without_givens, orbit) for orbit in self._orbits(draft, True))
        yield from (partial(_without, draft.placed[index]) for index in self._random.permutation(len(draft.placed)))
        for cage in sorted(draft.layout.cages, key=lambda cage: len(cage.cells) + self._random.random()):
            yield partial(merged, cage.flat_cells(draft.layout.size)[0])

    def _without_givens(self, orbit: list[int], draft: Draft) -> Draft | None:
        given = draft.given.copy()
        given[orbit] = False
        return draft.but(given=given) if np.count_nonzero(given) >= self._floor else None


def _first_ladder(draft: Draft) -> Ladder:
    assert draft.player.at_first
    return draft.player.at_first


def _without(constraint: Constraint, draft: Draft) -> Draft | None:
    """None if it is the last of its type."""
    rest = tuple(each for each in draft.placed if each is not constraint)
    return draft.but(placed=rest) if type(constraint) in map(type, rest) else None


def _doubt(reached: Reach) -> float:
    """The logarithm of the number of ways to take one candidate from each empty cell."""
    board = reached.board
    return round(float(np.log(board.possible[board.empty].sum(axis=1)).sum()), 6)


def _without_idle_constraints(draft: Draft) -> Draft:
    """Those whose cells are all given, unless they are the last of a type."""
    given = set(np.flatnonzero(draft.given).tolist())
    busy = tuple(each for each in draft.placed if not given.issuperset(each.cells_ruled))
    is_thinned = len(busy) < len(draft.placed) and set(map(type, busy)) == set(map(type, draft.placed))
    return draft.but(placed=busy) if is_thinned else draft


def needs_its_rules(draft: Draft, deadline: Deadline) -> bool:
    """Whether it has other solutions without any one type of constraint, or without the cages of a killer."""
    searcher = Searcher(draft.rules, 0, deadline)
    for holds in _each_left_out(draft):
        searcher.switch(holds)
        if searcher.other_solution(draft.solution, draft.given, WORK) is None:
            return False
    return True


def _each_left_out(draft: Draft) -> Iterator[list[bool]]:
    """Flags for the constraints of its rules: first the layout's, of which the cages come last, and then its own."""
    request, own, cages = draft.request, draft.blank.constraints, len(draft.layout.cages)
    layout = [True] * (len(draft.rules.constraints) - len(own))
    if len(request.types) > MOST_TYPES_EACH_NEEDED or request.all_marked:
        yield layout + [False] * len(own)
        return
    for kind in request.types:
        yield layout + [type(each) is not kind for each in own]
    if cages:
        yield layout[:-cages] + [False] * cages + [True] * len(own)
