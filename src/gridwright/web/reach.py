"""Whether a rule that is partly filled in can still be obeyed."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress

import numpy as np

from gridwright.core.diagrams import REFUSED, Diagram, unrolled
from gridwright.core.errors import TooLarge
from gridwright.core.machines import Machine
from gridwright.core.parts import Relation, WeightedSum
from gridwright.core.rules import Line, Rules
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding

LARGEST_EXACT_SUM = 1 << 20  # a set of sums is one integer, with a bit for each
MOST_STATES = 512
MOST_NUMBERS_TRIED = 64  # one by one, in a line
LINES_KEPT = 4096  # a move changes few lines, so the rest are answered from memory

Choices = tuple[tuple[int, ...], ...]  # the candidates of each empty cell


def ties_out_of_reach(rules: Rules, cells: Sequence[int]) -> Iterator[Relation | WeightedSum]:
    """Those with some cells filled and some empty, which are broken whatever numbers the empty ones take."""
    ties: list[Relation | WeightedSum] = [*rules.weighted_sums, *rules.relations]
    for part in ties:
        held = tuple(cells[cell] for cell in part.cells)
        if any(held) and not all(held):
            if isinstance(part, Relation):
                can_hold = _can_pass(part.machine, held, rules.numbers)
            else:
                can_hold = _can_balance(part, held, rules.numbers)
            if not can_hold:
                yield part


def _can_balance(part: WeightedSum, held: Sequence[int], numbers: Sequence[int]) -> bool:
    ends = [
        sorted(weight * (number or end) for end in (numbers[0], numbers[-1]))
        for weight, number in zip(part.weights, held, strict=True)
    ]
    least, most = map(sum, zip(*ends, strict=True))
    return bool(least <= part.sum <= most)


@lru_cache(LINES_KEPT)
def _can_pass(machine: Machine, held: tuple[int, ...], numbers: tuple[int, ...]) -> bool:
    diagram, nodes = _diagram(machine, len(held), numbers), np.zeros(1, np.int32)
    for layer, number in zip(diagram.layers if diagram else (), held, strict=False):
        following = layer[nodes, numbers.index(number)] if number else layer[nodes]
        nodes = np.unique(following[following != REFUSED])
    return len(nodes) > 0


@lru_cache(LINES_KEPT)
def _diagram(machine: Machine, length: int, numbers: tuple[int, ...]) -> Diagram | None:
    """None if it is too large, which is slow to find out."""
    try:
        return unrolled(machine, length, numbers)
    except TooLarge:
        return None


def lines_out_of_reach(board: Board) -> list[Line]:
    """Those with empty cells that no choice of their candidates completes."""
    rules, filled = board.rules, board.filled.tolist()
    groups = {frozenset(group.cells) for group in rules.groups}
    candidates = [tuple(compress(rules.numbers, cell)) for cell in board.possible.tolist()] if rules.lines else []

    def is_stuck(line: Line) -> bool:
        choices = tuple(sorted(candidates[cell] for cell in line.cells if not filled[cell]))
        all_differ = frozenset(line.cells) in groups or rules.all_differ(line.cells)
        need = line.sum - sum(filled[cell] for cell in line.cells)
        return bool(choices) and not _can_make(need, choices, all_differ)

    return list(filter(is_stuck, rules.lines))


def within_sums(board: Board) -> Board:
    """Less each candidate that is in no combination of one of its cell's lines."""
    misfits = list[Candidate]()
    for line in board.rules.lines:
        empty, all_differ = board.blanks(line), board.rules.all_differ(line.cells)
        pool = tuple(compress(board.rules.numbers, np.any(board.possible[empty], axis=0)))
        for number in pool if len(pool) <= MOST_NUMBERS_TRIED else ():
            others = tuple(other for other in pool if other != number or not all_differ)
            if not _can_make(board.need(line) - number, (others,) * (len(empty) - 1), all_differ):
                misfits += [Candidate(cell, number) for cell in empty]
    return board.after(Finding(eliminations=misfits))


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
