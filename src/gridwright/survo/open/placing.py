"""The solver for sums that lie close to the bounds, as nearly all do that walking leaves.

A table falls short of a bound's most by the weights' difference for each pair of numbers that stand in the wrong order.
A solution falls short by just the bound's slack. So the largest or the smallest number left is placed, each time at the
cost of the pairs that it puts in the wrong order, and only where the slack can pay for it.

Each lane of a vector is one bound: two for each line, which hold its sum from both sides, and then the tightest.
"""

import math

import numpy as np

from gridwright.core.values import Grid
from gridwright.kernels.bits import lowest, popcount, without_lowest
from gridwright.kernels.jit import Struct, inline
from gridwright.kernels.structs import Boxed, allocate, fill
from gridwright.kernels.vectors import EVERY_LANE, LANES, Vector, as_vectors, lanes_at_most, surplus
from gridwright.survo.open.bounds import MAX_BOUNDS, set_slacks
from gridwright.survo.open.limits import MAX_CELLS, MAX_LINES

SEVERAL = 2
UNDECIDED = -1
# Numbers placed before giving up: about what listing its series would cost the join, which grows with the longest line.
LEAST_PATIENCE, MOST_PATIENCE, FILLINGS_PER_NUMBER = 30_000, 500_000, 8
DEPTHS = MAX_CELLS + 1

PLACING = np.dtype(
    [
        ("line_weights", np.uint16, (MAX_LINES, LANES)),
        ("weights", np.uint16, (MAX_CELLS, LANES)),
        ("slacks", np.uint16, (DEPTHS, LANES)),
        ("largest_costs", np.uint16, (DEPTHS, MAX_CELLS, LANES)),  # of putting the largest number left in each cell
        ("smallest_costs", np.uint16, (DEPTHS, MAX_CELLS, LANES)),
        ("table", np.uint8, (1, LANES)),
        ("solutions", np.uint8, (SEVERAL, LANES)),
        ("lines_of", np.uint64, (MAX_CELLS, 2)),  # a cell's row and column; rows come first among the lines
        ("least_sums", np.int64, MAX_LINES),
        ("most_sums", np.int64, MAX_LINES),
        ("empty", np.int64, DEPTHS),  # the set of cells
        ("untried", np.int64, DEPTHS),  # the set of those in which this depth's number may go
        ("largest", np.int64, DEPTHS),
        ("takes_largest", np.int64, DEPTHS),
        ("cells", np.int64),
        ("patience", np.int64),
        ("placed", np.int64),  # in all the searches so far
    ]
)


def new_placing(height: int, width: int) -> Boxed:
    cells, lines, placing = height * width, height + width, allocate(PLACING)
    lengths = np.repeat([width, height], [height, width])
    are_parallel = np.equal.outer(*[np.arange(lines) < height] * 2)
    line_weights = np.zeros((lines, LANES))
    line_weights[:, : 2 * lines : 2] = np.eye(lines)
    line_weights[:, 1 : 2 * lines : 2] = are_parallel - np.eye(lines)
    least_sums = lengths * (lengths + 1) // 2
    rows, columns = np.divmod(np.arange(cells), width)
    fill(placing, line_weights=line_weights, lines_of=np.c_[rows, height + columns], table=0, slacks=0, placed=0)
    fill(placing, cells=cells, least_sums=least_sums, most_sums=lengths * (cells + 1) - least_sums)
    fill(placing, patience=np.clip(math.comb(cells, height) // FILLINGS_PER_NUMBER, LEAST_PATIENCE, MOST_PATIENCE))
    return placing


@inline
def _set_line_slacks(placing: Struct, line: int, total: int) -> None:
    placing.slacks[0, 2 * line] = placing.most_sums[line] - total
    placing.slacks[0, 2 * line + 1] = total - placing.least_sums[line]


@inline
def _next_tightest(bounds: Struct, previous: int) -> int:
    """Bounds are ordered by their slack and then their index, both in one integer."""
    tightest = np.int32(np.iinfo(np.int32).max)
    for bound in range(np.uint64(bounds.count)):
        order = np.int32(bounds.slacks[bound] * MAX_BOUNDS + np.int32(bound))
        tightest = min(tightest, order if order > np.int32(previous) else np.int32(np.iinfo(np.int32).max))
    return int(tightest)


@inline
def _fill_lanes(placing: Struct, bounds: Struct, row_sums: Grid, column_sums: Grid) -> None:
    height, lines, order = bounds.height, bounds.height + bounds.width, -1
    for line in range(lines):
        _set_line_slacks(placing, line, row_sums[line] if line < height else column_sums[line - height])
    set_slacks(bounds, column_sums)
    for lane in range(2 * lines, min(LANES, 2 * lines + bounds.count)):
        order = _next_tightest(bounds, order)
        placing.slacks[0, lane], bound = divmod(order, MAX_BOUNDS)
        for row in range(height):
            placing.line_weights[row, lane] = bounds.row_weights[bound, row]
        for column in range(bounds.width):
            placing.line_weights[height + column, lane] = bounds.column_weights[column, bound]


@inline
def _can_pay(slacks: Vector, costs: Vector) -> int:
    return int(lanes_at_most(costs, slacks) == EVERY_LANE)


@inline
def _choose_end(placing: Struct, depth: int, for_largest: int, for_smallest: int) -> None:
    """Take the number with fewer cells to go to. On a tie the ends take turns."""
    takes_largest = 2 * popcount(for_largest) + depth % 2 <= 2 * popcount(for_smallest)
    placing.takes_largest[depth], placing.untried[depth] = takes_largest, for_largest if takes_largest else for_smallest


@inline
def _start(placing: Struct) -> None:
    weights, line_weights = as_vectors(placing.weights), as_vectors(placing.line_weights)
    slacks, for_largest, for_smallest = as_vectors(placing.slacks)[0], 0, 0
    for cell in range(placing.cells):
        weights[cell] = line_weights[placing.lines_of[cell, 0]] + line_weights[placing.lines_of[cell, 1]]
    for cell in range(placing.cells):
        largest_cost = smallest_cost = slacks & 0
        for other in range(placing.cells):
            largest_cost += surplus(weights[other], weights[cell])
            smallest_cost += surplus(weights[cell], weights[other])
        as_vectors(placing.largest_costs[0])[cell] = largest_cost
        as_vectors(placing.smallest_costs[0])[cell] = smallest_cost
        for_largest |= _can_pay(slacks, largest_cost) << cell
        for_smallest |= _can_pay(slacks, smallest_cost) << cell
    placing.empty[0], placing.largest[0] = (1 << placing.cells) - 1, placing.cells
    _choose_end(placing, 0, for_largest, for_smallest)


@inline
def _likeliest_cell(placing: Struct, depth: int) -> int:
    """For a large number, the cell whose lines are the most short of their sums; for a small one, the least."""
    slacks, cells, sign = placing.slacks[depth], placing.untried[depth], 2 * placing.takes_largest[depth] - 1
    best = np.iinfo(np.int64).min
    while cells:
        cell, cells, need = lowest(cells), without_lowest(cells), 0
        for side in range(2):
            lane = np.uint64(2) * placing.lines_of[np.uint64(cell), side]
            need += int(np.int64(slacks[lane + np.uint64(1)]) - np.int64(slacks[lane]))
        best = max(best, sign * need * LANES + cell)
    return int(best % LANES)


@inline
def _place(placing: Struct, depth: int, cell: int) -> None:
    """Put this depth's number in the cell, and make the next depth."""
    above, below, takes_largest = np.uint64(depth), np.uint64(depth + 1), placing.takes_largest[depth]
    largest_costs, smallest_costs = as_vectors(placing.largest_costs[above]), as_vectors(placing.smallest_costs[above])
    weights, largest = as_vectors(placing.weights), placing.largest[above]
    placing.table[0, cell] = largest if takes_largest else largest - (placing.cells - 1 - depth)
    slacks = as_vectors(placing.slacks)[above] - (largest_costs[cell] if takes_largest else smallest_costs[cell])
    as_vectors(placing.slacks)[below], placing.largest[below] = slacks, largest - takes_largest
    others = placing.empty[below] = placing.empty[above] ^ 1 << cell
    taken, for_largest, for_smallest = weights[cell], 0, 0
    while others:
        other, bit, others = np.uint64(lowest(others)), others & -others, without_lowest(others)
        largest_cost = largest_costs[other] - surplus(taken, weights[other])
        smallest_cost = smallest_costs[other] - surplus(weights[other], taken)
        as_vectors(placing.largest_costs[below])[other] = largest_cost
        as_vectors(placing.smallest_costs[below])[other] = smallest_cost
        for_largest |= _can_pay(slacks, largest_cost) * bit
        for_smallest |= _can_pay(slacks, smallest_cost) * bit
    _choose_end(placing, depth + 1, for_largest, for_smallest)


@inline
def solve(placing: Struct, bounds: Struct, row_sums: Grid, column_sums: Grid) -> int:
    """How many `solutions` there are, up to SEVERAL, or UNDECIDED. The sums must keep all the bounds."""
    _fill_lanes(placing, bounds, row_sums, column_sums)
    _start(placing)
    depth, found, last_placed = 0, 0, placing.placed + placing.patience
    while depth >= 0 and found < SEVERAL:
        if not placing.untried[depth]:
            depth -= 1
            continue
        if placing.placed == last_placed:
            return UNDECIDED
        cell = _likeliest_cell(placing, depth)
        placing.untried[depth] ^= 1 << cell
        placing.placed += 1
        _place(placing, depth, cell)
        depth += 1
        if depth == placing.cells:
            as_vectors(placing.solutions)[found] = as_vectors(placing.table)[0]
            found += 1
    return found
