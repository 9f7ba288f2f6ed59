"""What can be said of a draft, and done for it: its faults, its spare clues, and the clues that it lacks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import compress
from random import Random
from typing import Any, NamedTuple

import numpy as np

from gridwright.constraints.constraint import Constraint, ConstraintType
from gridwright.constraints.fields import REQUIRED
from gridwright.constraints.forms import control_of
from gridwright.constraints.registry import constraint_types
from gridwright.constraints.site import Site
from gridwright.core import checker
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Cells
from gridwright.core.results import Status
from gridwright.core.rules import Source
from gridwright.core.values import Mask, frozen
from gridwright.core.words import listed
from gridwright.families import cutting
from gridwright.families.clues import Clue, Total
from gridwright.families.cutting import Cut, Given
from gridwright.families.draft import Draft
from gridwright.families.setting import dig
from gridwright.search.deadline import Deadline
from gridwright.search.solvable import NO_PLAIN_REASON, Solvable

SECONDS_TO_BLAME, SECONDS_PER_CLUE = 5.0, 0.3
FILLINGS_TRIED = 20  # for one that suits every blank: few let a cage divide
LARGEST_TRIED = 5000  # as a blank number of a constraint


class Finding(NamedTuple):
    """Some of a draft's cells and clues, and what is said of them."""

    text: str
    cells: Cells = ()
    clues: Sequence[Clue] = ()


def conflict(draft: Draft) -> Finding:
    """Why a draft has no solution: the rule that its givens break, or some givens and clues that cannot all hold.

    Each of those is needed for the conflict, as far as a few seconds can tell. One that needs no search comes first.
    """
    rules, size = draft.rules, draft.rules.size
    if fault := next(checker.broken_parts(rules, draft.givens.ravel().tolist()), None):
        return Finding(fault.text, tuple(row * draft.frame.width + column for row, column in fault.cells))
    is_plain = bool(Solvable(rules).obstacle())
    if not is_plain and (of_the_family := draft.so_far.obstacle()):
        return Finding(of_the_family)
    clues = [clue for clue in draft.clues.values() if clue.source is not None]
    first, deadline = size + len(rules.constraints) - len(clues), Deadline(SECONDS_TO_BLAME)

    def with_only(shown: Mask) -> Solvable:
        givens = frozen(draft.givens * shown[:size].reshape(rules.shape))
        return Solvable(rules.with_only(shown[size:].tolist()).with_clues(givens, None))

    def is_impossible(shown: Mask) -> bool:
        if (seconds := min(SECONDS_PER_CLUE, deadline.remaining())) < 1e-3:
            return False
        fewer = with_only(shown)
        return bool(fewer.obstacle()) if is_plain else fewer.search(1, Deadline(seconds)).status is Status.NONE

    shown = np.append(draft.givens.ravel() != 0, np.ones(len(rules.constraints), np.bool_))
    dig(shown, np.flatnonzero(shown[:size]).tolist(), is_impossible)
    dig(shown, range(first, len(shown)), is_impossible)
    cells = tuple(np.flatnonzero(shown[:size]).tolist())
    blamed = [clue for clue in compress(clues, shown[first:]) if any(clue.source.parts() if clue.source else ())]
    names = _names(draft, cells, blamed)
    alone = f"no way to fill the grid agrees with {names[0]}" if names else NO_PLAIN_REASON
    together = f"{listed(names)} cannot all hold" if names[1:] else alone
    return Finding(with_only(shown).obstacle() or together, cells, blamed)


def _names(draft: Draft, given: Cells, clues: Sequence[Clue]) -> list[str]:
    givens = [f"the {draft.givens.flat[cell]} in {draft.frame.names[cell]}" for cell in given]
    return givens + ["the sum of " * isinstance(clue.source, Total) + clue.name for clue in clues]


def spare(draft: Draft) -> Finding:
    """The givens and constraints that could each go alone. Raises `NotUnique`."""
    found = draft.puzzle().spare_clues(timeout=None)
    cells = tuple((row - 1) * draft.frame.width + column - 1 for row, column in found["givens"])
    clues = [draft.constraint_clues[index] for index in found["constraints"]]
    names = _names(draft, cells, clues)
    return Finding(f"each of these could go alone: {listed(names)}" if names else "no clue is spare", cells, clues)


def suggestion(draft: Draft, kinds: Sequence[ConstraintType], deadline: Deadline, seed: int) -> Cut | None:
    """A constraint of these types or, without any, a blank sum. Failing those, a given."""

    def sums(site: Site) -> Iterator[Source]:
        return (total._replace(sum=sum(site.numbers_in(total.cells))) for total in draft.blanks)

    if draft.layout_flaws:
        raise InvalidInput(f"the layout is not finished: {draft.layout_flaws[0][0]}")
    return cutting.best_cut(draft.so_far, _offers(draft, kinds, cutting.PLACED_IN_EACH) or sums, deadline, seed)


def _offers(draft: Draft, kinds: Sequence[ConstraintType], most: int) -> cutting.Offers | None:
    """But for those that would change another constraint, as a dot lifts a ban."""
    present, placed = draft.constraints, cutting.placing(kinds, most)

    def offers(site: Site) -> Iterator[Source]:
        for new in placed(site):
            after = (*present, new)
            if all(each.following(present, after) is each for each in present):
                yield new

    return offers if kinds else None


def with_clues(draft: Draft, clues: Sequence[Given | Source]) -> Draft:
    givens, sums = draft.givens.copy(), {clue.spot: clue.sum for clue in clues if isinstance(clue, Total)}
    for clue in clues:
        if isinstance(clue, Given):
            givens.flat[clue.cell] = clue.number
    constraints = [*draft.listed, *(clue.record() for clue in clues if isinstance(clue, Constraint))]
    draft = draft.but(givens=givens.tolist(), constraints=constraints or None)
    return draft.with_totals([sums.get(total.spot, total.sum) for total in draft.totals])


def made_unique(draft: Draft, kinds: Sequence[ConstraintType], deadline: Deadline, seed: int) -> Draft:
    """Blank sums and numbers are filled in from one solution. Then come constraints of these types, and givens."""
    has_bare_cages = any(map(_blanks, draft.constraint_clues)) and draft.so_far.count(2, deadline.remaining()) > 1
    if (draft.unfinished or has_bare_cages) and not draft.layout_flaws:
        tries = (_filled_in(draft, deadline, seed + index) for index in range(FILLINGS_TRIED))
        draft = next((filled for filled in tries if not filled.unfinished), None) or _filled_in(draft, deadline, seed)
    if draft.is_tiled and draft.puzzle().count(2, deadline.remaining()) > 1:
        draft = _tiled(draft, deadline, seed)
    offers = _offers(draft, kinds, cutting.MOST_PLACED)
    return with_clues(draft, cutting.clues_to_add(draft.puzzle(), offers, deadline, seed))


def _filled_in(draft: Draft, deadline: Deadline, seed: int) -> Draft:
    site = _a_site(draft, deadline, seed)
    draft = draft.but(constraints=[_completed(clue, site) for clue in draft.constraint_clues] or None)
    return draft.with_totals([sum(site.numbers_in(total.cells)) for total in draft.totals])


def _a_site(draft: Draft, deadline: Deadline, seed: int) -> Site:
    return cutting.site_in(draft.rules, cutting.a_solution(draft.so_far, deadline, seed), Random(seed))


def _tiled(draft: Draft, deadline: Deadline, seed: int) -> Draft:
    """With the kind's own constraints wherever there is room, and a given in each cell that is left alone."""
    site = _a_site(draft, deadline, seed)
    site.taken.update(np.flatnonzero(draft.givens).tolist())
    tiles = list(cutting.placing([constraint_types()[name] for name in draft.own_types], cutting.MOST_PLACED)(site))
    return with_clues(draft, [*tiles, *(Given(cell, site.solution[cell]) for cell in site.free_cells())])


def _blanks(clue: Clue) -> list[str]:
    """The fields that it must have and lacks, and any number that it may do without, such as a cage's sum."""
    lacking = {key: field for key, field in clue.fields.items() if clue.values.get(key) is None}
    may_be_null = [key for key, field in lacking.items() if field.default is None and control_of(field) == "number"]
    return [key for key, field in lacking.items() if field.default is REQUIRED] + may_be_null


def _completed(clue: Clue, site: Site) -> Any:
    """Its record, with a blank number filled in so that the site's solution obeys it, if that can be done."""
    if not ((blank := _blanks(clue)) and clue.cells):
        return clue.values
    kind, numbers = constraint_types()[clue.values["type"]], site.numbers_in(clue.cells)
    measured = {
        key: kind.fields[key].write(value, site.frame) for key, value in kind.measured(site.frame, numbers).items()
    }
    guesses = [measured]
    if control_of(kind.fields[blank[0]]) == "number":
        tried = [*range(min(sum(numbers), LARGEST_TRIED) + 1), int(np.prod(numbers, dtype=object))]
        guesses += ({blank[0]: number} for number in tried)
    stated = {key: value for key, value in clue.values.items() if value is not None}
    for guess in guesses:
        with suppress(InvalidInput):
            if site.obeys(kind.from_record(record := {**guess, **stated}, site.frame)):
                return record
    return clue.values
