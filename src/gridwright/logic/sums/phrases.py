"""The phrases from which the sum techniques' sentences are made."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import comb

import numpy as np

from gridwright.core.rules import Line
from gridwright.core.words import in_ranges, listed, sentence
from gridwright.logic.board import Board, full_membership
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.scene import in_words
from gridwright.logic.sums.search import Listing, Series

SHORTEST_RANGE = 4  # numbers
MOST_SETS_TRIED = 300  # in listing series for a sentence


def added(terms: Iterable[object]) -> str:
    return "+".join(map(str, terms))


def either(lists: Iterable[Series]) -> str:
    return listed(lists, "or", added, whole=True)


def among(numbers: Iterable[int], joint: str = "and") -> str:
    return listed(in_ranges(numbers, SHORTEST_RANGE), joint, whole=True)


def names(board: Board, cells: Iterable[int], joint: str = "and") -> str:
    return listed(cells, joint, board.rules.cell_name, whole=True)


def needs(board: Board, line: Line) -> str:
    """`needs 12`, or `needs 30 − 18 = 12`."""
    need = board.need(line)
    return f"needs {need if need == line.sum else f'{line.sum} − {line.sum - need} = {need}'}"


def with_candidates(board: Board, cells: Sequence[int]) -> str:
    """`A1 (3, 7), and B1 and C1 (8–11)`."""
    alike = defaultdict(list)
    for cell in cells:
        alike[", ".join(in_ranges(board.candidates(cell), SHORTEST_RANGE))].append(cell)
    *parts, last = (f"{names(board, same)} ({numbers})" for numbers, same in alike.items())
    return f"{', '.join(parts)}{',' * (len(alike) < len(cells))} and {last}" if parts else last


def _source(board: Board, cells: Sequence[int]) -> str:
    """Candidates are shown, unless they are just the numbers that have not been used."""
    used = np.count_nonzero(board.filled) if board.rules.is_arrangement else 0
    if (board.possible[cells].sum(axis=1) == len(board.rules.numbers) - used).all():
        return f"{in_words(len(cells))} {'unused ' * bool(used)}numbers"
    return with_candidates(board, cells)


def confined(board: Board, cells: Sequence[int]) -> list[int]:
    """The numbers that some group can put only in these cells, less those that the candidates plainly force."""
    rules, own = board.rules, board.possible[cells]
    if own.any(axis=0).sum() <= len(cells):
        return []
    holds = full_membership(rules)
    meeting = holds[holds[:, cells].any(axis=1)]
    inside = meeting[:, cells] @ own
    is_confined = ((inside > 0) & (inside == meeting @ board.possible)).any(axis=0)
    return [rules.numbers[index] for index in np.flatnonzero(is_confined & ~own[own.sum(axis=1) == 1].any(axis=0))]


def _in_cells(board: Board, listing: Listing) -> str:
    """`In the cage at r1c1, 16 in two cells is 7+9.` Candidates are shown only if they rule out some other series."""
    line, series, _ = listing
    cells, need, placed = board.blanks(line), board.need(line), board.placed(line)
    opening = f"{line.name} {needs(board, line)} more, and" if placed else f"in {line.name},"
    if are_all_series(series, board.rules.numbers):
        proviso = ""
    elif are_all_series(series, [number for number in board.rules.numbers if number not in placed]):
        proviso = f", without {among(placed, 'or')},"
    else:
        proviso = f", from {with_candidates(board, cells)},{_with_confined(board, cells, series)}"
    count = f"{in_words(len(cells))} cell{'s' * (len(cells) > 1)}"
    return sentence(f"{opening} {need} in {count}{proviso} is {either(series)}")


def _with_confined(board: Board, cells: Sequence[int], series: Sequence[Series]) -> str:
    """` with the 6 that box 1 has no other place for,`, if the candidates alone would leave more series."""
    if are_all_series(series, sorted({number for cell in cells for number in board.candidates(cell)})):
        return ""
    by_group = defaultdict(list)
    for number in confined(board, cells):
        groups = (group for group in board.rules.groups if board.rules.is_full(group))
        places = ((group, set(board.places(number, group.cells))) for group in groups)
        by_group[next(group.name for group, own in places if own and own.issubset(cells))].append(number)
    parts = [f"the {among(numbers)} that {name} has no other place for" for name, numbers in by_group.items()]
    return f" with {listed(parts)}," * bool(parts)


def are_all_series(series: Sequence[Series], numbers: Sequence[int]) -> bool:
    """Whether these numbers plainly make no other series of that length and sum."""
    length = len(series[0])
    is_quick = comb(len(numbers), length) <= MOST_SETS_TRIED
    return is_quick and len(series) == _count_series(tuple(numbers), length, sum(series[0]))


@functools.lru_cache(maxsize=4096)
def _count_series(numbers: tuple[int, ...], length: int, total: int) -> int:
    return sum(sum(series) == total for series in combinations(numbers, length))


def series_of(board: Board, listing: Listing) -> str:
    """`Row 2 needs 12 from four numbers: 1+2+3+6 or 1+2+4+5.`"""
    line, series, _ = listing
    cells = board.blanks(line)
    if series and not board.rules.is_arrangement:
        return _in_cells(board, listing)
    demand = f"{needs(board, line)} from {_source(board, cells)}"
    if taken := confined(board, cells):
        demand = f"must take {among(taken)}, which can go nowhere else, and {demand}"
    if line in board.facts and series:
        return sentence(f"{line.name} {demand}, and earlier steps leave only {either(series)}")
    if line in board.facts:
        return sentence(f"{line.name} {demand}, but none of the series that earlier steps left it makes that")
    if not series:
        return sentence(f"{line.name} {demand}, but there is no way to make that")
    return sentence(f"{line.name} {demand}: {'only ' * (len(series) == 1)}{either(series)}")


def losses(board: Board, eliminations: Iterable[Candidate], order: Sequence[int] = ()) -> list[str]:
    """For each set of cells that fare alike, what they lose or, if that is shorter, what they keep.

    With an order for the cells, as along a path, a range that they keep counts as short.
    """
    lost, alike = defaultdict(set), defaultdict(list)
    for cell, number in sorted(
        eliminations, key=lambda each: order.index(each.cell) if each.cell in order else len(order) + each.cell
    ):
        lost[cell].add(number)
    for cell, numbers in lost.items():
        kept = set(board.candidates(cell)) - numbers
        is_shorter = 0 < len(kept) <= len(numbers) or (bool(order) and 0 < len(among(kept)) < len(among(numbers)))
        alike[f"must be {among(kept, 'or')}" if is_shorter else f"cannot be {among(numbers, 'or')}"].append(cell)
    return [f"{names(board, cells)} {fate}" for fate, cells in alike.items()]


def divided(finding: Finding, cells: Sequence[int]) -> tuple[list[Candidate], list[Candidate]]:
    """The eliminations inside the cells, and those outside."""
    inside = [candidate for candidate in finding.eliminations if candidate.cell in cells]
    return inside, [candidate for candidate in finding.eliminations if candidate.cell not in cells]
