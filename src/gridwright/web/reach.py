"""Whether a line's empty cells can still make up its sum."""

import math
from collections import Counter
from functools import lru_cache

from gridwright.core.rules import Line
from gridwright.logic.board import Board

LARGEST_EXACT_SUM = 1 << 20  # a set of sums is one integer, with a bit for each
MOST_STATES = 512
LINES_KEPT = 4096  # a move changes few lines, so the rest are answered from memory

Choices = tuple[tuple[int, ...], ...]  # the candidates of each empty cell


def lines_out_of_reach(board: Board) -> list[Line]:
    """Those with empty cells that no choice of their candidates completes."""
    rules = board.rules
    groups = {frozenset(group.cells) for group in rules.groups}
    candidates = {
        cell: tuple(board.candidates(cell)) for cell in {*(cell for line in rules.lines for cell in line.cells)}
    }

    def is_stuck(line: Line) -> bool:
        choices = tuple(sorted(candidates[cell] for cell in board.blanks(line)))
        all_differ = frozenset(line.cells) in groups or rules.all_differ(line.cells)
        return bool(choices) and not _can_make(board.need(line), choices, all_differ)

    return list(filter(is_stuck, rules.lines))


@lru_cache(LINES_KEPT)
def _can_make(total: int, choices: Choices, all_differ: bool) -> bool:
    if not all(choices) or not sum(map(min, choices)) <= total <= sum(map(max, choices)):
        return False
    if total > LARGEST_EXACT_SUM:
        return True
    sums = _sums_of_different(total, choices) if all_differ else _sums(total, choices)
    return bool(sums >> total & 1)


def _sums(largest: int, choices: Choices) -> int:
    sums = 1
    for numbers in choices:
        before, sums = sums, 0
        for number in numbers:
            sums |= before << number if number <= largest else 0
    return sums


def _sums_of_different(largest: int, choices: Choices) -> int:
    """Each number in turn goes to one cell or to none. Cells with the same candidates need only be counted."""
    alike = Counter(map(frozenset, choices))
    pool = frozenset().union(*alike)
    if math.prod(count + 1 for count in alike.values()) > MOST_STATES:
        alike = Counter({pool: len(choices)})  # which may miss a line that is stuck, but flags none that is not
    sums = {tuple(alike.values()): 1}  # by how many cells of each sort are still empty
    for number in (number for number in pool if number <= largest):
        for empty, made in list(sums.items()):
            for sort, numbers in enumerate(alike):
                if empty[sort] and number in numbers:
                    after = (*empty[:sort], empty[sort] - 1, *empty[sort + 1 :])
                    sums[after] = sums.get(after, 0) | made << number
    return sums.get((0,) * len(alike), 0)
