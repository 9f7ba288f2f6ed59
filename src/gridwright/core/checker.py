"""What it means to be a solution. This owes nothing to any solver, and is the tests' oracle."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import compress, takewhile
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridwright.core.parts import Part
from gridwright.core.results import Fault
from gridwright.core.rules import Group, Rules
from gridwright.core.values import Grid, numbers_in_words
from gridwright.core.words import listed

Getters = list[tuple[Group, Callable[[Sequence[int]], Any], int]]  # each with the group's length

_last_getters: tuple[tuple[Group, ...], Getters] = (), []


def faults(rules: Rules, grid: Grid) -> Iterator[Fault]:
    """Every way in which the grid is not a solution. 0 is an empty cell."""
    cells = grid.ravel().tolist()
    yield from _wrong_cells(rules, cells)
    yield from broken_parts(rules, cells)
    if 0 in cells and (empty := [cell for cell, number in enumerate(cells) if not number and cell not in rules.blocks]):
        yield _fault(rules, empty, f"{_names(rules, empty)} {'is' if len(empty) == 1 else 'are'} empty")


def broken_parts(rules: Rules, cells: Sequence[int]) -> Iterator[Fault]:
    """What the numbers so far break."""
    for find in (repeats, wrong_sums, _broken_restrictions):
        yield from find(rules, cells)
    if rules.weighted_sums or rules.relations:
        yield from _once_each(rules, [*_wrong_weighted_sums(rules, cells), *_broken_relations(rules, cells)])


def _once_each(rules: Rules, broken: Iterable[tuple[Part, Fault]]) -> Iterator[Fault]:
    """A constraint may break in many of its parts. The first speaks for them, and marks the cells of all."""
    by_name: dict[object, list[Fault]] = {}
    for index, (part, fault) in enumerate(broken):
        owner = rules.owners.get(part)
        by_name.setdefault((id(owner), part.name) if owner else index, []).append(fault)
    for same in by_name.values():
        yield Fault(same[0].text, tuple(dict.fromkeys(cell for fault in same for cell in fault.cells)))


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
    numbers, givens = {0, *rules.numbers}, rules.givens.ravel().tolist()
    suspects: Iterable[int] = range(len(cells))
    if numbers.issuperset(cells) and not rules.candidates and not rules.blocks:
        suspects = [cell for cell in compress(suspects, givens) if cells[cell] != givens[cell]]
    for cell in suspects:
        number, given = cells[cell], givens[cell]
        marks = rules.candidates[cell] if rules.candidates else ()
        if number and cell in rules.blocks:
            but = "it is a block, which takes no number"
        elif number and number not in numbers:
            but = f"the numbers are {numbers_in_words(rules.numbers)}"
        elif number and given and number != given:
            but = f"{given} is given there"
        elif number and marks and number not in marks:
            but = f"must be {listed(marks, 'or')}"
        else:
            continue
        yield _fault(rules, [cell], f"{rules.cell_name(cell)} is {number}, but {but}")


def repeats(rules: Rules, cells: Sequence[int]) -> Iterator[Fault]:
    for group, numbers_in, length in _with_getters(rules.groups):
        if len(set(numbers_in(cells))) < length:
            yield from _too_often(rules, group, cells, {})
    for bag in rules.bags:
        yield from _too_often(rules, bag, cells, dict(zip(rules.numbers, rules.copies, strict=True)))


def _with_getters(groups: tuple[Group, ...]) -> Getters:
    """Most groups have no repeat, and a getter shows that several times as fast as a loop."""
    global _last_getters
    known, getters = _last_getters
    if groups is not known:  # the puzzles of a batch share one tuple, which would be slow to hash
        getters = [(group, itemgetter(*group.cells), len(group.cells)) for group in groups if len(group.cells) > 1]
        _last_getters = groups, getters
    return getters


def _too_often(rules: Rules, group: Group, cells: Sequence[int], copies: Mapping[int, int]) -> list[Fault]:
    first: dict[int, int] = {}
    repeated: dict[int, list[int]] = {}
    for cell in group.cells:
        if (number := cells[cell]) not in first:
            first[number] = cell
        elif number:
            repeated.setdefault(number, [first[number]]).append(cell)
    return [
        _repeat(rules, number, where, group)
        for number in (first if len(repeated) > 1 else repeated)
        if len(where := repeated.get(number, [])) > copies.get(number, 1)
    ]


def _repeat(rules: Rules, number: int, cells: Sequence[int], group: Group) -> Fault:
    positions, name = tuple(map(rules.position, cells)), rules.cell_namer
    if len(cells) == 2:
        return Fault(
            f"{number} appears twice in {group.name}: {name(positions[0])} and {name(positions[1])}", positions
        )
    return Fault(f"{number} appears {len(cells)} times in {group.name}: {listed(positions, name=name)}", positions)


def wrong_sums(rules: Rules, cells: Sequence[int]) -> Iterator[Fault]:
    """Lines that are full and miss their sum, or are past it already."""
    for line in rules.lines:
        numbers = [cells[cell] for cell in line.cells]
        if all(numbers) and sum(numbers) != line.sum:
            yield _fault(rules, line.cells, f"{line.name} adds up to {sum(numbers)}, not {line.sum}")
        elif any(numbers) and sum(numbers) > line.sum:
            yield _fault(rules, line.cells, f"{line.name} adds up to {sum(numbers)} already, more than {line.sum}")


def _wrong_weighted_sums(rules: Rules, cells: Sequence[int]) -> Iterator[tuple[Part, Fault]]:
    for part in rules.weighted_sums:
        terms = [(weight, cells[cell]) for cell, weight in zip(part.cells, part.weights, strict=True)]
        if all(number for _, number in terms) and sum(weight * number for weight, number in terms) != part.sum:
            terms.append((-part.sum // (abs(part.sum) or 1), abs(part.sum)))
            added, others = (
                [(sign * weight, number) for weight, number in terms if sign * weight > 0] for sign in (1, -1)
            )
            text = f"{part.name} does not add up: {_side(added)} is not {_side(others)}"
            yield part, _fault(rules, part.cells, text)


def _side(terms: Sequence[tuple[int, int]]) -> str:
    """One side of an equation, with its total: `2×3 + 4 = 10`."""
    written = " + ".join(str(number) if weight == 1 else f"{weight}×{number}" for weight, number in terms)
    total = str(sum(weight * number for weight, number in terms))
    return total if written in ("", total) else f"{written} = {total}"


def _broken_restrictions(rules: Rules, cells: Sequence[int]) -> Iterator[Fault]:
    for restriction in rules.restrictions:
        for cell in restriction.cells:
            if cells[cell] and cells[cell] not in restriction.numbers:
                fits = listed(restriction.numbers) or "nothing"
                text = f"{rules.cell_name(cell)} is {cells[cell]}, but {restriction.name} allows only {fits}"
                yield _fault(rules, [cell], text)


def _broken_relations(rules: Rules, cells: Sequence[int]) -> Iterator[tuple[Part, Fault]]:
    """Each machine reads as far as the cells are filled, and only with the puzzle's own numbers."""
    numbers = set(rules.numbers) if rules.relations else set()
    for relation in rules.relations:
        read = list(takewhile(numbers.__contains__, (cells[cell] for cell in relation.cells)))
        refused, state = relation.machine.first_refused(read)
        if refused is not None or (len(read) == len(relation.cells) and not relation.machine.accepts(state)):
            blamed = relation.cells if refused is None else relation.cells[: refused + 1]
            complaint = getattr(rules.owners.get(relation), "complaint", None)
            if what := complaint(blamed, cells) if complaint else not_allowed(blamed, cells, rules.cell_name):
                yield relation, _fault(rules, blamed, f"{relation.name} {what}")


def not_allowed(blamed: Iterable[int], cells: Sequence[int], name: Callable[[int], str]) -> str:
    return f"does not allow {listed(f'{cells[cell]} in {name(cell)}' for cell in blamed)}"


def _names(rules: Rules, cells: Iterable[int]) -> str:
    return listed(cells, name=rules.cell_name)


def _fault(rules: Rules, cells: Iterable[int], text: str) -> Fault:
    return Fault(text, tuple(map(rules.position, cells)))
