"""Base and cover: some choices need so many true candidates, and as many other choices hold all that they have.

In a fish the bases are one number's places in groups. In a multi-sector locked set (MSLS) or an SK loop they are cells.
"""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product

import numpy as np

from gridwright.core.rules import Group
from gridwright.core.words import clauses
from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.scene import Scene, cells_in, numbers_named
from gridwright.logic.space import Space, coverings, least_covering, members, open_candidates, space_of, union

Shape = tuple[tuple[int, ...], tuple[int, ...]]  # a fish's bases and covers

LARGEST_FISH = 4
MOST_VICTIMS = 24  # candidates; there are more only while much simpler techniques apply
MOST_BASES = 16  # the groups with the fewest places, from which they are picked
MOST_FISH = 100  # of one size, against one of them
SECTOR_SIZES = (3, 4, 5)  # how many rows, and how many columns
MOST_SECTOR_SETS = 60  # that are looked at closely
FEWEST_SECTOR_CELLS = 12


def _groups(space: Space, choices: Sequence[int]) -> list[Group]:
    return sorted(filter(None, map(space.choices.get, choices)), key=lambda group: group.name)


def _twice(sets: Sequence[int]) -> int:
    return union(one & other for one, other in combinations(sets, 2))


def _can_be_completed(space: Space, places: int, choices: Sequence[int]) -> bool:
    """Whether one number can go once in each of these groups."""
    if not choices:
        return True
    return any(
        _can_be_completed(space, places & ~space.rivals[index], [each for each in choices if not each >> index & 1])
        for index in members(min((choice & places for choice in choices), key=int.bit_count))
    )


@dataclass(frozen=True)
class Fish:
    """A franken fish has a box among its groups. A mutant one has rows and columns on the same side."""

    is_mutant: bool

    def __call__(self, board: Board) -> Iterator[Finding]:
        space, live = space_of(board.rules), open_candidates(board)
        return (_fish(space, live, *shape) for shape in _shapes(space, live) if self._suits(space, shape))

    def _suits(self, space: Space, shape: Shape) -> bool:
        bases, covers = ({group.kind for group in _groups(space, side)} for side in shape)
        is_mutant = len(bases - {"box"}) > 1 or len(covers - {"box"}) > 1
        return is_mutant if self.is_mutant else not is_mutant and "box" in bases | covers


@functools.lru_cache(maxsize=2)
def _shapes(space: Space, live: int) -> list[Shape]:
    """Of every kind of fish, the smallest first."""
    victims = list(islice(_possible_victims(space, live), MOST_VICTIMS))
    searches = (_fish_against(space, *each, size) for size, each in product(range(2, LARGEST_FISH + 1), victims))
    return list(dict.fromkeys(shape for search in searches for shape in islice(search, MOST_FISH)))


def _possible_victims(space: Space, live: int) -> Iterator[tuple[int, list[int], int]]:
    """The only candidates that a fish could rule out, each with its number's places and groups. They are few."""
    for number in space.numbers:
        places = live & number
        choices = [choice for choice, group in space.choices.items() if group and choice & places]
        for index in members(places):
            others = [choice for choice in choices if not choice >> index & 1]
            if not _can_be_completed(space, places & ~space.rivals[index], others):
                yield places, choices, index


def _apart(choices: Sequence[int], places: int, size: int) -> Iterator[tuple[int, ...]]:
    """The ways to pick so many that have none of the places in common."""
    for index, first in enumerate(choices):
        if size == 1:
            yield (first,)
        else:
            later = [choice for choice in choices[index + 1 :] if not choice & first & places]
            yield from ((first, *rest) for rest in _apart(later, places, size - 1))


def _fish_against(space: Space, places: int, choices: list[int], victim: int, size: int) -> Iterator[Shape]:
    """If the victim were true, the bases would be left with one cover too few."""
    left, own = places & ~space.rivals[victim], [choice for choice in choices if choice >> victim & 1]
    others = [choice for choice in choices if choice not in own and choice & left]
    narrowest = sorted(others, key=lambda choice: (choice & left).bit_count())[:MOST_BASES]
    for bases in _apart(sorted(narrowest), left, size):
        body = union(bases) & left
        free = [choice for choice in others if choice & body and choice not in bases]
        for covers in coverings(body, free, size - 1):
            if len(covers) == size - 1:
                yield from ((bases, (*covers, last)) for last in own if last & union(bases) & places)


def _fish(space: Space, live: int, bases: Sequence[int], covers: Sequence[int]) -> Finding:
    """A place in two bases counts as a fin, and one in two covers is ruled out like those outside the bases."""
    body = union(bases) & live
    fins = body & (~union(covers) | _twice(bases))
    lost = live & (union(covers) & ~body | _twice(covers)) & space.against_all(fins)
    return Finding(
        eliminations=space.candidates(lost),
        pattern=space.candidates(body & ~fins),
        accents=space.candidates(fins),
        bases=_groups(space, bases),
        covers=_groups(space, covers),
        grounds=union(bases),
    )


def fish_sentence(scene: Scene) -> str:
    number, fins = numbers_named(scene.finding.eliminations), cells_in(scene.finding.accents)
    start = f"Each of {scene.bases} needs its own {number}, and all their places lie in {scene.covers}"
    if not fins:
        return f"{start}. They use up the {number} of each of those, so {scene.outcome}."
    return (
        f"{start}, unless {number} is in a fin: {scene.names(fins, 'or')}. Either a fin is {number}, or they use up "
        f"the {number} of each of those. Either way, {scene.outcome}."
    )


def _locked_set(space: Space, live: int, cells: int, spans: Sequence[int]) -> Iterator[Finding]:
    """If the cells' numbers can go into them only as often as there are cells, each goes in as often as it can."""
    held, covers = cells & live, list[int]()
    count = len(space.cells_of(held))
    for number in space.numbers:
        least = least_covering(held & number, [span & number for span in spans], min(count - len(covers), 4))
        if least is None:
            return
        covers += least
    if len(covers) == count and (lost := live & (union(covers) & ~held | _twice(covers))):
        groups = list(dict.fromkeys(_groups(space, covers)))
        own = [union(cover for cover in covers if space.choices[cover] is group) for group in groups]
        shares = [
            f"{numbers_named(space.candidates(bits))} in {group.name}" for bits, group in zip(own, groups, strict=True)
        ]
        yield Finding(
            eliminations=space.candidates(lost),
            pattern=space.candidates(held),
            covers=groups,
            grounds=cells,
            details=clauses(shares),
        )


def locked_set_sentence(scene: Scene) -> str:
    count = len(cells_in(scene.finding.pattern))
    return (
        f"Take the {count} cells {scene.cells}. Each of their candidates is one of these {count}, and each of these "
        f"can be used only once: {scene.finding.details}. So the cells use them all, and no other cell of "
        f"those groups can: {scene.outcome}."
    )


def sk_loops(board: Board) -> Iterator[Finding]:
    """Four filled cells make a rectangle in four boxes. The loop is the cells in line with them in those boxes."""
    space, live = space_of(board.rules), open_candidates(board)
    boxes = space.of_kind("box")
    for rows, columns in product(combinations(space.of_kind("row"), 2), combinations(space.of_kind("column"), 2)):
        corners = union(rows) & union(columns)
        if not corners & live and len(own := [box for box in boxes if box & corners]) == 4:
            cells = union(own) & union([*rows, *columns])
            if len(space.cells_of(cells & live)) >= FEWEST_SECTOR_CELLS:
                yield from _locked_set(space, live, cells, [*rows, *columns, *own])


def multi_sector_sets(board: Board) -> Iterator[Finding]:
    """The empty cells where some rows cross some columns. Those that lines alone come closest to covering are tried."""
    space, live = space_of(board.rules), open_candidates(board)
    rows, columns, side = space.of_kind("row"), space.of_kind("column"), space.width
    if not len(rows) == len(columns) == side or board.rules.shape != (side, side) or side < max(SECTOR_SIZES):
        return
    picks = [pick for size in SECTOR_SIZES for pick in combinations(range(side), size)]
    chosen = np.array([[line in pick for line in range(side)] for pick in picks], np.int8)
    marks = board.possible.reshape(side, side, side).transpose(2, 0, 1).astype(np.int8)  # number, row, column
    by_rows, by_columns = chosen @ np.sign(marks @ chosen.T), np.sign(chosen @ marks) @ chosen.T
    cells = chosen @ marks.max(axis=0) @ chosen.T
    slack = np.where(cells >= FEWEST_SECTOR_CELLS, np.minimum(by_rows, by_columns).sum(axis=0) - cells, side)
    for index in np.lexsort((cells.ravel(), slack.ravel()))[:MOST_SECTOR_SETS].tolist():
        if slack.flat[index] <= 2:
            across, down = divmod(index, len(picks))
            crossing = space.in_cells(row * side + column for row in picks[across] for column in picks[down])
            yield from _locked_set(space, live, crossing, list(space.groups))
