"""The textbook's continuation test: no repeat, no line past its sum, and no full line short of it."""

from functools import partial
from itertools import chain

import numpy as np

from gridwright.core.parts import Feature
from gridwright.core.rules import MAX_CELLS, MAX_GROUPS_AND_LINES, MAX_MEMBERSHIPS, MAX_NUMBERS, Rules
from gridwright.core.values import Grid
from gridwright.kernels.jit import Struct, inline, kernel
from gridwright.kernels.structs import Boxed, allocate, fill
from gridwright.search.backtracking.forms import State
from gridwright.search.backtracking.native import iterate_natively
from gridwright.search.backtracking.search import Backtracking, first_state
from gridwright.search.backtracking.traversals import Traversal
from gridwright.search.deadline import Deadline
from gridwright.search.engine import Scope
from gridwright.search.incidence import flat_lists, incidence

TESTED_ONLY_WHEN_FULL = ("diagonal", "anti-diagonal")  # kinds of line, as in the textbook's program

SCOPE = Scope(Feature.CANDIDATES | Feature.SERIES | Feature.REPEATING_LINES)

# The grid is flat and is filled by rows, so a step is its own cell. Lists are laid out as `flat_lists` does.
LAYOUT = np.dtype(
    [
        ("givens", np.int64, MAX_CELLS),
        ("marks", np.int64, MAX_CELLS * MAX_NUMBERS),  # each cell's candidates, if it has any
        ("first_mark", np.uint32, MAX_CELLS + 1),
        ("peers", np.uint32, MAX_CELLS**2),  # each cell's earlier or given fellows in any group
        ("first_peer", np.uint32, MAX_CELLS + 1),
        ("lines", np.uint32, MAX_MEMBERSHIPS),  # to test at each cell
        ("first_line", np.uint32, MAX_CELLS + 1),
        ("cells", np.uint32, MAX_MEMBERSHIPS),  # of each line
        ("first_cell", np.uint32, MAX_GROUPS_AND_LINES + 1),
        ("sums", np.int64, MAX_GROUPS_AND_LINES),
    ]
)


@inline
def _number(grid: Grid, model: Struct, cell: np.uint32) -> int:
    """A given counts before the search reaches it."""
    return int(grid[cell] | model.givens[cell])


@inline
def _is_allowed(model: Struct, cell: int, number: int) -> bool:
    start, end = model.first_mark[cell], model.first_mark[cell + 1]
    is_candidate = start == end
    for index in range(start, end):
        is_candidate |= model.marks[index] == number
    return bool(is_candidate) and model.givens[cell] in (0, number)


@inline
def _is_repeat(grid: Grid, model: Struct, cell: int) -> bool:
    for index in range(model.first_peer[cell], model.first_peer[cell + 1]):
        if _number(grid, model, model.peers[index]) == grid[cell]:
            return True
    return False


@inline
def _line_holds(grid: Grid, model: Struct, line: np.uint32) -> bool:
    total, is_full = 0, True
    for index in range(model.first_cell[line], model.first_cell[line + 1]):
        number = _number(grid, model, model.cells[index])
        total, is_full = total + number, is_full and number != 0
    return bool(total == model.sums[line] if is_full else total <= model.sums[line])


@inline
def _may_continue(grid: Grid, model: Struct, cell: int) -> bool:
    if not _is_allowed(model, cell, grid[cell]) or _is_repeat(grid, model, cell):
        return False
    for index in range(model.first_line[cell], model.first_line[cell + 1]):
        if not _line_holds(grid, model, model.lines[index]):
            return False
    return True


@kernel
def _advance(boxed: Boxed, state: State, moves: int, found: Grid) -> int:
    return iterate_natively(_may_continue, boxed[0], state, moves, found)


def textbook_search(rules: Rules, deadline: Deadline) -> Backtracking:
    """Try every number in every cell, by rows."""
    SCOPE.require(rules, "textbook backtracking")
    traversal, numbers = Traversal(rules.shape), np.array(rules.numbers)
    state = first_state(traversal, numbers, np.full(rules.shape, len(numbers)), empty=0)
    advance = partial(_advance, _model(rules), state._replace(grid=state.flat))  # one kernel for every shape
    return Backtracking(traversal, state, advance, deadline, look_ahead=True)


def _model(rules: Rules) -> Boxed:
    givens, boxed = rules.givens.ravel(), allocate(LAYOUT)
    in_group = incidence([group.cells for group in rules.groups], rules.size).astype(np.float32)
    is_filled = (np.tri(rules.size, k=-1, dtype=np.bool_) | (givens != 0)) & ~np.eye(rules.size, dtype=np.bool_)
    fill(boxed, givens=givens, **flat_lists("peer", (in_group.T @ in_group > 0) & is_filled))

    cells = [line.cells for line in rules.lines]
    tested_at = [[max(line.cells)] if line.kind in TESTED_ONLY_WHEN_FULL else line.cells for line in rules.lines]
    fill(boxed, sums=[line.sum for line in rules.lines], **flat_lists("cell", incidence(cells, rules.size)))
    fill(boxed, **flat_lists("line", incidence(tested_at, rules.size).T))

    marks = rules.candidates or [()] * rules.size
    fill(boxed, marks=list(chain.from_iterable(marks)), first_mark=np.cumsum([0, *map(len, marks)]))
    return boxed
