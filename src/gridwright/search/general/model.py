"""`Rules` as the flat tables that kernels read. A constraint is a group or a line; the groups come first."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from gridwright.core.rules import MAX_CELLS, MAX_GROUPS_AND_LINES, MAX_MEMBERSHIPS, MAX_NUMBERS, Rules
from gridwright.kernels.bits import WORD
from gridwright.kernels.structs import Boxed, allocate, fill
from gridwright.search.incidence import Matrix, first_candidates, flat_lists, incidence

NONE = -1
MAX_CONSTRAINTS = MAX_GROUPS_AND_LINES
MAX_OVERLAPS = 1 << 14  # any more are ignored, which only prunes less
SET_WORDS = (1, 2, MAX_NUMBERS // WORD)  # the kernels are compiled once for each width that comes up
SHORT_LINE = 8  # the most open cells of a line that is pruned candidate by candidate

Index = np.uint32  # unsigned, so that indexing needs no test for negatives
Flag = np.uint8  # Numba has no arrays of bool inside a struct


@functools.cache
def _layout(words: int) -> np.dtype[Any]:
    """A candidate is an index into `numbers`, and a cell's candidates are a set of that many words."""
    return np.dtype(
        [
            ("candidates", np.uint64, (MAX_CELLS, words)),
            ("supported", np.uint64, (SHORT_LINE, words)),  # scratch space for one short line
            ("untried", np.uint64, (SHORT_LINE, words)),
            ("numbers", np.int64, MAX_NUMBERS),
            ("sums", np.int64, MAX_CONSTRAINTS),
            ("weights", np.float64, MAX_CELLS),  # each cell's share of recent failures
            ("bump", np.float64),  # what the next failure adds to a weight
            ("seed", np.uint64),
            *[(name, np.int64) for name in ("cell_count", "number_count", "group_count")],
            *[(name, np.int64) for name in ("queue_head", "queue_tail", "depth", "work_left")],
            *[(name, np.int64) for name in ("failures_left", "restarts", "suspect")],
            ("picked", np.int64, SHORT_LINE),
            ("open_cells", Index, MAX_CELLS),
            ("members", Index, MAX_MEMBERSHIPS),  # the cells of constraint c, from first_member[c] on
            ("first_member", Index, MAX_CONSTRAINTS + 1),
            ("watchers", Index, MAX_MEMBERSHIPS),  # the constraints of each cell, likewise
            ("first_watcher", Index, MAX_CELLS + 1),
            ("overlaps", Index, MAX_OVERLAPS),  # the groups that share two cells or more with a constraint
            ("first_overlap", Index, MAX_CONSTRAINTS + 1),
            ("queue", Index, 2 * MAX_CONSTRAINTS),
            ("guessed_cell", Index, MAX_CELLS),
            ("guessed_candidate", Index, MAX_CELLS),
            ("queued", Flag, MAX_CONSTRAINTS),
            ("changed", Flag, MAX_CONSTRAINTS),  # since its overlaps were last looked at
            ("distinct", Flag, MAX_CONSTRAINTS),  # whether its cells all differ
            *[(name, np.bool_) for name in ("consecutive", "restarting", "exhausted")],
            ("holds", Flag, (MAX_CONSTRAINTS, MAX_CELLS)),
            ("saved", np.uint64, (MAX_CELLS * MAX_CELLS, words)),  # the candidates before each guess
        ]
    )


def build(rules: Rules) -> Boxed:
    """The state before any pruning, with every constraint queued."""
    words = next(words for words in SET_WORDS if len(rules.numbers) <= words * WORD)
    constraints = tuple(group.cells for group in rules.groups) + tuple(line.cells for line in rules.lines)
    boxed = allocate(_layout(words))
    fill(
        boxed,
        **_structure(constraints, len(rules.groups), rules.size),
        **dict.fromkeys(["queue_head", "depth", "seed", "failures_left", "restarts", "exhausted"], 0),
        candidates=first_candidates(rules, words * WORD),
        numbers=np.array(rules.numbers),
        number_count=len(rules.numbers),
        consecutive=rules.numbers[-1] - rules.numbers[0] == len(rules.numbers) - 1,
        sums=np.array([0] * len(rules.groups) + [line.sum for line in rules.lines], np.int64),
        restarting=True,
        bump=1.0,
        suspect=NONE,
    )
    return boxed


@functools.lru_cache(maxsize=8)
def _structure(constraints: tuple[Sequence[int], ...], group_count: int, size: int) -> dict[str, Any]:
    """The fields that all puzzles with these groups and lines share."""
    holds, count = incidence(constraints, size), len(constraints)
    sizes = holds.sum(axis=1)
    shared = holds.astype(np.float32) @ holds[:group_count].T.astype(np.float32)
    overlapping = (shared >= 2) & (shared < sizes[:group_count])
    overlapping &= overlapping.cumsum().reshape(overlapping.shape) <= MAX_OVERLAPS
    return {
        **flat_lists("member", holds),
        **flat_lists("watcher", holds.T),
        **flat_lists("overlap", overlapping),
        "holds": holds,
        "distinct": (shared == sizes[:, None]).any(axis=1),
        "cell_count": size,
        "group_count": group_count,
        "weights": np.ones(size),
        "queue": np.arange(count),
        "queue_tail": count,
        "queued": np.ones(count),
        "changed": np.ones(count),
    }


def candidates_before_guessing(boxed: Boxed) -> Matrix:
    """Entry [cell, k] says whether the cell can hold the k-th number in a solution that is not yet found."""
    state = boxed[0]
    words = state["saved" if state["depth"] else "candidates"][: state["cell_count"]]
    return np.unpackbits(words.view(np.uint8), axis=1, count=state["number_count"], bitorder="little").astype(np.bool_)
