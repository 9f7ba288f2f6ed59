"""A state machine reads the numbers of some cells in order, and says whether a rule allows them."""

import functools
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.core.values import sized, whole_number

MAX_TUPLES = 1_000_000

# For a function that makes a machine. Equal arguments then give the same machine, which is unrolled only once.
remembered = functools.lru_cache(maxsize=4096)


def _any_state(_: Any) -> bool:
    return True


class Machine(NamedTuple):
    """`step(state, number)` gives the next state, or None to refuse the number. `accepts` tests the last state.

    A state is any hashable value but None. The fewer states there are, the quicker the machine is unrolled.
    """

    start: Hashable
    step: Callable[[Any, int], Hashable | None]
    accepts: Callable[[Any], object] = _any_state
    is_reversible: bool = False  # a promise that direction matters to no solution; a large diagram is slow to show it

    def first_refused(self, numbers: Iterable[int]) -> tuple[int | None, Any]:
        """The place of the first number that it refuses, if any, and the state that it had reached."""
        state = self.start
        for place, number in enumerate(numbers):
            if (following := self.step(state, number)) is None:
                return place, state
            state = following
        return None, state

    def allows(self, numbers: Iterable[int]) -> bool:
        refused, state = self.first_refused(numbers)
        return refused is None and bool(self.accepts(state))


def by_test(test: Callable[..., object]) -> Machine:
    """It allows the numbers for which the test, called with them all, is true."""
    if not callable(test):
        raise InvalidInput("a relation's test must be a function of its cells' numbers")
    return Machine((), lambda read, number: (*read, number), lambda read: test(*read))


def by_table(tuples: Any, length: int) -> Machine:
    """It allows just these tuples of numbers."""
    starts = set[Sequence[int]]()
    for index, listed in enumerate(sized(tuples, "the allowed tuples", MAX_TUPLES), 1):
        what = f"allowed tuple {index}"
        numbers = tuple(whole_number(number, f"a number of {what}", 1) for number in sized(listed, what, MAX_TUPLES))
        if len(numbers) != length:
            raise InvalidInput(f"{what} has {len(numbers)} numbers, but the relation has {length} cells")
        starts.update(numbers[:end] for end in range(1, length + 1))
    return Machine((), lambda read, number: longer if (longer := (*read, number)) in starts else None)


@remembered
def occurring(number: int, least: int, most: int) -> Machine:
    """The number comes at least and at most so many times."""

    def step(times: int, read: int) -> int | None:
        return times + (read == number) if times + (read == number) <= most else None

    return Machine(0, step, lambda times: times >= least)
