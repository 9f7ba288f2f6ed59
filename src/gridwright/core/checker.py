"""What it means to be a solution. This owes nothing to any solver, and is the tests' oracle."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.results import Fault
from gridwright.core.rules import Rules
from gridwright.core.values import Grid, numbers_in_words
from gridwright.core.words import listed


def faults(rules: Rules, grid: Grid) -> Iterator[Fault]:
    """Every way in which the grid is not a solution. 0 is an empty cell."""
    cells = grid.ravel().tolist()
    yield from _wrong_cells(rules, cells)
    yield from repeats(rules, cells)
    yield from wrong_sums(rules, cells)
    if empty := [cell for cell, number in enumerate(cells) if not number]:
        yield _fault(rules, empty, f"{_names(rules, empty)} {'is' if len(empty) == 1 else 'are'} empty")


def have_every_number(rules: Rules, grids: NDArray[Any]) -> NDArray[np.bool_]:
    """For each grid, whether every group holds all the numbers. They are 1 to at most 64, and fill a group."""
    largest = len(rules.numbers)
    every_number = (1 << largest) - 1
    bit_of = np.array([0, *(1 << index for index in range(largest)), 0], np.min_scalar_type(every_number))
    bits = bit_of.take(grids.reshape(len(grids), -1).T, mode="clip")
    held = np.bitwise_or.reduce(bits[[group.cells for group in rules.groups], :], axis=1)
    complete: NDArray[np.bool_] = np.all(held == every_number, axis=0)
    return complete


def _wrong_cells(rules: Rules, cells: Sequence[int]) -> Iterator[Fault]:
    numbers = set(rules.numbers)
    for cell, (number, given) in enumerate(zip(cells, rules.givens.ravel().tolist(), strict=True)):
        marks = rules.candidates[cell] if rules.candidates else ()
        if number and number not in numbers:
            but = f"the numbers are {numbers_in_words(rules.numbers)}"
        elif number and given and number != given:
            but = f"{given} is given there"
        elif number and marks and number not in marks:
            but = f"must be {listed(marks, 'or')}"
        else:
            continue
        yield _fault(rules, [cell], f"{rules.cell_name(cell)} is {number}, but {but}")


def repeats(rules: Rules, cells: Sequence[int]) -> Iterator[Fault]:
    for group in rules.groups:
        numbers = [cells[cell] for cell in group.cells if cells[cell]]
        if len(set(numbers)) == len(numbers):
            continue
        places = defaultdict(list)
        for cell in group.cells:
            places[cells[cell]].append(cell)
        for number, where in places.items():
            if number and len(where) > 1:
                times = "twice" if len(where) == 2 else f"{len(where)} times"
                yield _fault(rules, where, f"{number} appears {times} in {group.name}: {_names(rules, where)}")


def wrong_sums(rules: Rules, cells: Sequence[int]) -> Iterator[Fault]:
    """Lines that are full and miss their sum, or are past it already."""
    for line in rules.lines:
        numbers = [cells[cell] for cell in line.cells]
        if all(numbers) and sum(numbers) != line.sum:
            yield _fault(rules, line.cells, f"{line.name} adds up to {sum(numbers)}, not {line.sum}")
        elif any(numbers) and sum(numbers) > line.sum:
            yield _fault(rules, line.cells, f"{line.name} adds up to {sum(numbers)} already, more than {line.sum}")


def _names(rules: Rules, cells: Iterable[int]) -> str:
    return listed(cells, name=rules.cell_name)


def _fault(rules: Rules, cells: Iterable[int], text: str) -> Fault:
    return Fault(text, tuple(map(rules.position, cells)))
