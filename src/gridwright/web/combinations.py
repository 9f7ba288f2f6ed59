"""The sets of numbers that would complete a line, or a cage that has another rule than a sum."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from gridwright.constraints.constraint import Constraint
from gridwright.constraints.obeying import obeys
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.parts import Line, Part, Relation
from gridwright.core.rules import Rules
from gridwright.core.values import Grid
from gridwright.families.family import Record
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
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
    try:
        found = _completions(board, chosen)
    except TooLarge:
        raise TooLarge(f"{chosen.name} has too many series to list; fill in more of it first") from None
    return {"count": len(found), "series": found[:limit].tolist(), "placed": _placed(board, chosen)}


def within_cages(board: Board) -> Board:
    """Less each candidate that is in no combination of its cell's cage."""
    misfits = list[Candidate]()
    for cage in cages_of(board.rules):
        with suppress(TooLarge):
            unused = set(board.rules.numbers).difference(_completions(board, cage).ravel().tolist())
            misfits += [Candidate(cell, number) for cell in _empty(board, cage) for number in unused]
    return board.after(Finding(eliminations=misfits))


def _empty(board: Board, chosen: Cage | Line) -> list[int]:
    return [cell for cell in chosen.cells if not board.filled[cell]]


def _placed(board: Board, chosen: Cage | Line) -> list[int]:
    return sorted(filter(None, board.filled[list(chosen.cells)].tolist()))


def _completions(board: Board, chosen: Cage | Line) -> Grid:
    """A row for each set."""
    rules, empty = board.rules, _empty(board, chosen)
    pool = sorted({number for cell in empty for number in board.candidates(cell)})
    if not pool or (isinstance(chosen, Line) and board.need(chosen) < 0):
        return np.empty((0, len(empty)), np.int64)
    found = _for_cage(board, chosen, pool) if isinstance(chosen, Cage) else _for_line(board, chosen, pool)
    for bag in (bag for bag in rules.bags if {*empty} <= {*bag.cells}):
        for number, copies in zip(rules.numbers, rules.copies, strict=True):
            left = max(copies - np.count_nonzero(board.filled[list(bag.cells)] == number), 0)
            found = found[(found == number).sum(axis=1) <= left]
    if len(found) <= MOST_LAID_OUT and len(empty) <= LONGEST_LAID_OUT and not rules.all_differ(chosen.cells):
        found = found[[_can_lay_out(board, empty, numbers, {}) for numbers in found.tolist()]]
    return found


def _for_line(board: Board, line: Line, pool: Series) -> Grid:
    if pool[-1] > LARGEST_PART:
        raise TooLarge
    excluded, distinct = set(range(1, pool[-1])).difference(pool), board.rules.all_differ(line.cells)
    return partitions(board.need(line), len(board.blanks(line)), 1, pool[-1], distinct, excluded)


def _for_cage(board: Board, cage: Cage, pool: Series) -> Grid:
    placed, length = _placed(board, cage), len(_empty(board, cage))

    def fits(numbers: Series) -> bool:
        held = dict(zip(cage.cells, (*placed, *numbers), strict=True))
        return all(obeys(part, [held[cell] for cell in part.cells]) for part in cage.parts)

    if math.comb(len(pool) + length - 1, length) > MOST_SETS_TRIED:
        raise TooLarge
    return np.array(list(filter(fits, combinations_with_replacement(pool, length))), np.int64).reshape(-1, length)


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
