"""The textbook's backtracking, told move by move."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from gridwright.core import checker
from gridwright.core.results import Fault
from gridwright.core.values import Grid
from gridwright.core.words import sentence
from gridwright.families.slides import Slide
from gridwright.magic.puzzle import Magic
from gridwright.search.backtracking.search import Event

LARGEST_ORDER = 4
MOST_MOVES = 5000
_RULE = (
    "Try each number in each empty cell, by rows. Go on while no rule is broken, and go back when no number is left."
)
_MOVES = {
    "accept": ("= {}: go on", "right"),
    "solution": ("= {}: a solution", "right"),
    "reject": ("= {}: rejected", "wrong"),
    "back": ("has no number left: go back", "look"),
}


def suits(puzzle: Magic) -> bool:
    return puzzle.order <= LARGEST_ORDER and not puzzle.constraints


def slides(puzzle: Magic) -> Iterator[Slide]:
    """The moves in the empty cells, up to the first solution."""
    yield Slide("Backtracking", _RULE, puzzle.givens)
    search, grid = puzzle.backtrack(timeout=None), puzzle.givens.copy()
    events = (event for event in search.trace() if not puzzle.givens[event.cell] or event.kind == "solution")
    for number, event in enumerate(islice(events, MOST_MOVES), 1):
        if puzzle.givens[event.cell]:
            yield Slide("A solution", "The cells that are left are givens, and they fit.", grid)
            return
        grid[event.cell] = 0 if event.kind == "back" else event.value
        yield _move(puzzle, number, event, grid.copy())
        if event.kind == "solution":
            return
    if search.exhausted:
        yield Slide("No solution", "Every number has been tried.", puzzle.givens)
    else:
        yield Slide("And so on", f"The search goes on; only its first {MOST_MOVES:,} moves are shown.", grid)


def _move(puzzle: Magic, number: int, event: Event, grid: Grid) -> Slide:
    cell = int(np.ravel_multi_index(event.cell, grid.shape))
    faults = checker.faults(puzzle.rules, grid) if event.kind == "reject" else _faults_at_givens(puzzle, cell, grid)
    fault = None if event.kind == "back" else next(faults, None)
    words, shade = _MOVES["reject" if fault else event.kind]
    text = f"{puzzle.cell_name(event.cell)} {words.format(event.value)}."
    return Slide(f"Move {number:,}", f"{text}\n{sentence(fault.text)}" if fault else text, grid, [cell], shade)


def _faults_at_givens(puzzle: Magic, cell: int, grid: Grid) -> Iterator[Fault]:
    """A diagonal is tested at its last cell. If that is among the givens skipped after this cell, it fails here."""
    next_empty = next((later for later in range(cell + 1, grid.size) if not puzzle.givens.flat[later]), grid.size)
    for fault in checker.wrong_sums(puzzle.rules, grid.ravel().tolist()):
        if cell < np.ravel_multi_index(max(fault.cells), grid.shape) < next_empty:
            yield fault
