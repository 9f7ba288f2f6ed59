"""Open puzzles for the generator, as their solutions."""

import threading

from gridwright.core.values import Grid
from gridwright.recipe import Random
from gridwright.search.deadline import Deadline
from gridwright.survo.open.search import open_puzzles

_listed: dict[tuple[int, int], Grid] = {}
_listing = threading.Lock()


def some_solutions(shape: tuple[int, int], random: Random, deadline: Deadline) -> Grid:
    """At most one, since those of one vector of row sums look alike. Often there is none."""
    puzzles = open_puzzles(*shape)
    rank = int(random.integers(puzzles.rows.count))
    return random.permutation(puzzles.share(range(rank, rank + 1), deadline)[1])[:1]


def every_solution(shape: tuple[int, int], deadline: Deadline) -> Grid:
    """All of a small shape, once each."""
    with _listing:
        if shape not in _listed:
            puzzles = open_puzzles(*shape)
            _listed[shape] = puzzles.share(range(puzzles.rows.count), deadline)[1]
        return _listed[shape]
