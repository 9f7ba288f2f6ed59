"""Taking clues from a solvable draft until it has its grade, and needs each of its rules."""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial

import numpy as np

from gridwright.families.recipe import Random
from gridwright.sudoku.generator.draft import Draft, openness
from gridwright.sudoku.generator.drawing import merged
from gridwright.sudoku.generator.request import NEWSPAPER_SIZE

MOST_TYPES_EACH_NEEDED = 3  # more are only needed together
WORK_FOR_ANOTHER_SOLUTION = 2_000_000
CELLS_PER_SOFTENING = 5  # a larger grid takes more tries
SOFT_ENOUGH = 100  # as `openness`


class Hardness(Enum):
    TOO_EASY = auto()  # or one of its rules can be spared
    RIGHT = auto()
    TOO_HARD = auto()  # or it has several solutions


def hardened(draft: Draft, floor: int, random: Random) -> Draft | None:
    """Keep each change that leaves it no harder than was asked for, until it is hard enough."""
    draft = _without_idle_constraints(draft)
    if (hardness := _hardness(draft)) is Hardness.TOO_EASY:
        for loosen in _loosenings(draft, floor, random):
            if (looser := loosen(draft)) and (found := _hardness(looser)) is not Hardness.TOO_HARD:
                draft, hardness = looser, found
                if hardness is Hardness.RIGHT:
                    break
    if hardness is not Hardness.RIGHT:
        return None
    request = draft.request
    shuns_givens = request.minimal or (request.killer and request.size <= NEWSPAPER_SIZE)
    return _softened(draft, random) if request.must_defeat_the_player and not shuns_givens else draft


def _hardness(draft: Draft) -> Hardness:
    """Slow techniques are tried only on a draft that a short search proves unique."""
    player = draft.player
    assert player.enough
    if player.enough is not player.at_first and not draft.is_plainly_unique():
        return Hardness.TOO_HARD
    if (reached := draft.reach(player.enough)).is_solved:
        is_hard_enough = player.finds_hard_enough(reached)
    elif not (is_hard_enough := draft.request.must_defeat_the_player):
        return Hardness.TOO_HARD
    return Hardness.RIGHT if is_hard_enough and needs_its_rules(draft) else Hardness.TOO_EASY


def _loosenings(draft: Draft, floor: int, random: Random) -> Iterator[Callable[[Draft], Draft | None]]:
    """Changes that may make a draft harder: a given less, a constraint less, or two cages joined."""
    for orbit in draft.request.orbits.shuffled(random, draft.given):
        yield partial(_without_givens, orbit, floor)
    for index in random.permutation(len(draft.placed)):
        yield partial(Draft.without, constraint=draft.placed[index])
    for cage in sorted(draft.layout.cages, key=lambda cage: len(cage.cells) + random.random()):
        yield partial(merged, cage.flat_cells(draft.layout.size)[0])


def _without_givens(orbit: list[int], floor: int, draft: Draft) -> Draft | None:
    given = draft.given.copy()
    given[orbit] = False
    return draft.but(given=given) if np.count_nonzero(given) >= floor else None


def _without_idle_constraints(draft: Draft) -> Draft:
    """Those whose cells are all given."""
    given = set(np.flatnonzero(draft.given).tolist())
    for idle in [each for each in draft.placed if given.issuperset(each.cells_ruled)]:
        draft = draft.without(idle) or draft
    return draft


def _softened(draft: Draft, random: Random) -> Draft:
    """With more givens, but still too much for an expert. Chains in an open grid are a slog, and slow to rate."""
    request, expert = draft.request, draft.player.enough
    assert expert
    reached = draft.reach(expert)
    for _ in range(len(draft.given) // CELLS_PER_SOFTENING):
        if openness(reached) <= SOFT_ENOUGH:
            break
        given = draft.given.copy()
        given[request.orbits.of(random.choice(np.flatnonzero(reached.board.empty)))] = True
        if request.has_right_count(given):
            softer = draft.but(given=given)
            if not (further := softer.reach(expert)).is_solved and needs_its_rules(softer):
                draft, reached = softer, further
    return draft


def needs_its_rules(draft: Draft) -> bool:
    """Whether it has other solutions without any one of its types of constraint."""
    types, own = draft.request.types, draft.blank.constraints
    if not types:
        return True
    are_needed_together = len(types) > MOST_TYPES_EACH_NEEDED or draft.request.all_marked
    searcher, layout = draft.searcher(), [True] * (len(draft.rules.constraints) - len(own))
    for left_out in [types] if are_needed_together else [(kind,) for kind in types]:
        searcher.switch(layout + [type(each) not in left_out for each in own])
        if searcher.other_solution(draft.solution, draft.given, WORK_FOR_ANOTHER_SOLUTION) is None:
            return False
    return True
