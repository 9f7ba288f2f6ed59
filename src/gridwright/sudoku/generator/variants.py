"""Every other size and variant, one puzzle at a time: the general solver digs, and the teaching ladder gives back."""

import math
from dataclasses import dataclass

import numpy as np

from gridwright.core.values import Grid, frozen
from gridwright.families.recipe import Random, UnmetRequest
from gridwright.logic.rating import Grade
from gridwright.search.deadline import Deadline
from gridwright.search.general.searcher import Searcher
from gridwright.sudoku.generator.easing import Easing
from gridwright.sudoku.generator.request import NEWSPAPER_SIZE, Mask, Request
from gridwright.sudoku.generator.shapes import cages_away_from, jumbled, plain_regions, random_cages
from gridwright.sudoku.layout import Layout, empty_rules, with_window_gaps
from gridwright.sudoku.puzzle import Sudoku

WORK_PER_GIVEN = 500_000  # a given that takes longer to prove spare just stays
WORK_PER_GIVEN_WHEN_COUNTED = 10_000_000
WORK_FOR_FREE_REGIONS = 10_000_000
CAGE_DRAWS = 20  # in search of a killer that needs no givens
CAGE_SIZES: dict[Grade | None, tuple[int, ...]] = {  # drawn evenly from these lists; larger cages make a harder puzzle
    Grade.EASY: (2, 2, 2, 2, 2, 3),
    **dict.fromkeys([None, Grade.MEDIUM], (2, 2, 2, 2, 3, 3, 3, 4, 4, 5)),
    **dict.fromkeys([Grade.HARD, Grade.EXPERT, Grade.EXTREME], (2, 3, 3, 4, 4, 5)),
}


@dataclass
class Attempt:
    """One try at a puzzle."""

    request: Request
    random: Random
    deadline: Deadline

    def puzzle(self, index: int) -> tuple[Sudoku, Grid] | None:
        """A puzzle and its solution, for the shard with this index. Only its rating is still to be judged."""
        request, floor = self.request, int(self.request.floors(index, 1, self.random)[0])
        layout, solution = self._filled_layout()
        if solution is None:
            return None
        if request.killer:
            layout, given = self._dug_killer(layout, solution, floor)
        else:
            given = self._dug(layout, solution, floor)
        if request.minimal and not self._is_minimal(layout, solution, given):
            return None
        grid = frozen(solution.reshape(layout.size, layout.size))
        dug = request.blank.with_layout(layout).with_givens(frozen(grid * given.reshape(grid.shape)))
        puzzle = dug if request.minimal else Easing(request, grid, self.random, self.deadline).eased(dug)
        return (puzzle, grid) if puzzle and request.has_right_count(puzzle.givens.ravel()) else None

    def _searcher(self, layout: Layout) -> Searcher:
        return Searcher(
            with_window_gaps(empty_rules(layout), layout), int(self.random.integers(1 << 62)), self.deadline
        )

    def _filled_layout(self) -> tuple[Layout, Grid | None]:
        layout = self.request.blank.layout._replace(cages=())
        if self.request.jigsaw:
            return self._filled_jigsaw(layout)
        solution = self._searcher(layout).any_solution()
        if solution is None:
            raise UnmetRequest("no full grid obeys all those rules")
        return layout, solution

    def _filled_jigsaw(self, layout: Layout) -> tuple[Layout, Grid | None]:
        """Regions drawn freely look best. Failing that, plain ones are filled and then bent around the numbers."""
        size, plain = layout.size, plain_regions(layout.box)
        if size <= NEWSPAPER_SIZE:
            free = _with_regions(layout, jumbled(plain, size, self.random))
            if (solution := self._searcher(free).any_solution(WORK_FOR_FREE_REGIONS)) is not None:
                return free, solution
        solution = self._searcher(_with_regions(layout, plain)).any_solution()
        return _with_regions(layout, jumbled(plain, size, self.random, solution)), solution

    def _dug(self, layout: Layout, solution: Grid, floor: int) -> Mask:
        """Which cells stay given. Each orbit is tried once, and goes if the others force it."""
        request, searcher, given = self.request, self._searcher(layout), np.ones(len(solution), np.bool_)
        work = math.inf if request.minimal else WORK_PER_GIVEN_WHEN_COUNTED if request.givens else WORK_PER_GIVEN
        for orbit in request.orbits.shuffled(self.random):
            if np.count_nonzero(given) - len(orbit) >= floor:
                given[orbit] = False
                given[orbit] = not all(searcher.is_forced(solution, given, cell, work) for cell in orbit)
        return given

    def _dug_killer(self, layout: Layout, solution: Grid, floor: int) -> tuple[Layout, Mask]:
        """Where givens are still needed, the cages around them are drawn again."""
        size, given = layout.size, np.ones(len(solution), np.bool_)
        cage_sizes = CAGE_SIZES[self.request.grade]
        for _ in range(CAGE_DRAWS if size <= NEWSPAPER_SIZE else 1):
            kept = cages_away_from(np.flatnonzero(given).tolist(), layout.cages, size)
            redrawn = layout._replace(cages=random_cages(solution, size, cage_sizes, self.random, kept))
            dug = self._dug(redrawn, solution, floor)
            if np.count_nonzero(dug) <= np.count_nonzero(given):
                layout, given = redrawn, dug
            if np.count_nonzero(given) <= floor:
                break
        return layout, given

    def _is_minimal(self, layout: Layout, solution: Grid, given: Mask) -> bool:
        if self.request.orbits.sizes.max() == 1:
            return True
        searcher, cells = self._searcher(layout), np.arange(len(given))
        return not any(searcher.is_forced(solution, given & (cells != cell), cell) for cell in cells[given])


def _with_regions(layout: Layout, regions: list[int]) -> Layout:
    return layout._replace(regions=tuple(region + 1 for region in regions))
