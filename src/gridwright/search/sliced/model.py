"""The sliced solver's tables, which all its workers share, and the state of one worker."""

import numpy as np

from gridwright.kernels.jit import Int, Struct
from gridwright.kernels.light import inline
from gridwright.kernels.slices import LANES, WORDS

MAX_CELLS, MOST_NUMBERS = 625, 31
MAX_LITERALS = 4096
MAX_SETS, MAX_DIAGRAMS, MAX_BUNDLES = 9000, 5000, 100_000
MAX_ENTRIES = 200_000  # the literals of all sets, and likewise of all lists of rivals
MAX_EDGES = 1_000_000
MAX_NODES = 30_000  # of one diagram
SLOTS = 1 << 16  # of the hash table; over twice the nodes
CLASSES = 5  # of sets, by the literals left: 2, 3, 4, 5 or 6, and more. Only cells have classes beyond the first
STAGGER = 13  # extra rows, which keep arrays from competing for the same cache lines

Index = np.uint32
Short = np.uint16

MODEL = np.dtype(
    [
        *[(name, np.int64) for name in ("cell_count", "literal_count", "set_count", "diagram_count", "bundle_count")],
        *[(name, np.int64) for name in ("grid_size", "cost")],
        ("grid", np.int64, MAX_CELLS),  # the numbers of the cells that are not open
        ("numbers", np.int64, MAX_LITERALS),
        # Each literal's cell in the grid and among the open cells, and its candidate.
        *[(name, Index, MAX_LITERALS + STAGGER) for name in ("place", "cell", "candidate")],
        ("first_literal", Index, MAX_CELLS),  # of each cell of the grid
        # A set is literals of which just one holds. The first sets are the open cells.
        ("first_entry", Index, MAX_SETS + 1),
        ("entries", Short, MAX_ENTRIES),
        # A literal's rivals are those that it rules out, and shares no set with.
        ("first_rival", Index, MAX_LITERALS + 1),
        ("rivals", Short, MAX_ENTRIES),
        # A bundle is a diagram's edges that need one literal. The last layer's come first. Paths end at node 0.
        *[(name, Index, MAX_DIAGRAMS + 1) for name in ("first_bundle", "node_count")],
        *[(name, Index, MAX_BUNDLES + 1) for name in ("first_edge", "label")],
        *[(name, Short, MAX_EDGES) for name in ("sources", "targets")],
        # Scratch space for unrolling one diagram.
        ("generation", np.int64),  # a slot that was filled in an earlier one is empty
        *[(name, np.int64, SLOTS) for name in ("slot_generation", "slot_key", "slot_node")],
        *[(name, np.int64, MAX_NODES) for name in ("keys", "renamed", "distinct")],
        *[
            (name, np.int64, MAX_CELLS + 2)
            for name in ("least_left", "most_left", "clashing", "layer_start", "layer_member")
        ],
        ("children", np.int32, MAX_NODES * MOST_NUMBERS),
        ("shares_full_group", np.int64, MAX_CELLS),
    ],
    align=True,
)

WORKER = np.dtype(
    [
        # Each literal's lanes: where it is possible, and where it is known to hold.
        *[(name, np.uint64, (MAX_LITERALS + STAGGER, WORDS)) for name in ("possible", "certain")],
        ("branches", np.uint64, (MAX_LITERALS + STAGGER, WORDS)),  # `possible`, turned so that a word is one lane's
        *[(name, np.uint64, (MAX_NODES + STAGGER, WORDS)) for name in ("ahead", "behind")],  # lanes that reach a node
        ("failures", np.uint64, (MAX_SETS + MAX_DIAGRAMS, WORDS)),  # counts, for the sets and then the diagrams
        ("classes", np.uint64, (CLASSES * MAX_SETS, WORDS)),  # the lanes in which each set is of each class
        *[(name, np.uint64, (1, WORDS)) for name in ("busy", "alive", "unfinished", "changed", "guessing")],
        *[(name, np.int64) for name in ("height", "tally", "rounds", "deaths", "is_picky", "choice_count")],
        ("progress", np.float64),  # the share of the tree that is done, if each guess halves it
        ("weights", np.float64, MAX_LITERALS),  # each literal's share of recent failures
        ("scores", np.float64, CLASSES * MAX_SETS),
        *[(name, np.int64, LANES) for name in ("guess", "depth")],  # each lane's latest literal, and its guesses in all
        ("ranking", Index, CLASSES * MAX_SETS),
        ("wanted", np.uint8, MAX_LITERALS),  # if it `is_picky`, a branch is dropped once it has none of these
    ],
    align=True,
)


@inline
def between(firsts: Struct, index: Int) -> range:
    """Where one list stands among flat lists."""
    return range(firsts[index], firsts[index + np.uint32(1)])
