"""Towards one solution: the clue that cuts most, and enough clues to leave just one."""

import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import compress, islice
from random import Random
from typing import Any, NamedTuple

import numpy as np

from gridwright.constraints.choosing import checked_types
from gridwright.constraints.constraint import Constraint, ConstraintType
from gridwright.constraints.obeying import obeys
from gridwright.constraints.site import Site
from gridwright.core.errors import InvalidInput, NotUnique, TimedOut
from gridwright.core.results import Status
from gridwright.core.rules import Rules, Source
from gridwright.core.values import Grid, Mask, checked_seed
from gridwright.families.setting import dig
from gridwright.search.deadline import Deadline
from gridwright.search.general.searcher import Searcher
from gridwright.search.solvable import Solvable

MOST_LISTED, MOST_LISTED_CELLS = 20_000, 2_000_000  # past either, solutions are sampled
SECONDS_TO_LIST, SECONDS_TO_SAMPLE = 3.0, 1.0
SAMPLE, FEWEST_SAMPLED = 1000, 20
WORK = 1_000_000  # of the general solver, for one question
SOLUTIONS_TRIED, PLACED_IN_EACH = 8, 12  # to find constraints to compare
MOST_PLACED = 400  # of one type, on the way to one solution

Offers = Callable[[Site], Iterable[Source]]  # clues that are true of the site's solution


class Given(NamedTuple):
    cell: int
    number: int


class Cut(NamedTuple):
    """A clue, which `left` of the solutions that were compared obey."""

    clue: Given | Source
    left: int
    among: int
    exact: bool  # whether those were all the solutions, and not a sample


class Suggestion(NamedTuple):
    """The outcome of `suggest_clue`: a `Cut`, with its clue as `adding` takes it."""

    clues: dict[str, list[Any]]
    left: int
    among: int
    exact: bool


def as_record(clues: Sequence[Given | Source], rules: Rules) -> dict[str, list[Any]]:
    givens = [clue for clue in clues if isinstance(clue, Given)]
    return {
        "givens": [[*(index + 1 for index in rules.position(cell)), number] for cell, number in givens],
        "constraints": [clue.record() for clue in clues if isinstance(clue, Constraint)],
    }


def wishes(
    puzzle: Solvable, types: Any, most: int, timeout: float | None, seed: int
) -> tuple[Offers | None, Deadline, int]:
    """A user's options, checked."""
    offers = placing(checked_types(types, puzzle.rules.frame), most) if types else None
    return offers, Deadline(timeout), checked_seed(seed) % (1 << 63)


def placing(kinds: Sequence[ConstraintType], most: int) -> Callable[[Site], Iterator[Constraint]]:
    """Constraints of these types, up to that many of each, wherever their drawings have room."""

    def offers(site: Site) -> Iterator[Constraint]:
        for kind in kinds:
            if flaw := "it is a rule for the whole grid" if kind.is_global else kind.why_not_generated(site.frame):
                raise InvalidInput(f"no {kind.noun} can be suggested: {flaw}")
            placed = islice(iter(functools.partial(site.place, kind), None), most)
            yield from (each for each in placed if each and each.cells_ruled.isdisjoint(site.frame.blocks))

    return offers


def best_cut(puzzle: Solvable, offers: Offers | None, deadline: Deadline, seed: int) -> Cut | None:
    """The offer that leaves the fewest solutions, but one at least; a given, if no offer cuts. None if unique."""
    grids, exact = _solutions(puzzle, deadline, seed)
    if len(grids) == 1:
        return None
    random = Random(seed)
    tried = random.sample(range(len(grids)), min(SOLUTIONS_TRIED, len(grids))) if offers else ()
    clues = [clue for index in tried if offers for clue in offers(site_in(puzzle.rules, grids[index], random))]
    clue, left = _best(grids, clues, None, deadline)
    return Cut(clue, int(left.sum()), len(grids), exact)


def clues_to_add(puzzle: Solvable, offers: Offers | None, deadline: Deadline, seed: int) -> list[Given | Source]:
    """Clues that leave one solution: offers first, and givens where they are not enough.

    Those that are then plainly spare are dropped again. The result is proved unique, however hard the puzzle.
    """
    rules, (grids, exact) = puzzle.rules_to_dig(), _solutions(puzzle, deadline, seed)
    random = Random(seed)
    solution = grids[random.randrange(len(grids)) if offers or not exact else _most_singular(grids)]
    clues = list(offers(site_in(rules, solution, random))) if offers and len(grids) > 1 else []
    if exact:
        chosen = list(_one_by_one(grids, clues, solution, deadline))[::-1]
        cells = [clue.cell for clue in chosen if isinstance(clue, Given)]
        clues = [clue for clue in chosen if not isinstance(clue, Given)]
    else:
        cells = [
            cell for cell in sorted(rules.open_cells, key=lambda _: random.random()) if not rules.givens.flat[cell]
        ]
    first = rules.size + len(rules.constraints)
    shown = np.append(rules.givens.ravel() != 0, np.ones(len(rules.constraints) + len(clues), np.bool_))
    shown[cells] = True
    searcher = Searcher(rules.with_constraints(clues), seed, deadline)

    def is_unique(shown: Mask) -> bool:
        searcher.switch(shown[rules.size :])
        return searcher.is_unique(solution, shown[: rules.size], WORK)

    dig(shown, cells, is_unique)
    dig(shown, range(first, first + len(clues)), is_unique)
    givens = [Given(cell, int(solution[cell])) for cell in sorted(cells) if shown[cell]]
    return [*givens, *compress(clues, shown[first:])]


def a_solution(puzzle: Solvable, deadline: Deadline, seed: int) -> Grid:
    """Flat, and a random one if that is soon found."""
    first = _listed(puzzle, 1, deadline)[0]
    found = Searcher(puzzle.rules, seed, deadline).any_solution(10 * WORK)
    return np.asarray(first if found is None else found)


def site_in(rules: Rules, solution: Grid, random: Random) -> Site:
    taken = (spot for each in rules.constraints for spot in getattr(each, "footprint", ()))
    return Site(rules.frame, solution.tolist(), random, taken)


def _listed(puzzle: Solvable, limit: int, deadline: Deadline) -> Grid:
    result = puzzle.search(limit, deadline, None)
    if result.timed_out:
        raise TimedOut(len(result.solutions))
    if result.status is Status.NONE:
        raise NotUnique(result.status, result.reason)
    return np.reshape(result.solutions, (-1, puzzle.givens.size))


def _solutions(puzzle: Solvable, deadline: Deadline, seed: int) -> tuple[Grid, bool]:
    """All of them, flat, or else a sample of at least two; and whether they are all."""
    if len(first := _listed(puzzle, 2, deadline)) == 1:
        return first, True
    limit = max(min(MOST_LISTED, MOST_LISTED_CELLS // puzzle.givens.size), 2)
    result = puzzle.search(limit, Deadline(min(SECONDS_TO_LIST, deadline.remaining())), None)
    grids = np.reshape(result.solutions, (-1, puzzle.givens.size)) if len(result.solutions) > 1 else first
    if not result.timed_out and len(grids) < limit:
        return grids, True
    # Those that a search lists first are much alike, so random ones are better, if enough are found.
    searcher, sample = Searcher(puzzle.rules, seed, Deadline(SECONDS_TO_SAMPLE)), []
    with suppress(TimedOut):
        for _ in range(SAMPLE):
            if (found := searcher.any_solution(WORK)) is not None:
                sample.append(found)
    distinct = np.unique(sample, axis=0) if sample else first
    return distinct if len(distinct) >= FEWEST_SAMPLED else grids, False


def _one_by_one(grids: Grid, clues: Sequence[Source], solution: Grid, deadline: Deadline) -> Iterator[Given | Source]:
    """Each time the best for what is left."""
    while len(grids) > 1:
        clue, left = _best(grids, clues, solution, deadline)
        yield clue
        grids = grids[left]


def _most_singular(grids: Grid) -> int:
    """The place of a solution that givens soon single out: each time the one that cuts most."""
    places = np.arange(len(grids))
    while len(places) > 1:
        given = _rarest_given(grids[places])
        places = places[grids[places, given.cell] == given.number]
    return int(places[0])


def _best(
    grids: Grid, clues: Sequence[Source], solution: Grid | None, deadline: Deadline
) -> tuple[Given | Source, Mask]:
    """With the flags of the grids that obey it. If there is a solution, a given must be true of that."""
    cuts = ((clue, _obeying(clue, grids, deadline)) for clue in clues)
    best = min(cuts, key=lambda cut: int(cut[1].sum()), default=None)
    if best and not best[1].all():
        return best
    if solution is None:
        given = _rarest_given(grids)
    else:
        cell = int((grids == solution).sum(axis=0).argmin())
        given = Given(cell, int(solution[cell]))
    return given, grids[:, given.cell] == given.number


def _rarest_given(grids: Grid) -> Given:
    tallies = (np.unique(column, return_counts=True) for column in grids.T)
    _, cell, number = min(
        (int(counts.min()), cell, int(numbers[counts.argmin()])) for cell, (numbers, counts) in enumerate(tallies)
    )
    return Given(cell, number)


def _obeying(clue: Source, grids: Grid, deadline: Deadline) -> Mask:
    deadline.check()
    flags = np.ones(len(grids), np.bool_)
    for part in clue.parts():
        allows = functools.cache(functools.partial(obeys, part))
        flags[flags] = list(map(allows, map(tuple, grids[flags][:, list(part.cells)].tolist())))
    return flags
