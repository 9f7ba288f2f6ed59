"""Rectangles in which two numbers could trade places: with cells already filled, or with an X-wing on the corners."""

from collections.abc import Iterator
from itertools import combinations, permutations

import numpy as np

from gridwright.core.rules import Rules
from gridwright.core.words import listed
from gridwright.logic.board import Board, membership, permitted
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.memo import remembering_last
from gridwright.logic.scene import Scene, cells_in, numbers_named
from gridwright.logic.space import open_candidates, space_of

Diagonal = tuple[int, int]


@remembering_last
def _rectangles(rules: Rules) -> list[tuple[Diagonal, Diagonal]]:
    """Those of which every group has as much of one diagonal as of the other, with either diagonal first."""
    holds, width = membership(rules.groups, rules.size).astype(np.int8), rules.shape[-1]
    rows, columns = combinations(range(0, rules.size, width), 2), list(permutations(range(width), 2))
    shapes = [((top + a, bottom + b), (top + b, bottom + a)) for top, bottom in rows for a, b in columns]
    shares = holds[:, np.array(shapes, np.int64).reshape(-1, 2, 2)].sum(axis=3)
    return [shapes[index] for index in np.flatnonzero((shares[..., 0] == shares[..., 1]).all(axis=0))]


def _may_trade(board: Board, cells: list[int], numbers: list[int]) -> bool:
    allowed = permitted(board.rules)[np.ix_(cells, list(map(board.index, numbers)))]
    return bool(allowed.all()) and not board.rules.givens.flat[cells].any()


def avoidable_rectangles(board: Board) -> Iterator[Finding]:
    """Filled cells that are not givens count towards a deadly pattern."""
    space, live, filled = space_of(board.rules), open_candidates(board), board.filled.tolist()
    for one, other in _rectangles(board.rules):
        first, second = ({filled[cell] for cell in diagonal} - {0} for diagonal in (one, other))
        if (
            one > other
            or not len(first) == len(second) == 1
            or not _may_trade(board, [*one, *other], [*first, *second])
        ):
            continue
        deadly = [Candidate(cell, number) for cells, (number,) in ((one, first), (other, second)) for cell in cells]
        needed = space.bits(each for each in deadly if not filled[each.cell])
        if not needed or needed & ~live:
            continue
        extras = space.in_cells(space.cells_of(needed)) & live & ~needed
        if lost := needed if needed.bit_count() == 1 else extras and space.against_all(extras) & live:
            yield Finding(eliminations=space.candidates(lost), pattern=sorted(deadly), accents=space.candidates(extras))


def avoidable_sentence(scene: Scene) -> str:
    finding = scene.finding
    wanted = [f"{scene.name(cell)} were {number}" for cell, number in finding.pattern if not scene.board.filled[cell]]
    extras = f"{scene.names(cells_in(finding.accents), 'or')} is {numbers_named(finding.accents, 'or')}"
    return (
        f"None of {scene.cells} is a given. If {listed(wanted)}, then {scene.numbers} could trade places there, and "
        f"the puzzle would have two solutions. So {f'{extras}, and ' * (len(wanted) > 1)}{scene.outcome}."
    )


def crossed_rectangles(board: Board) -> Iterator[Finding]:
    """Type 6: one diagonal has just two numbers, and in two parallel lines one of them fits only in the corners."""
    space, live = space_of(board.rules), open_candidates(board)
    pairs = {cell: board.candidates(cell) for cell in np.flatnonzero(board.possible.sum(axis=1) == 2).tolist()}
    for one, other in _rectangles(board.rules):
        cells, pair = sorted([*one, *other]), pairs.get(one[0])
        if not pair or pair != pairs.get(one[1]) or not _may_trade(board, cells, pair):
            continue
        for number in pair:
            corners = space.bits(Candidate(cell, number) for cell in cells)
            sides = [choice for choice in space.choices if choice & corners and not choice & live & ~corners]
            lines = next((two for two in combinations(sides, 2) if (two[0] ^ two[1]) & live == corners), None)
            if lines:
                yield Finding(
                    eliminations=[Candidate(cell, number) for cell in other],
                    pattern=[
                        Candidate(cell, each) for cell in cells for each in pair if each in board.candidates(cell)
                    ],
                    bases=list(filter(None, map(space.choices.get, lines))),
                )


def crossed_sentence(scene: Scene) -> str:
    finding = scene.finding
    lost, number = cells_in(finding.eliminations), numbers_named(finding.eliminations)
    rest = [cell for cell in cells_in(finding.pattern) if cell not in lost]
    return (
        f"In {scene.bases}, {number} fits only in {scene.cells}, so it fills one diagonal. If that were "
        f"{scene.names(lost)}, then {scene.names(rest)} ({scene.options(rest[0])}) would both take their other number. "
        f"The two could then trade places, and the puzzle would have two solutions. So {scene.outcome}."
    )
