"""Grouping small pieces of work, so that a group is worth handing over, and yet soon done."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from gridwright.core.errors import InvalidInput
from gridwright.kernels.pool import Item

PORTION_SECONDS = 0.25
CLOCK_TICK = 1e-6
MEMORY = 0.8  # how much the earlier portions still count for, after each new one


class Portions:
    """Each has one item until the pace is known. Then they grow, by one at a time, as far as it allows."""

    def __init__(self, largest: int) -> None:
        self._largest, self._affordable = largest, 1
        self._size, self._items, self._seconds = 0, 0.0, 0.0

    def measured(self, items: int, seconds: float) -> None:
        self._items, self._seconds = MEMORY * self._items + items, MEMORY * self._seconds + seconds
        self._affordable = max(int(PORTION_SECONDS * self._items / max(self._seconds, CLOCK_TICK)), 1)

    def of(self, items: Iterable[Item]) -> Iterator[list[Item]]:
        for portion in in_lists(items, lambda: min(self._size + 1, self._affordable, self._largest)):
            self._size = max(len(portion), min(self._size, self._affordable))  # the last may be short
            yield portion


def in_lists(items: Iterable[Item], size: Callable[[], int]) -> Iterator[list[Item]]:
    """If the rest of the items cannot be read, those before still come first."""
    remaining = iter(items)
    while True:
        portion = list[Item]()
        try:
            portion.extend(islice(remaining, size()))
        except InvalidInput:
            yield from filter(None, [portion])
            raise
        if not portion:
            return
        yield portion
