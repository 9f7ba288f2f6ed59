"""The census of magic squares, as shards. Squares that differ only by a rotation or a reflection count as one."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from gridwright.core.errors import InvalidInput, TimedOut, TooLarge
from gridwright.core.values import Grid, flag, named_choice
from gridwright.core.words import dimensions
from gridwright.families.family import Record
from gridwright.families.recipe import checked_sides
from gridwright.families.sharding import CensusJob, Counts
from gridwright.magic.census import geometry
from gridwright.magic.census.conditions import CONDITIONS
from gridwright.magic.census.geometry import LARGEST_ORDER
from gridwright.magic.construction import MAX_SQUARE_ORDER
from gridwright.magic.existence import why_impossible
from gridwright.magic.properties import frenicle_forms
from gridwright.magic.puzzle import TYPES, Magic, record_start
from gridwright.search.deadline import Deadline

if TYPE_CHECKING:
    from gridwright.magic.census.finder import Finder

CENSUS_TYPES = tuple(dict.fromkeys([*TYPES, *CONDITIONS]))
IMAGES = 8  # of a square, under rotation and reflection
PARTS_PER_START = 4  # so that a shard's squares take little memory
SECONDS_PER_SHARD = 0.003


def magic_census(size: Any, *, type: str = "magic", by_centre: bool = False) -> "MagicCensus":
    order, width = shape = checked_sides(size, 1, MAX_SQUARE_ORDER)
    if order != width:
        raise InvalidInput(f"a magic square cannot be {dimensions(shape)}; give its order, such as 4")
    if flag(by_centre, "by_centre") and order % 2 == 0:
        raise InvalidInput(f"a square of order {order} has no centre")
    type = named_choice(type, CENSUS_TYPES, "the type")
    is_evident = order == 1 or bool(why_impossible(order, type))
    if order > LARGEST_ORDER and (by_centre or not is_evident):
        raise TooLarge(
            f"the {type} squares of order {order} are out of reach; a census goes up to order {LARGEST_ORDER}"
        )
    return (_Evident if is_evident else MagicCensus)(order, type, by_centre)


@dataclass(frozen=True)
class MagicCensus(CensusJob):
    """A shard of order 5 is a part of one start, with a count for each centre. A smaller order is one shard."""

    order: int
    type: str
    by_centre: bool = False

    @property
    def name(self) -> str:
        return f"magic {self.order}, {self.type}, {'a count for each centre' if self.order % 2 else 'one count'}"

    @property
    def description(self) -> str:
        return f"{self.type} squares of order {self.order}, up to rotation and reflection"

    @property
    def shard_count(self) -> int:
        return len(geometry.starts(self.order)) * PARTS_PER_START if self.order == LARGEST_ORDER else 1

    @property
    def seconds(self) -> float:
        return self.shard_count * SECONDS_PER_SHARD

    def _parts(self, shard: int) -> list[tuple[geometry.Start, int, int]]:
        starts = geometry.starts(self.order)
        if self.order < LARGEST_ORDER:
            return [(start, 0, 1) for start in starts]
        return [(starts[shard // PARTS_PER_START], shard % PARTS_PER_START, PARTS_PER_START)]

    def _finder(self) -> "Finder":
        from gridwright.magic.census.finder import finder_of_this_thread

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

    def figures(self, results: Mapping[int, Counts]) -> Record:
        figures = super().figures(results)
        figures["grids"] = figures["count"] * (IMAGES if self.order > 1 else 1)
        if self.by_centre:
            centres = range(self.order**2)
            figures["by_centre"] = {each + 1: sum(counts[each] for counts in results.values()) for each in centres}
        return figures

    def members(self, shard: int, deadline: Deadline) -> Iterable[Grid]:
        """In Frénicle's form, and up to order 4 in his order too."""
        deadline.check()
        found = list(itertools.starmap(self._finder().squares, self._parts(shard)))
        arrays = map(frenicle_forms, itertools.chain.from_iterable(found))
        return arrays if self.order == LARGEST_ORDER else [np.unique(np.concatenate(list(arrays)), axis=0)]

    def puzzle(self, grid: Grid) -> Magic:
        return Magic.from_record(record_start(self.type) | {"givens": grid})


class _Evident(MagicCensus):
    """The one square of order 1, or a type that cannot exist in its order."""

    @property
    def shard_count(self) -> int:
        return int(not why_impossible(self.order, self.type))

    def count(self, shard: int, deadline: Deadline) -> Counts:
        return (1,)

    def members(self, shard: int, deadline: Deadline) -> Iterable[Grid]:
        return [np.ones((1, 1, 1), np.int64)]
