"""Random jigsaw regions and killer cages."""

import functools
import random as plain_random
from collections.abc import Iterable, Sequence

import numpy as np

from gridwright.core.frame import Frame, pieces
from gridwright.core.values import Grid
from gridwright.families.recipe import Random
from gridwright.sudoku.layout import Cage

SWAPS_TRIED_PER_CELL = 12
SIDES, PICKS = 12, 1 << 20  # the first is a multiple of every number of neighbours, so all are as likely


@functools.cache
def _neighbours(size: int) -> list[list[int]]:
    frame = Frame(size, size, ())
    return [sorted(frame.around(cell)) for cell in frame.cells]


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
    for cell, side, pick in random.integers(0, (size**2, SIDES, PICKS), (SWAPS_TRIED_PER_CELL * size**2, 3)).tolist():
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
            if all(len(next(pieces(members[each] ^ swapped, neighbours.__getitem__))) == size for each in (own, other)):
                members[own] ^= swapped
                members[other] ^= swapped
                regions[cell], regions[partner] = other, own
    return regions


def random_cages(
    numbers: Sequence[int], size: int, cells: Iterable[int], sizes: Sequence[int], random: plain_random.Random
) -> tuple[Cage, ...]:
    """Cages in one piece that cover those cells of a flat solution. Hemmed-in cells go first, so few are left alone."""
    neighbours, free, cages = _neighbours(size), set(cells), list[list[int]]()
    freedom = {cell: len(free.intersection(neighbours[cell])) + random.random() for cell in sorted(free)}

    def fits(cell: int, cage: list[int]) -> bool:
        return numbers[cell] not in map(numbers.__getitem__, cage)

    def take(cell: int) -> int:
        del freedom[cell]
        for other in freedom.keys() & neighbours[cell]:
            freedom[other] -= 1
        return cell

    while freedom:
        cage, wanted = [take(min(freedom, key=freedom.__getitem__))], min(random.choice(sizes), size - 1)
        while len(cage) < wanted and (
            options := [cell for member in cage for cell in neighbours[member] if cell in freedom and fits(cell, cage)]
        ):
            cage.append(take(random.choice(options)))
        if len(cage) == 1 and (
            hosts := [host for host in cages if set(host) & set(neighbours[cage[0]]) and fits(cage[0], host)]
        ):
            min(hosts, key=len).extend(cage)
        else:
            cages.append(cage)
    return tuple(
        Cage(sum(numbers[cell] for cell in cage), tuple((cell // size + 1, cell % size + 1) for cell in cage))
        for cage in map(sorted, cages)
    )
