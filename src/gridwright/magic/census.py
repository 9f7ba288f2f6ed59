"""The census of magic squares, as shards. Squares that differ only by a rotation or a reflection count as one."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.values import Grid, flag, named_choice
from gridwright.core.words import dimensions
from gridwright.families.family import Record
from gridwright.families.options import checked_sides
from gridwright.families.sharding import CensusJob, Counts
from gridwright.magic.construction import MAX_SQUARE_ORDER
from gridwright.magic.counting.geometry import LARGEST_ORDER
from gridwright.magic.counting.shards import IMAGES, Shards
from gridwright.magic.existence import why_impossible
from gridwright.magic.kinds import CENSUS_TYPES
from gridwright.magic.properties import frenicle_forms
from gridwright.magic.puzzle import Magic
from gridwright.magic.records import record_start
from gridwright.search.deadline import Deadline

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
class MagicCensus(Shards, CensusJob):
    by_centre: bool = False

    @property
    def name(self) -> str:
        return f"magic {self.order}, {self.type}, {'a count for each centre' if self.order % 2 else 'one count'}"

    @property
    def description(self) -> str:
        return f"{self.type} squares of order {self.order}, up to rotation and reflection"

    @property
    def seconds(self) -> float:
        return self.shard_count * SECONDS_PER_SHARD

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

    @property
    def filled_record(self) -> Record:
        return record_start(self.type)

    def puzzle(self, grid: Grid) -> Magic:
        return Magic.from_record(self.filled_record | {"givens": grid})


class _Evident(MagicCensus):
    """The one square of order 1, or a type that cannot exist in its order."""

    @property
    def shard_count(self) -> int:
        return int(not why_impossible(self.order, self.type))

    def count(self, shard: int, deadline: Deadline) -> Counts:
        return (1,)

    def members(self, shard: int, deadline: Deadline) -> Iterable[Grid]:
        return [np.ones((1, 1, 1), np.int64)]
