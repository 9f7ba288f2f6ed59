"""Counting the magic squares of one order and type, a shard at a time."""

import itertools
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from gridwright.core.errors import TimedOut
from gridwright.families.sharding import Counts
from gridwright.magic.counting import geometry
from gridwright.magic.counting.geometry import LARGEST_ORDER
from gridwright.search.deadline import Deadline

if TYPE_CHECKING:
    from gridwright.magic.counting.finder import Finder

IMAGES = 8  # of a square, under rotation and reflection
PARTS_PER_START = 4  # so that a shard's squares take little memory


@dataclass(frozen=True)
class Shards:
    """A shard of order 5 is a part of one start, with a count for each centre. A smaller order is one shard."""

    order: int
    type: str

    @property
    def shard_count(self) -> int:
        return len(geometry.starts(self.order)) * PARTS_PER_START if self.order == LARGEST_ORDER else 1

    def _parts(self, shard: int) -> list[tuple[geometry.Start, int, int]]:
        starts = geometry.starts(self.order)
        if self.order < LARGEST_ORDER:
            return [(start, 0, 1) for start in starts]
        return [(starts[shard // PARTS_PER_START], shard % PARTS_PER_START, PARTS_PER_START)]

    def _finder(self) -> "Finder":
        from gridwright.magic.counting.finder import finder_of_this_thread

        return finder_of_this_thread(self.order, self.type)

    def count(self, shard: int, deadline: Deadline) -> Counts:
        deadline.check()
        counts = np.sum(list(itertools.starmap(self._finder().by_centre, self._parts(shard))), axis=0).tolist()
        return tuple(counts) if self.order % 2 else (sum(counts),)

    def count_grids(self, limit: float, deadline: Deadline) -> int:
        """As a puzzle counts: on this thread, up to a limit, and with the count so far in `TimedOut`."""
        grids = 0
        try:
            for shard in range(self.shard_count):
                grids += IMAGES * sum(self.count(shard, deadline))
                if grids >= limit:
                    return int(limit)
        except TimedOut:
            raise TimedOut(grids) from None
        return grids
