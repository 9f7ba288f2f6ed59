"""Random jigsaw regions and killer cages."""

import functools
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from gridwright.core.values import Grid
from gridwright.families.recipe import Random
from gridwright.sudoku.layout import Cage

SWAPS_TRIED_PER_CELL = 12


@functools.cache
def _neighbours(size: int) -> list[list[int]]:
    return [
        [
            other_row * size + other_column
            for other_row, other_column in ((row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column))
            if 0 <= other_row < size and 0 <= other_column < size
        ]
        for row, column in np.ndindex(size, size)
    ]


def plain_regions(box: tuple[int, int]) -> list[int]:
    """Each cell's box. A grid with no boxes is cut along a path that winds through bands of rows."""
    height, width = box
    size = height * width
    rows, columns = np.divmod(np.arange(size * size), size)
    if 1 not in box:
        return list((rows // height * height + columns // width).tolist())
    bands = rows * round(size**0.5) // size
    along = np.where(bands % 2, size - 1 - columns, columns)
    return list((np.lexsort((rows, along, bands)).argsort() // size).tolist())


def jumbled(regions: list[int], size: int, random: Random, solution: Grid | None = None) -> list[int]:
    """Neighbouring regions swap cells, and stay in one piece. Given a solution, they swap equal numbers to keep it."""
    regions, neighbours = list(regions), _neighbours(size)
    members = [{cell for cell, region in enumerate(regions) if region == label} for label in range(size)]
    numbers = [0] * len(regions) if solution is None else solution.tolist()
    for cell, side, pick in random.integers(
        0, (size * size, 12, 1 << 20), (SWAPS_TRIED_PER_CELL * size**2, 3)
    ).tolist():
        own, other = regions[cell], regions[neighbours[cell][side % len(neighbours[cell])]]
        if own == other:
            continue
        offers = sorted(
            offer
            for offer in members[other]
            if numbers[offer] == numbers[cell] and not members[own].isdisjoint(neighbours[offer])
        )
        if offers:
            swapped = {cell, partner := offers[pick % len(offers)]}
            if all(_is_connected(members[label] ^ swapped, neighbours) for label in (own, other)):
                members[own] ^= swapped
                members[other] ^= swapped
                regions[cell], regions[partner] = other, own
    return regions


def _is_connected(cells: Collection[int], neighbours: list[list[int]]) -> bool:
    unreached = set(cells)
    frontier = [unreached.pop()]
    while frontier:
        reached = unreached.intersection(neighbours[frontier.pop()])
        unreached -= reached
        frontier += reached
    return not unreached


def random_cages(
    solution: Grid, size: int, sizes: Sequence[int], random: Random, kept: Iterable[Cage]
) -> tuple[Cage, ...]:
    """Cages in one piece that cover the flat solution. Hemmed-in cells go first, so that few are left alone."""
    numbers, neighbours = solution.tolist(), _neighbours(size)
    rank = random.random(len(numbers)).tolist()
    cages = [cage.flat_cells(size) for cage in kept]
    free = set(range(len(numbers))).difference(*cages)

    def fits(cell: int, cage: list[int]) -> bool:
        return all(numbers[member] != numbers[cell] for member in cage)

    def freedom(cell: int) -> float:
        return float(len(free.intersection(neighbours[cell])) + rank[cell])

    while free:
        cage, wanted = [min(free, key=freedom)], min(int(random.choice(sizes)), size - 1)
        free.remove(cage[0])
        while len(cage) < wanted and (
            options := [cell for member in cage for cell in neighbours[member] if cell in free and fits(cell, cage)]
        ):
            cage.append(options[random.integers(len(options))])
            free.remove(cage[-1])
        if len(cage) == 1 and (
            hosts := [host for host in cages if fits(cage[0], host) and set(host) & set(neighbours[cage[0]])]
        ):
            min(hosts, key=len).extend(cage)
        else:
            cages.append(cage)
    return tuple(
        Cage(sum(numbers[cell] for cell in cage), tuple((cell // size + 1, cell % size + 1) for cell in cage))
        for cage in sorted(map(sorted, cages))
    )


def cages_away_from(cells: Iterable[int], cages: Iterable[Cage], size: int) -> list[Cage]:
    """Those that neither hold nor touch any of the cells."""
    near = {other for cell in cells for other in (cell, *_neighbours(size)[cell])}
    return [cage for cage in cages if near.isdisjoint(cage.flat_cells(size))]
