"""Machines that several types of constraint share, and ways to keep their parts small."""

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import combinations, pairwise
from typing import Any

from gridwright.core.frame import Cells
from gridwright.core.machines import Machine, remembered

FEW_NUMBERS = 9  # with no more, a machine can afford to remember which numbers it has read
FEW_STEPS = 50_000
FEW_SETS = 8

NEVER = Machine(0, lambda state, number: None)


@remembered
def neighbours(test: Callable[..., object], *settings: Hashable) -> Machine:
    """Each number and the next pass `test(number, next, *settings)`."""
    return Machine(0, lambda last, number: number if not last or test(last, number, *settings) else None)


EQUAL = neighbours(operator.eq)


def differ_by(first: int, second: int, difference: int) -> bool:
    return abs(first - second) == difference


def differ_by_at_least(first: int, second: int, difference: int) -> bool:
    return abs(first - second) >= difference


def have_ratio(first: int, second: int, ratio: int) -> bool:
    return max(first, second) == ratio * min(first, second)


def add_up_to(first: int, second: int, total: int) -> bool:
    return first + second == total


def fail(first: int, second: int, test: Callable[..., object], *settings: Any) -> bool:
    return not test(first, second, *settings)


@remembered
def pointing(own_place: int, wanted: int) -> Machine:
    """A cell of a line, and then the others in order. Its number is the place, from 1, that holds the wanted number."""
    start, found = -1, 0

    def step(to_go: int, number: int) -> int | None:
        if to_go == start and number != own_place:
            return number - (number > own_place)
        if to_go in (start, 1):
            return found if number == wanted else None
        return max(to_go - 1, found)

    return Machine(start, step, lambda to_go: to_go == found)


@remembered
def is_small(machine: Machine, length: int, numbers: tuple[int, ...]) -> bool:
    """Whether the machine unrolls quickly. If not, a constraint states its rule in smaller parts, which prune less."""
    states, steps = {machine.start}, 0
    for _ in range(length if len(numbers) > FEW_NUMBERS else 0):
        if (steps := steps + len(states) * len(numbers)) > FEW_STEPS:
            return False
        states = {machine.step(state, number) for state in states for number in numbers} - {None}
    return True


def to_compare(sets: Sequence[Cells]) -> Iterable[tuple[Cells, Cells]]:
    """Pairs that link all the sets. The shortest, which say most, are compared with all others, if those are few."""
    if len(sets) > FEW_SETS:
        return pairwise(sets)
    shortest = min(map(len, sets))
    return (pair for pair in combinations(sets, 2) if shortest in map(len, pair))


@remembered
def thirds(numbers: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """The low, the middle and the high numbers. Nothing, if they cannot be shared out equally."""
    size, spare = divmod(len(numbers), 3)
    return () if spare else (numbers[:size], numbers[size:-size], numbers[-size:])


@remembered
def by_remainder(numbers: tuple[int, ...], modulus: int) -> tuple[tuple[int, ...], ...]:
    """The numbers, sorted into those with the same remainder."""
    remainders = dict.fromkeys(number % modulus for number in numbers)
    return tuple(tuple(number for number in numbers if number % modulus == remainder) for remainder in remainders)


def band_of(number: int, bands: Sequence[Sequence[int]]) -> int:
    """Which of these sets of numbers has the number."""
    return next(index for index, band in enumerate(bands) if number in band)
