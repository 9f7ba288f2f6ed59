"""Simulated annealing for arrangements: swap numbers until every line has its sum.

It proves nothing, but on large tables with few givens it finds solutions that no tree search reaches.
"""

import math

import numpy as np

from gridwright.core import checker
from gridwright.core.parts import Feature
from gridwright.core.rules import MAX_GROUPS_AND_LINES, MAX_MEMBERSHIPS, MAX_NUMBERS, Line, Rules
from gridwright.core.values import Grid
from gridwright.kernels.chance import random_below
from gridwright.kernels.jit import Int, Struct, inline, kernel
from gridwright.kernels.structs import Boxed, allocate, fill
from gridwright.search.engine import Scope
from gridwright.search.incidence import flat_lists, incidence

MOVES_PER_SECOND = 2e7  # roughly
HOT, COLD = 0.8, 0.25  # temperatures, in units of the mean gap between numbers
FIRST_COOLING = 50  # moves per empty cell
COOLING_GROWTH = 1.3
ONE_BLIND_MOVE_IN = 4
NEAR = 4  # a blind move swaps numbers that are at most this many places apart
CHANCES = 1 << 30
HOPELESS = math.log(CHANCES)

# Only the empty cells and the numbers that are not given take part, each counted from 0.
LAYOUT = np.dtype(
    [
        ("numbers", np.int64, MAX_NUMBERS),
        ("excess", np.int64, MAX_GROUPS_AND_LINES),  # each line's sum as it is, less what it should be
        ("weights", np.float64, MAX_GROUPS_AND_LINES),  # of its error; an unusually long line is easy to mend
        ("held", np.uint32, MAX_NUMBERS),  # by each cell
        ("holder", np.uint32, MAX_NUMBERS),  # of each number
        ("partner", np.uint32, MAX_NUMBERS),  # the cell that must hold the mirror number, when `paired`
        ("lines", np.uint32, MAX_MEMBERSHIPS),  # of cell c, from first_line[c] on
        ("first_line", np.uint32, MAX_NUMBERS + 1),
        ("cells", np.uint32, MAX_MEMBERSHIPS),  # of each line, likewise
        ("first_cell", np.uint32, MAX_GROUPS_AND_LINES + 1),
        *[(name, np.int64) for name in ("count", "line_count", "wrong_lines", "paired")],
        ("focus", np.int64),  # the line last seen to be wrong
        *[(name, np.float64) for name in ("spacing", "temperature", "cooling", "cooling_moves")],
        ("seed", np.uint64),
    ]
)


@inline
def _add_to_lines(state: Struct, cell: Int, change: int) -> float:
    """Returns the change in the total error."""
    error, wrong = 0.0, 0
    for index in range(state.first_line[cell], state.first_line[cell + 1]):
        line = state.lines[index]
        before = state.excess[line]
        after = state.excess[line] = before + change
        error += state.weights[line] * (abs(after) - abs(before))
        wrong += (after != 0) - (before != 0)
    state.wrong_lines += wrong
    return error


@inline
def _swap(state: Struct, first: Int, second: Int) -> float:
    state.held[first], state.held[second] = state.held[second], state.held[first]
    state.holder[state.held[first]], state.holder[state.held[second]] = first, second
    change = state.numbers[state.held[first]] - state.numbers[state.held[second]]
    return _add_to_lines(state, first, change) + _add_to_lines(state, second, -change)


@inline
def _move(state: Struct, first: Int, second: Int) -> float:
    """Swap two cells' numbers, and their partners' too. The same move again undoes it."""
    error = _swap(state, first, second)
    if state.paired and state.partner[first] != second:
        error += _swap(state, state.partner[first], state.partner[second])
    return error / 2 if state.paired else error


@inline
def _nearest(state: Struct, value: int) -> int:
    """The last number that does not exceed the value, or else the first."""
    low, count = 0, state.count
    while count > 1:
        half = count >> 1
        low, count = low + half if state.numbers[low + half] <= value else low, count - half
    return low


@inline
def _propose(state: Struct) -> tuple[np.uint32, np.uint32]:
    """Two cells to swap: mostly so as to mend a wrong line, otherwise blindly."""
    if random_below(state, ONE_BLIND_MOVE_IN):
        line = random_below(state, state.line_count)
        line = state.focus = line if state.excess[line] else state.focus
        start = state.first_cell[line]
        cell = state.cells[start + random_below(state, state.first_cell[line + 1] - start)]
        if state.excess[line]:
            return cell, state.holder[_nearest(state, state.numbers[state.held[cell]] - state.excess[line])]
    number = random_below(state, state.count)
    return state.holder[number], state.holder[min(number + 1 + random_below(state, NEAR), state.count - 1)]


@inline
def _cool(state: Struct) -> None:
    """From hot to cold again and again, each time more slowly."""
    state.temperature *= state.cooling
    if state.temperature < COLD * state.spacing:
        state.temperature, state.cooling = HOT * state.spacing, (COLD / HOT) ** (1 / state.cooling_moves)
        state.cooling_moves *= COOLING_GROWTH


@kernel
def _anneal(boxed: Boxed, moves: int, leave: bool) -> bool:
    """True at a solution. To `leave` the last one, it starts with a random swap."""
    state = boxed[0]
    if leave:
        _move(state, np.uint32(random_below(state, state.count)), np.uint32(random_below(state, state.count)))
    for _ in range(moves):
        if not state.wrong_lines:
            return True
        first, second = _propose(state)
        worsening = _move(state, first, second) / state.temperature
        if worsening > 0 and (worsening > HOPELESS or random_below(state, CHANCES) >= CHANCES * math.exp(-worsening)):
            _move(state, first, second)
        _cool(state)
    return False


class Annealing:
    """An engine for an arrangement whose givens break no rule. It is never exhausted."""

    scope = Scope(Feature.SERIES, MAX_NUMBERS)
    exhausted = False

    def __init__(self, rules: Rules, seed: int = 0) -> None:
        self.scope.require(rules, "annealing")
        self._grid, partners = _with_mirror_images(rules)
        self._empty = np.flatnonzero(self._grid == 0)
        self._state = _first_state(rules, self._grid, partners, seed) if len(self._empty) > 1 else None
        self._at_solution = False

    def advance(self, seconds: float, most: int) -> Grid:
        grid = self._grid.copy()
        if self._state is not None:
            self._at_solution = _anneal(self._state, int(seconds * MOVES_PER_SECOND), self._at_solution)
            grid[self._empty] = self._state["numbers"][0, self._state["held"][0, : len(self._empty)]]
        return grid[None][: self._at_solution]


def _with_mirror_images(rules: Rules) -> tuple[Grid, Grid | None]:
    """The givens, and each cell's partner if two-cell lines pair every number with its mirror image.

    Single swaps would keep breaking those lines, so partners move together, and a given's partner is filled in.
    """
    givens, numbers, cells = rules.givens.ravel(), np.array(rules.numbers), np.arange(rules.size)
    mirror_sum, partners = numbers[0] + numbers[-1], cells.copy()
    for line in rules.lines:
        if len(line.cells) == 2 and line.sum == mirror_sum:
            partners[list(line.cells)] = line.cells[::-1]
    filled = np.where((givens == 0) & (givens[partners] != 0), mirror_sum - givens[partners], givens)
    filled[(partners == cells) & (givens == 0)] = mirror_sum // 2
    paired = (partners[partners] == cells).all() and (partners == cells).sum() <= 1
    if not paired or (numbers + numbers[::-1] != mirror_sum).any():
        return givens, None
    broken = any(checker.repeats(rules, filled.tolist())) or any(checker.wrong_sums(rules, filled.tolist()))
    return (givens, None) if broken else (filled, partners)


def _is_pair(rules: Rules, line: Line, partners: Grid) -> bool:
    is_mirrored = line.sum == rules.numbers[0] + rules.numbers[-1]
    return is_mirrored and len(line.cells) == 2 and partners[line.cells[0]] == line.cells[1]


def _first_state(rules: Rules, grid: Grid, partners: Grid | None, seed: int) -> Boxed:
    empty, numbers = np.flatnonzero(grid == 0), np.setdiff1d(rules.numbers, grid)
    lines = [line for line in rules.lines if not grid[list(line.cells)].all()]
    if partners is not None:  # the pairs' own lines always hold, and would make all others seem unusually long
        lines = [line for line in lines if not _is_pair(rules, line, partners)]
    holds = incidence([line.cells for line in lines], rules.size)
    holder, partner = np.random.default_rng(seed).permutation(len(empty)), np.arange(len(empty))
    if partners is not None:
        partner = np.searchsorted(empty, partners[empty])
        lower_half = holder[holder < partner[holder]]
        holder = np.concatenate([lower_half, partner[lower_half[::-1]]])
    held, filled = np.argsort(holder), grid.copy()
    filled[empty] = numbers[held]
    excess = holds @ filled - np.array([line.sum for line in lines], np.int64)
    boxed = allocate(LAYOUT)
    fill(boxed, **flat_lists("cell", holds[:, empty]), **flat_lists("line", holds[:, empty].T))
    fill(boxed, numbers=numbers, count=len(empty), held=held, holder=holder, partner=partner)
    fill(boxed, excess=excess, line_count=len(lines), wrong_lines=np.count_nonzero(excess), focus=0)
    spacing = (numbers[-1] - numbers[0]) / (len(numbers) - 1)
    fill(boxed, spacing=spacing, temperature=COLD * spacing, cooling=0, cooling_moves=FIRST_COOLING * len(empty))
    lengths = holds[:, empty].sum(axis=1)
    fill(boxed, weights=np.minimum(np.median(lengths) / lengths, 1) if lines else [])
    fill(boxed, paired=partners is not None, seed=seed)
    return boxed
