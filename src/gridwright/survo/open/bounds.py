"""Weigh the rows by u and the columns by v. No table makes u·R + v·C larger than the one that puts its largest numbers
where u + v is largest, so sums R and C that ask for more have no solution.

The v are fixed. For given row sums, each gets the u that leaves v·C the lowest limit. Any other u would be right too,
only weaker, so the search for it need not be perfect.
"""

import itertools
import math

import numpy as np

from gridwright.core.values import Grid
from gridwright.kernels.jit import Struct, inline
from gridwright.kernels.structs import Boxed, allocate, fill
from gridwright.survo.open.limits import MAX_LINES, MAX_WIDTH

MAX_BOUNDS = 256
MAX_STEP = 5  # from one column's weight to the next
MAX_WEIGHT = 128
STRIP_UNIT = math.lcm(*range(1, MAX_STEP + 1))
BEYOND_ANY_STRIP = 128

BOUNDS = np.dtype(
    [
        ("column_weights", np.int32, (MAX_WIDTH, MAX_BOUNDS)),
        ("limits", np.int32, MAX_BOUNDS),  # of v·C
        ("slacks", np.int32, MAX_BOUNDS),  # how far v·C is below its limit
        ("scales", np.int32, MAX_BOUNDS),  # from slack to places along a strip, in STRIP_UNITs
        ("row_weights", np.int64, (MAX_BOUNDS, MAX_LINES)),
        ("distances", np.int16, (MAX_BOUNDS, MAX_WEIGHT)),  # |w - w'| summed over two rows whose u differ by that much
        ("leans", np.int64, MAX_LINES),  # twice what each row's sum is above the mean
        ("count", np.int64),
        ("height", np.int64),
        ("width", np.int64),
    ]
)


def new_bounds(height: int, width: int) -> Boxed:
    weights, bounds = _column_weights(height, width), allocate(BOUNDS)
    last_steps = weights[:, -1] - weights[:, -2]
    differences = (weights[:, :, None] - weights[:, None, :]).reshape(len(weights), 1, -1)
    fill(
        bounds,
        column_weights=weights.T,
        scales=np.where(last_steps, STRIP_UNIT // np.maximum(last_steps, 1), STRIP_UNIT * BEYOND_ANY_STRIP),
        row_weights=0,
        distances=np.abs(np.arange(height * weights.max() + 1)[:, None] + differences).sum(axis=2),
        count=len(weights),
        height=height,
        width=width,
    )
    return bounds


def _column_weights(height: int, width: int) -> Grid:
    """Every rising v with short steps. A multiple of another would say nothing new."""
    longest = min(MAX_STEP, height - 1, int(MAX_BOUNDS ** (1 / (width - 1))) - 1)
    all_steps = itertools.product(range(longest + 1), repeat=width - 1)
    return np.array([(0, *steps) for steps in all_steps if math.gcd(*steps) == 1]).cumsum(axis=1)


@inline
def _change_of_limit(bounds: Struct, bound: int, first: int, last: int, shift: int) -> int:
    """Twice what the limit would rise by, if the weights of these rows were shifted."""
    weights, distances, change = bounds.row_weights[bound], bounds.distances[bound], 0
    for row in range(first, last + 1):
        change -= shift * bounds.leans[row]
        for above in range(first):
            apart = weights[row] - weights[above]
            change += distances[np.uint64(apart + shift)] - distances[np.uint64(apart)]
        for below in range(last + 1, bounds.height):
            apart = weights[below] - weights[row]
            change += distances[np.uint64(apart - shift)] - distances[np.uint64(apart)]
    return change


@inline
def _may_shift(bounds: Struct, bound: int, first: int, last: int, shift: int) -> bool:
    """The weights keep rising, and a step longer than the whole of v would part nothing more."""
    weights, longest = bounds.row_weights[bound], bounds.column_weights[bounds.width - 1, bound]
    step_up = weights[first] + shift - weights[first - 1]
    step_down = weights[last + 1] - weights[last] - shift if last + 1 < bounds.height else 0
    return bool(0 <= step_up <= longest and 0 <= step_down <= longest)


@inline
def _shift_if_better(bounds: Struct, bound: int, first: int, last: int, shift: int) -> bool:
    if not _may_shift(bounds, bound, first, last, shift) or _change_of_limit(bounds, bound, first, last, shift) >= 0:
        return False
    for row in range(first, last + 1):
        bounds.row_weights[bound, row] += shift
    return True


@inline
def _improve(bounds: Struct, bound: int) -> bool:
    """Try each run of row weights one lower and one higher. False if nothing lowered the limit."""
    improved = False
    for first in range(1, bounds.height):
        for last in range(first, bounds.height):
            for shift in range(-1, 2, 2):
                improved |= _shift_if_better(bounds, bound, first, last, shift)
    return improved


@inline
def _limit(bounds: Struct, bound: int) -> int:
    """The most that a table gives is its mean, and half the distances between the weights of all pairs of cells."""
    weights, distances, cells = bounds.row_weights[bound], bounds.distances[bound], bounds.height * bounds.width
    twice = bounds.height * distances[0] // 2
    for row in range(bounds.height):
        twice -= weights[row] * bounds.leans[row]
        for above in range(row):
            twice += distances[weights[row] - weights[above]]
    for column in range(bounds.width):
        twice += bounds.column_weights[column, bound] * bounds.height * (cells + 1)
    return int(twice // 2)


@inline
def fit_to_rows(bounds: Struct, row_sums: Grid) -> None:
    """Set the limits. Each u starts from where the last row sums left it, which for a neighbour is nearly right."""
    for row in range(bounds.height):
        bounds.leans[row] = 2 * row_sums[row] - bounds.width * (bounds.height * bounds.width + 1)
    for bound in range(bounds.count):
        while _improve(bounds, bound):
            pass
        bounds.limits[bound] = _limit(bounds, bound)


@inline
def set_slacks(bounds: Struct, column_sums: Grid) -> None:
    """There are MAX_WIDTH sums, of which those beyond the table are 0."""
    for bound in range(np.uint64(bounds.count)):
        slack = bounds.limits[bound]
        for column in range(MAX_WIDTH):
            slack = np.int32(slack - bounds.column_weights[column, bound] * column_sums[column])
        bounds.slacks[bound] = slack


@inline
def places_rejected(bounds: Struct, column_sums: Grid) -> int:
    """How much of a strip that starts with these sums breaks a bound. Along a strip v·C never rises."""
    set_slacks(bounds, column_sums)
    least = np.int32(0)
    for bound in range(np.uint64(bounds.count)):
        least = min(least, np.int32(bounds.slacks[bound] * bounds.scales[bound]))
    return int(-(least // STRIP_UNIT))
