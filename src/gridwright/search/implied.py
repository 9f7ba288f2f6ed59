"""Short lines that follow from the others by adding and subtracting them.

They are what a killer player's rule of 45 finds, and what makes a pandiagonal square so much tighter than it looks.
The arithmetic is modulo a prime that exceeds every such sum, which keeps it exact.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from gridwright.core.rules import MAX_GROUPS_AND_LINES, MAX_MEMBERSHIPS, Line, Rules
from gridwright.core.values import Grid
from gridwright.search.incidence import incidence

PRIME = (1 << 31) - 1
LONGEST = 5  # cells
MAX_EMPTY_CELLS = 81  # all their triples are listed
MAX_LINES = 256
MAX_MATCHES = 20_000


def with_implied_lines(rules: Rules) -> Rules:
    """The same puzzle with more lines, or the very same rules if none are found."""
    empty = np.setdiff1d(np.flatnonzero(rules.givens == 0), list(rules.blocks))
    constraints = [group.cells for group in rules.groups] + [line.cells for line in rules.lines]
    room = min(MAX_GROUPS_AND_LINES - len(constraints), (MAX_MEMBERSHIPS - sum(map(len, constraints))) // LONGEST)
    if not rules.lines or len(empty) > MAX_EMPTY_CELLS or LONGEST * rules.numbers[-1] >= PRIME:
        return rules
    stated = {frozenset(cells).intersection(empty.tolist()) for cells in constraints}
    lines = (line for line in _short_lines(rules, empty) if frozenset(line.cells) not in stated)
    implied = list(itertools.islice(lines, min(max(room, 0), MAX_LINES)))
    return rules.with_parts(implied) if implied else rules


def _short_lines(rules: Rules, empty: Grid) -> Iterator[Line]:
    """Shortest first, and none that contains another."""
    remainders = _remainders(_equations(rules, empty))
    keys = np.random.default_rng(0).integers(PRIME, size=len(empty))
    hashes = (remainders[:, :-1] * keys % PRIME).sum(axis=1) % PRIME
    found: list[set[int]] = []
    for cells in itertools.islice(_sets_hashing_to_zero(hashes), MAX_MATCHES):
        if not any(earlier.issubset(cells) for earlier in found):
            *left_over, total = (remainders[cells].sum(axis=0) % PRIME).tolist()
            if not any(left_over):
                found.append(set(cells))
                yield Line(empty[cells].tolist(), -total % PRIME)


def _equations(rules: Rules, empty: Grid) -> Grid:
    """A row for each line and each full group: its empty cells, and then what they add up to."""
    full = [Line(group.cells, sum(rules.numbers)) for group in rules.groups if rules.is_full(group)]
    lines = [*full, *rules.lines]
    holds = incidence([line.cells for line in lines], rules.size)
    needs = np.array([line.sum for line in lines]) - holds @ rules.givens.ravel()
    return np.column_stack([holds[:, empty], needs % PRIME])


def _remainders(equations: Grid) -> Grid:
    """What is left of each single cell after elimination. Cells form a line if theirs cancel, but for the sum."""
    size = equations.shape[1] - 1
    rows = np.vstack([equations, np.eye(size, size + 1, dtype=np.int64)])
    for cell in range(size):
        for index in np.flatnonzero(rows[: len(equations), cell])[:1]:
            pivot = rows[index] * pow(int(rows[index, cell]), -1, PRIME) % PRIME
            rows = (rows - rows[:, cell, None] * pivot) % PRIME
    return rows[len(equations) :]


def _sets_hashing_to_zero(hashes: Grid) -> Iterator[list[int]]:
    """Meet in the middle: each set is its lower cells and its upper cells, with opposite hashes."""
    count, halves = len(hashes), [np.empty((1, 0), np.intp)]
    for _ in range(LONGEST - LONGEST // 2):
        shorter, cell = np.nonzero(halves[-1].max(axis=1, initial=-1)[:, None] < np.arange(count))
        halves.append(np.column_stack([halves[-1][shorter], cell]))
    for length in range(1, LONGEST + 1):
        lower, upper = halves[length // 2], halves[length - length // 2]
        wanted, offered = -hashes[lower].sum(axis=1) % PRIME, hashes[upper].sum(axis=1) % PRIME
        order = np.argsort(offered, kind="stable")
        starts, ends = (np.searchsorted(offered[order], wanted, side) for side in ("left", "right"))
        for index in np.flatnonzero(starts < ends):
            matches = upper[order[starts[index] : ends[index]]]
            for match in matches[matches[:, 0] > lower[index].max(initial=-1)].tolist():
                yield [*lower[index].tolist(), *match]
