"""Swapping two numbers of a row or of a column turns a table into one with other sums.

So a strip takes its witnesses from the strips that were settled before it. A witness is a table, and stands for all
that swaps within the last two columns make of it: their sums are a subset sum, which one word holds for the whole
strip. A place that two different tables reach has several solutions.

Settled strips are kept in a hash table, under their exact sums. A clash loses witnesses, and never invents one.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from gridwright.core.values import Grid
from gridwright.kernels.bits import lowest, without_lowest
from gridwright.kernels.jit import Struct, inline
from gridwright.kernels.structs import Boxed, allocate, fill
from gridwright.kernels.vectors import EVERY_LANE, LANES, Vector, as_vectors, lanes_equal, load_bytes, select
from gridwright.survo.open.limits import MAX_LINES
from gridwright.survo.open.pairs import EVERY_PLACE, LONGEST_STRIP

SLOTS = 1 << 15
KEPT = 8  # witnesses of each strip
MAX_WITNESSES = 2 * LONGEST_STRIP + 1  # each reaches an open place, but for the one being looked at
MAX_MOVES = 1024
LAST_ROWS, LARGEST_ROW_GAP = 5, 3  # other swaps lead to row sums that were settled too long ago to be in the table
PROMOTION = 4  # a move that settles a strip is tried this much sooner next time

# A move swaps the number in one of the cells `firsts` with the one `offset` cells on, if that is larger by `gap`.
# A strip's key is its sums, without the last two.
WALK = np.dtype(
    [
        ("keys", np.uint8, (SLOTS, LANES)),
        ("kept", np.uint8, (SLOTS * KEPT + 1, LANES)),  # one spare, since moves read across a table's end
        ("witnesses", np.uint8, (MAX_WITNESSES, LANES)),  # of the strip in hand
        ("key", np.uint8, (1, LANES)),
        ("key_changes", np.uint8, (MAX_MOVES, LANES)),  # to the strip that a move takes its witnesses from
        ("slot_changes", np.int64, MAX_MOVES),
        ("firsts", np.int64, MAX_MOVES),
        ("offsets", np.int64, MAX_MOVES),
        ("gaps", np.int64, MAX_MOVES),
        ("order", np.uint64, MAX_MOVES),  # in which to try the moves
        ("move_count", np.int64),
        ("strides", np.int64, MAX_LINES),  # a key's slot is its product with these
        ("slot", np.int64),
        ("witness_count", np.int64),
        ("first_sum", np.int64),  # of the last column but one, at the strip's first place
        ("reached", np.int64),  # the set of places that have a table
        ("open", np.int64),  # those still to be settled
        ("height", np.int64),
        ("width", np.int64),
    ]
)


def new_walk(height: int, width: int) -> Boxed:
    keyed, walk = height + width - 2, allocate(WALK)
    strides = np.random.default_rng(0).integers(SLOTS, size=keyed) | 1
    strides[-1] = 1  # so that successive strips are neighbours in memory
    moves = np.array(sorted(_moves(height, width), key=lambda move: move[0] + 2 * move[1]))
    gaps, offsets, firsts, giving, taking = moves.T
    changes = gaps[:, None] * (np.eye(LANES, dtype=np.int64)[taking] - np.eye(LANES, dtype=np.int64)[giving])[:, :keyed]
    fill(walk, keys=0, key=0, key_changes=0, strides=strides, height=height, width=width)
    fill(walk, key_changes=changes.astype(np.uint8), slot_changes=changes @ strides, move_count=len(moves))
    fill(walk, firsts=firsts, offsets=offsets, gaps=gaps, order=np.arange(len(moves)))
    return walk


def _moves(height: int, width: int) -> Iterator[tuple[int, int, int, int, int]]:
    """Each move's gap, offset and first cells, and the two lines whose sums it brings closer together."""
    cells = 1 << np.arange(height * width).reshape(height, width)
    for left, right in itertools.combinations(range(width), 2):
        for gap in range(1, cells.size if left < width - 2 else 0):
            yield gap, right - left, cells[:, left].sum(), height + left, height + right
    for upper, lower in itertools.combinations(range(height)[-LAST_ROWS:], 2):
        for gap in range(1, LARGEST_ROW_GAP + 1):
            yield gap, (lower - upper) * width, cells[upper].sum(), upper, lower


@inline
def enter(walk: Struct, row_sums: Grid, column_sums: Grid, places: int) -> None:
    """Take in hand the strip that starts with these sums, of which these places are to be settled."""
    height, slot = walk.height, 0
    for line in range(height + walk.width - 2):
        total = row_sums[line] if line < height else column_sums[line - height]
        walk.key[0, line], slot = total, slot + total * walk.strides[line]
    walk.slot, walk.first_sum = slot % SLOTS, column_sums[walk.width - 2]
    walk.open, walk.reached, walk.witness_count = places, 0, 0


@inline
def _shifted(places: int, by: int) -> int:
    return places << min(by, LONGEST_STRIP) if by >= 0 else (places & EVERY_PLACE) >> min(-by, LONGEST_STRIP)


@inline
def _sort_and_reach(walk: Struct, table: Grid) -> tuple[int, int]:
    """Put the last two numbers of each row in order. Returns the places that their swaps reach once, and twice."""
    least, once, twice = 0, 1, 0
    for row in range(walk.height):
        last = np.uint64((row + 1) * walk.width - 1)
        pair = np.int64(table[last - np.uint64(1)]), np.int64(table[last])
        smaller, larger = min(pair), max(pair)
        table[last - np.uint64(1)], table[last] = smaller, larger
        gap = int(larger - smaller)
        least, once, twice = least + int(smaller), once | once << gap, twice | twice << gap | once & once << gap
    return _shifted(once, least - walk.first_sum), _shifted(twice, least - walk.first_sum)


@inline
def _is_new(walk: Struct) -> bool:
    witnesses, copies = as_vectors(walk.witnesses), 0
    for index in range(walk.witness_count):
        copies += lanes_equal(witnesses[index], witnesses[walk.witness_count]) == EVERY_LANE
    return copies == 0


@inline
def add_witness(walk: Struct, table: Vector) -> None:
    """Keep a table of this strip, if it tells something new."""
    as_vectors(walk.witnesses)[walk.witness_count] = table
    once, twice = _sort_and_reach(walk, walk.witnesses[walk.witness_count])
    if once & walk.open and _is_new(walk):
        walk.open &= ~(twice | once & walk.reached)
        walk.reached |= once
        walk.witness_count += 1


@inline
def _swappable(walk: Struct, move: np.uint64, start: int) -> int:
    """The first cells of the pairs that the move can swap, in the kept table that starts at this byte."""
    raised = load_bytes(walk.kept, start) + walk.gaps[move]
    return int(lanes_equal(raised, load_bytes(walk.kept, start + walk.offsets[move])) & walk.firsts[move])


@inline
def _try_move(walk: Struct, move: np.uint64, slot: int) -> None:
    suitable = 0
    for index in range(KEPT):
        suitable |= int(_swappable(walk, move, (slot * KEPT + index) * LANES) != 0) << index
    while suitable and walk.open:
        start, suitable = (slot * KEPT + lowest(suitable)) * LANES, without_lowest(suitable)
        table, cells, gap = load_bytes(walk.kept, start), _swappable(walk, move, start), walk.gaps[move]
        first = cells & -cells
        add_witness(walk, select(first, table + gap, select(first << walk.offsets[move], table - gap, table)))


@inline
def gather(walk: Struct) -> None:
    """Try the moves until every place has two tables."""
    keys, key_changes, key = as_vectors(walk.keys), as_vectors(walk.key_changes), as_vectors(walk.key)[0]
    for turn in range(walk.move_count):
        move = walk.order[turn]
        slot = (walk.slot + walk.slot_changes[move]) % SLOTS
        if lanes_equal(keys[np.uint64(slot)], key + key_changes[move]) == EVERY_LANE:
            _try_move(walk, move, slot)
            if not walk.open:
                sooner = max(turn - PROMOTION, 0)
                walk.order[turn], walk.order[sooner] = walk.order[sooner], move
                return


@inline
def leave(walk: Struct) -> None:
    """Keep the latest witnesses, which were the hardest to come by. A table of zeros suits no move."""
    if walk.witness_count:
        witnesses, kept = as_vectors(walk.witnesses), as_vectors(walk.kept)
        for index in range(KEPT):
            latest = walk.witness_count - 1 - index
            kept[walk.slot * KEPT + index] = witnesses[max(latest, 0)] & -int(latest >= 0)
        as_vectors(walk.keys)[walk.slot] = as_vectors(walk.key)[0]
