"""The segment solver's state. Only the empty cells take part, counted from 0, and a candidate is an index."""

import numpy as np

from gridwright.core.rules import Rules
from gridwright.kernels.jit import Int, Struct, inline
from gridwright.kernels.structs import Boxed, allocate, fill
from gridwright.kernels.vectors import LANES
from gridwright.search.general.tables import as_candidates
from gridwright.search.incidence import allowed_numbers
from gridwright.search.segments.geometry import Geometry

MAX_CELLS, MAX_GROUPS, MAX_MEMBERSHIPS = 1024, 1024, 32_768
MOST_NUMBERS = 31  # a cell's candidates are one word of a lane, and a word is shifted by their count
MAX_SPLITS = 2 * MAX_GROUPS
STACK_WORDS = 3 * MAX_CELLS * MAX_CELLS  # a dive and one lane need two thirds of this at most
BLAME = 1 << 8  # the weight of one failure, and of each cell at the start

Index = Word = np.uint32

# Flat lists: the cells of each segment, split and hub; the segments of each split (parts) and of each hub (arms).
_LISTS = ("segment_cell", "split_cell", "hub_cell", "part", "arm")

LAYOUT = np.dtype(
    [
        ("candidates", Word, (MAX_CELLS, LANES)),
        # For the segments of one band: the numbers that may be there, must be, fill a cell, or have several places.
        *[(name, Word, (MAX_CELLS, LANES)) for name in ("possible", "required", "solved", "repeated")],
        ("choices", Word, (1, LANES)),  # the cell in which each lane would guess
        ("start", Word, MAX_CELLS),  # the candidates before any guess
        ("weights", Word, MAX_CELLS),  # each cell's share of recent failures
        ("needs", Word, MAX_SPLITS),  # the numbers that are not given in each split
        *[(name, np.int64) for name in ("cell_count", "band_count", "hub_count")],
        *[(name, np.int64) for name in ("busy", "failed")],  # sets of lanes
        ("height", np.int64),  # of the stack
        ("floor", np.int64),  # the branches below it are taken one by one, when all else is done
        ("seed", np.uint64),
        *[(name, Index, MAX_GROUPS + 1) for name in ("first_segment", "first_split")],  # of each band
        ("crossing", Index, MAX_MEMBERSHIPS),  # for each segment, the split of its crossing group
        *[(f"{name}s", Index, 2 * MAX_MEMBERSHIPS) for name in _LISTS],
        *[(f"first_{name}", Index, MAX_MEMBERSHIPS + 1) for name in _LISTS],
        ("stack", Word, STACK_WORDS),  # the candidates of the branches that wait for a lane
    ]
)


def build(rules: Rules, geometry: Geometry) -> Boxed:
    """The state before any pruning. No number may be given twice in a group."""
    empty, boxed = rules.givens.ravel() == 0, allocate(LAYOUT)
    renumbered, count = empty.cumsum() - 1, np.count_nonzero(empty)
    for name, lists in geometry.cell_lists.items():
        cells, firsts = lists[f"{name}s"], lists[f"first_{name}"]
        kept = empty[cells]
        fill(boxed, **{f"{name}s": renumbered[cells[kept]], f"first_{name}": np.append(0, kept.cumsum())[firsts]})

    fits_givens = empty[:, None] | (rules.givens.reshape(-1, 1) == rules.numbers)
    candidates = as_candidates(allowed_numbers(rules) & fits_givens)[:, 0]
    splits = geometry.cell_lists["split_cell"]["split_cells"].reshape(-1, len(rules.numbers))
    needs = np.bitwise_or.reduce(np.where(empty, 0, candidates)[splits], axis=1) ^ (1 << len(rules.numbers)) - 1
    np.bitwise_and.at(candidates, splits, needs[:, None])
    fill(boxed, **geometry.tables, cell_count=count, needs=needs, start=candidates[empty])
    fill(boxed, weights=np.full(count, BLAME), seed=0)
    return boxed


def start_again(boxed: Boxed) -> None:
    """Take back every guess, and leave only the first lane busy."""
    count = boxed["cell_count"][0]
    fill(boxed, candidates=boxed["start"][0, :count, None].repeat(LANES, axis=1), busy=1, height=0, floor=0)


@inline
def span(firsts: Struct, index: Int) -> range:
    """Where one list stands among flat lists."""
    return range(firsts[index], firsts[index + np.uint32(1)])
