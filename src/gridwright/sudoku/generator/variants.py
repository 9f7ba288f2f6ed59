"""Every other size and variant, one puzzle at a time."""

import math
import random as plain_random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gridwright.constraints.constraint import Constraint
from gridwright.core.values import Grid
from gridwright.families.recipe import Random, UnmetRequest
from gridwright.search.deadline import Deadline
from gridwright.search.general.searcher import Searcher
from gridwright.sudoku.generator.draft import QUICK, Draft
from gridwright.sudoku.generator.drawing import Drawer, with_every_mark
from gridwright.sudoku.generator.easing import eased
from gridwright.sudoku.generator.hardening import hardened, needs_its_rules
from gridwright.sudoku.generator.request import NEWSPAPER_SIZE, Request
from gridwright.sudoku.generator.shapes import jumbled, plain_regions
from gridwright.sudoku.generator.tuning import Tuner
from gridwright.sudoku.layout import Layout, empty_rules, with_window_gaps

WORK_PER_GIVEN = 500_000  # a given that takes longer to prove spare just stays
WORK_PER_GIVEN_WHEN_COUNTED = 10_000_000
DIGS_BY_SEARCH = 6
WORK_FOR_FREE_REGIONS = 10_000_000
FIRST_WORK_TO_FILL, WORK_GROWTH = 400_000, 1.1


@dataclass
class Attempt:
    """One try at a puzzle."""

    request: Request
    random: Random
    deadline: Deadline

    def draft(self, index: int) -> Draft | None:
        """A finished one, for the shard with this index. Only its rating is still to be judged."""
        request, floor = self.request, int(self.request.floors(index, 1, self.random)[0])
        if not (draft := self._filled()) or (request.is_drawn and not (draft := self._drawn(draft))):
            return None
        drafts = (each for each in self._ways_to_finish(draft, floor) if each)
        return next((each for each in drafts if request.has_right_count(each.given)), None)

    def _ways_to_finish(self, draft: Draft, floor: int) -> Iterator[Draft | None]:
        """Where the constraints say little, hardly any change makes a tuned draft hard, but digging by search may."""
        request, full = self.request, draft.but(given=~draft.given)
        if not request.is_proved_by_logic:
            yield self._dug_and_eased(full, floor)
            return
        solvable = Tuner(Drawer(draft, self._choices), floor, self.random).solvable(draft)
        tuned = solvable and hardened(solvable, floor, self.random)
        yield self._dug_and_eased(tuned, floor) if tuned and request.minimal else tuned
        if request.band[0] > QUICK and not (request.killer or request.wants_few_givens):
            yield from (self._dug_and_eased(full, floor) for _ in range(DIGS_BY_SEARCH))

    @cached_property
    def _choices(self) -> plain_random.Random:
        """Python's own generator is the quicker for one small choice at a time."""
        return plain_random.Random(int(self.random.integers(1 << 62)))

    def _searcher(self, layout: Layout, constraints: tuple[Constraint, ...]) -> Searcher:
        rules = with_window_gaps(empty_rules(layout), layout).with_constraints(constraints)
        return Searcher(rules, int(self.random.integers(1 << 62)), self.deadline)

    def _filled(self) -> Draft | None:
        request, layout = self.request, self.request.blank.layout._replace(cages=())
        if request.jigsaw:
            layout, solution = self._filled_jigsaw(layout)
        elif (solution := self._full_grid(layout)) is None:
            raise UnmetRequest("no full grid obeys all those rules")
        if solution is None:
            return None
        return Draft(
            request, self.deadline, layout, solution, np.zeros(len(solution), np.bool_), request.global_rules(layout)
        )

    def _full_grid(self, layout: Layout) -> Grid | None:
        """Under rules for the whole grid, many short searches find one sooner than one long search."""
        rules = self.request.global_rules(layout)
        work, searcher = FIRST_WORK_TO_FILL if rules else math.inf, self._searcher(layout, rules)
        while (solution := searcher.any_solution(work)) is None and not searcher.exhausted:
            work *= WORK_GROWTH
            searcher.forget()
        return solution

    def _filled_jigsaw(self, layout: Layout) -> tuple[Layout, Grid | None]:
        """Regions drawn freely look best. Failing that, plain ones are filled and then bent around the numbers."""
        size, plain = layout.size, plain_regions(layout.box)
        if size <= NEWSPAPER_SIZE and not any(kind.is_global for kind in self.request.types):
            free = _with_regions(layout, jumbled(plain, size, self.random))
            if (solution := self._searcher(free, ()).any_solution(WORK_FOR_FREE_REGIONS)) is not None:
                return free, solution
        solution = self._full_grid(_with_regions(layout, plain))
        return _with_regions(layout, jumbled(plain, size, self.random, solution)), solution

    def _drawn(self, draft: Draft) -> Draft | None:
        """None too if the rules leave no use for a needed technique."""
        needed = self.request.needed
        if self.request.all_marked:
            draft = with_every_mark(draft, self._choices)
        drawn = Drawer(draft, self._choices).drawn(draft)
        return None if drawn and needed and needed.keys().isdisjoint(drawn.blank.ladder().names) else drawn

    def _dug_and_eased(self, draft: Draft, floor: int) -> Draft | None:
        draft = self._dug(draft, floor)
        if self.request.minimal:
            if not self._is_minimal(draft):
                return None
        elif draft.player.enough and not self.request.must_defeat_the_player:
            draft = eased(draft, draft.player.enough, self.random)
        if draft.reach(draft.player.too_easy).is_solved:
            return None
        return draft if needs_its_rules(draft) else None

    def _dug(self, draft: Draft, floor: int) -> Draft:
        """By search. Each orbit is tried once, and goes if the others force it."""
        request, given = self.request, draft.given.copy()
        searcher = self._searcher(draft.layout, draft.blank.constraints)
        work = math.inf if request.minimal else WORK_PER_GIVEN_WHEN_COUNTED if request.givens else WORK_PER_GIVEN
        for orbit in request.orbits.shuffled(self.random, given):
            if np.count_nonzero(given) - len(orbit) >= floor:
                given[orbit] = False
                given[orbit] = not all(searcher.is_forced(draft.solution, given, cell, work) for cell in orbit)
        return draft.but(given=given)

    def _is_minimal(self, draft: Draft) -> bool:
        if self.request.orbits.sizes.max() == 1:
            return True
        searcher, cells = self._searcher(draft.layout, draft.blank.constraints), np.arange(len(draft.given))
        return not any(
            searcher.is_forced(draft.solution, draft.given & (cells != cell), cell) for cell in cells[draft.given]
        )


def _with_regions(layout: Layout, regions: list[int]) -> Layout:
    return layout._replace(regions=tuple(region + 1 for region in regions))
