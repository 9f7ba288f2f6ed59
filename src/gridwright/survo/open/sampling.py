"""Open puzzles for the generator, as their solutions."""

import threading

from gridwright.core.values import Grid
from gridwright.families.recipe import Random
from gridwright.search.deadline import Deadline
from gridwright.survo.open.search import open_puzzles

WINDOW = 400  # strips; the puzzles of one window look alike, so only one is taken

_listed: dict[tuple[int, int], Grid] = {}
_listing = threading.Lock()


def some_solutions(shape: tuple[int, int], random: Random, deadline: Deadline) -> Grid:
    """At most one, from random row sums and a random run of column sums. Often there is none."""
    puzzles = open_puzzles(*shape)
    rank, window = map(int, random.integers([puzzles.rows.count, -(-puzzles.strip_count // WINDOW)]))
    (row_sums,) = puzzles.rows.between(rank, rank + 1)
    found = puzzles.with_rows(row_sums, deadline, slice(window * WINDOW, (window + 1) * WINDOW))
    return random.permutation(found)[:1]


def every_solution(shape: tuple[int, int], deadline: Deadline) -> Grid:
    """All of a small shape, once each."""
    with _listing:
        if shape not in _listed:
            puzzles = open_puzzles(*shape)
            _listed[shape] = puzzles.share(range(puzzles.rows.count), deadline)[1]
        return _listed[shape]
