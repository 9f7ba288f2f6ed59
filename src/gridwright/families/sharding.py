"""What a family provides so that a census of it can be taken."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping

from gridwright.core.values import Grid
from gridwright.families.family import Family, Record
from gridwright.search.deadline import Deadline

Counts = tuple[int, ...]  # one shard's result; none is negative


class CensusJob(ABC):
    """One census, cut into shards that can be counted in any order, on any thread or machine.

    A job is pickled with every shard that goes to a cluster, so it holds no tables, and making one loads no kernel.
    A family's function from a size and keyword options to its job raises `InvalidInput` for wrong ones.
    """

    @property
    @abstractmethod
    def name(self) -> str:
        """One line of ASCII for the checkpoint. It must change whenever the counts of any shard would."""

    @property
    @abstractmethod
    def description(self) -> str:
        """What is counted, in the plural: `magic squares of order 4`."""

    @property
    @abstractmethod
    def shard_count(self) -> int: ...

    @property
    @abstractmethod
    def seconds(self) -> float:
        """Roughly how long one core needs for all the shards."""

    @abstractmethod
    def count(self, shard: int, deadline: Deadline) -> Counts:
        """The outcome depends on the job and the shard alone."""

    def figures(self, results: Mapping[int, Counts]) -> Record:
        """The `count`, and whatever else the family reports, from the results of all the shards."""
        return {"count": sum(map(sum, results.values()))}

    def for_sampling(self) -> "CensusJob":
        """The same census in smaller shards, if these are too long to take a hundred of."""
        return self

    @abstractmethod
    def members(self, shard: int, deadline: Deadline) -> Iterable[Grid]:
        """What the shard counts, as arrays of filled grids. Only the call, not a loop over it, gets a thread."""

    @property
    def filled_record(self) -> Record | None:
        """If the members are listed as filled grids, the rest of each one's record. That is quicker to write."""
        return None

    @abstractmethod
    def puzzle(self, grid: Grid) -> Family:
        """One of those grids as it is listed."""
