"""Who works through the shards."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Protocol

from gridwright.core.errors import RunFailure
from gridwright.kernels.pool import ITEMS_AHEAD_PER_THREAD, Answer, Item, ordered_map

FAR_AHEAD = 64  # shards for each thread, where they differ in length: a long one must not leave the other threads idle


class ClusterFailure(RunFailure):
    """The cluster cannot do the work, which is itself sound."""


class Workers(Protocol):
    @property
    def threads(self) -> int:
        """How many shards are worked on at once."""

    def map(self, work: Callable[[Item], Answer], shards: Iterable[Item], ahead: int = ...) -> Iterator[Answer]:
        """Each shard's answer once, in the order given. An error, of the work or the shards, comes in its place."""


class Threads(NamedTuple):
    threads: int

    def map(
        self, work: Callable[[Item], Answer], shards: Iterable[Item], ahead: int = ITEMS_AHEAD_PER_THREAD
    ) -> Iterator[Answer]:
        return ordered_map(work, shards, self.threads, ahead)
