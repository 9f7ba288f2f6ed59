"""The sets of numbers that would complete a line, or a cage that has another rule than a sum."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from gridwright.constraints.constraint import Constraint
from gridwright.constraints.obeying import obeys
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.parts import Line, Part, Relation
from gridwright.core.rules import Rules
from gridwright.families.family import Record
from gridwright.logic.board import Board
from gridwright.search.partitions import LARGEST_PART, partitions
from gridwright.web.call import Call
from gridwright.web.position import board_of

USUALLY_SHOWN, MOST_SHOWN = 120, 1000
MOST_SETS_TRIED = 100_000
MOST_LAID_OUT, LONGEST_LAID_OUT = 1000, 7  # sets, and cells; past these, a set is listed without trying to place it

Series = Sequence[int]


class Cage(NamedTuple):
    """Its rule takes no notice of the order of its numbers."""

    name: str
    cells: Sequence[int]
    parts: list[Part]


def cages_of(rules: Rules) -> list[Cage]:
    """Those that are not among the lines."""
    owners = {id(owner): owner for part, owner in rules.owners.items() if isinstance(part, Relation)}.values()
    return [
        Cage(owner.name, sorted(owner.cells_ruled), list(owner.parts()))
        for owner in owners
        if isinstance(owner, Constraint) and owner.noun.endswith("cage")
    ]


def series(call: Call) -> Record:
    """The sets are of the numbers that the empty cells can still take."""
    board = board_of(call.puzzle())
    is_cage = "cage" in call.query
    listed = cages_of(board.rules) if is_cage else board.rules.lines
    if not listed:
        raise InvalidInput(
            "this puzzle has no cages but for its lines" if is_cage else "this puzzle has no lines with sums"
        )
    chosen: Cage | Line = listed[call.place("cage" if is_cage else "line", len(listed)) - 1]
    limit = call.place("limit", MOST_SHOWN, default=USUALLY_SHOWN)
    empty = [cell for cell in chosen.cells if not board.filled[cell]]
    placed = sorted(filter(None, board.filled[list(chosen.cells)].tolist()))
    pool = sorted({number for cell in empty for number in board.candidates(cell)})
    try:
        found = _for_cage(chosen, empty, placed, pool) if isinstance(chosen, Cage) else _for_line(board, chosen, pool)
    except TooLarge:
        raise TooLarge(f"{chosen.name} has too many series to list; fill in more of it first") from None
    if len(found) <= MOST_LAID_OUT and len(empty) <= LONGEST_LAID_OUT and not board.rules.all_differ(chosen.cells):
        found = [numbers for numbers in found if _can_lay_out(board, empty, list(numbers), {})]
    for bag in (bag for bag in board.rules.bags if {*empty} <= {*bag.cells}):
        left = Counter(dict(zip(board.rules.numbers, board.rules.copies, strict=True)))
        left -= Counter(board.filled[list(bag.cells)].tolist())
        found = [numbers for numbers in found if Counter(numbers) <= left]
    return {"count": len(found), "series": [list(map(int, numbers)) for numbers in found[:limit]], "placed": placed}


def _for_line(board: Board, line: Line, pool: Series) -> Sequence[Series]:
    need, empty = board.need(line), board.blanks(line)
    if need < 0 or not pool:
        return []
    if pool[-1] > LARGEST_PART:
        raise TooLarge
    excluded = set(range(1, pool[-1])).difference(pool)
    distinct = board.rules.all_differ(line.cells)
    return partitions(need, len(empty), maximum=pool[-1], distinct=distinct, excluded=excluded)  # type: ignore[return-value]


def _for_cage(cage: Cage, empty: Sequence[int], placed: Series, pool: Series) -> list[Series]:
    def fits(numbers: Series) -> bool:
        held = dict(zip(cage.cells, (*placed, *numbers), strict=True))
        return all(obeys(part, [held[cell] for cell in part.cells]) for part in cage.parts)

    if not pool:
        return []
    if math.comb(len(pool) + len(empty) - 1, len(empty)) > MOST_SETS_TRIED:
        raise TooLarge
    return list(filter(fits, combinations_with_replacement(pool, len(empty))))


def _can_lay_out(board: Board, cells: Sequence[int], numbers: list[int], laid: dict[int, int]) -> bool:
    """Whether the numbers can go in the cells with no two alike that see each other."""
    if not cells:
        return True
    cell = cells[0]
    for number in set(numbers).difference(held for other, held in laid.items() if board.sees(cell, other)):
        rest = numbers.copy()
        rest.remove(number)
        if _can_lay_out(board, cells[1:], rest, laid | {cell: number}):
            return True
    return False
