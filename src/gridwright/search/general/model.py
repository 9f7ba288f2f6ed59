"""The general solver's state, and how `Rules` are written into it."""

from array import array
from itertools import accumulate
from typing import Any

import numpy as np

from gridwright.core.diagrams import MAX_STEPS
from gridwright.core.errors import TooLarge
from gridwright.core.rules import MAX_CELLS, MAX_GROUPS_AND_LINES, MAX_NUMBERS, MAX_OTHER_PARTS, Rules
from gridwright.kernels.bits import WORD
from gridwright.search.general.tables import SET_WORDS, SMALL_NUMBERS, SUM_SLOTS, Table, as_candidates, one_of, table_of
from gridwright.search.incidence import marked
from gridwright.search.series import sets_by_sum
from gridwright.search.states import Pool, State

NONE = -1
# The roles of parts. A series is a sum of different numbers with no weights.
OFF, GROUP, BAG, SUM, SERIES, RELATION, RESTRICTION = range(7)

MAX_DERIVED, LONGEST_DERIVED = 500, 64  # sums that follow from the stated ones, and their cells
MAX_PARTS = MAX_GROUPS_AND_LINES + MAX_OTHER_PARTS + MAX_DERIVED
MAX_STATED_MEMBERS = 250_000
MAX_MEMBERS = MAX_STATED_MEMBERS + MAX_DERIVED * LONGEST_DERIVED + 1
MAX_TARGETS = 4_000_000  # the nodes of all different diagrams, times the numbers
MAX_NODES = 500_000
CELL_WORDS = -(-MAX_CELLS // WORD)
SHORT_LINE = 8  # the most open cells of a series whose fillings are tried

Index = np.uint32  # unsigned, so that indexing needs no test for negatives
Flag = np.uint8  # Numba has no arrays of bool inside a struct


def _layout(words: int) -> np.dtype[Any]:
    """A candidate is an index into `numbers`, and a cell's candidates are a set of that many words."""
    changes, nodes = MAX_CELLS * words * WORD, MAX_NODES // words
    of_cells = ("candidates", "start", "root", "wanted", "preferred")
    return np.dtype(
        [
            # Each cell's candidates now, before any pruning, and before the first guess. A branch is worth searching
            # only if it has a `wanted` candidate, and guesses are `preferred` ones where possible.
            *[(name, np.uint64, (MAX_CELLS, words)) for name in of_cells],
            *[(name, np.int64) for name in ("cell_count", "number_count", "stated_count", "part_count", "cell_words")],
            *[(name, np.int64) for name in ("queue_head", "queue_tail", "queue_mask", "solved_count", "trail_length")],
            *[(name, np.int64) for name in ("depth", "work_left", "failures_left", "allowance", "restarts", "suspect")],
            *[(name, np.int64) for name in ("group_count", "consecutive", "restarting", "exhausted", "goal")],
            ("tally", np.int64),  # the solutions in what has been searched since the last restart, or for good
            ("root_tally", np.int64),  # and those in the latter alone
            ("bump", np.float64),  # what the next failure adds to a weight
            ("seed", np.uint64),
            ("pruners", np.int64, RESTRICTION),  # the address of the function for each role, once that is compiled
            ("part", Index),  # which it is to prune
            ("weights", np.float64, MAX_CELLS),  # each cell's share of recent failures
            *[(name, np.int64, MAX_NUMBERS) for name in ("numbers", "copies")],
            # The parts: groups first.
            ("values", np.int64, MAX_PARTS),  # a sum's total, or the first node of a diagram
            ("factors", np.int64, MAX_MEMBERS),  # the weight of each member of a sum
            ("sees", np.uint64, MAX_CELLS * CELL_WORDS),  # for each cell, the set of those that share a group with it
            ("exits", np.uint64, (nodes, words)),  # the candidates that lead on from each node
            # Scratch space.
            *[(name, np.uint64, (SHORT_LINE, words)) for name in ("supported", "untried")],
            ("needs", np.uint64, (nodes, words)),  # the candidates on every path from a node to the end
            ("picked", np.int64, SHORT_LINE),
            *[(name, np.int64, MAX_NUMBERS) for name in ("times_placed", "times_possible")],
            *[(name, np.int64, MAX_CELLS) for name in ("run_least", "run_most", "amounts")],
            ("groups_met", np.int64, MAX_PARTS),  # by each sum, among those of one tiling
            ("reachable", np.uint64, MAX_CELLS),
            ("trail_candidates", np.uint64, (changes, words)),  # what each change replaced
            ("trail_cells", Index, changes),
            ("members", Index, MAX_MEMBERS),  # the cells of part p, from first_member[p] on
            ("first_member", Index, MAX_PARTS + 2),
            ("watchers", Index, MAX_MEMBERS),  # the parts of each cell, likewise
            ("first_watcher", Index, MAX_CELLS + 2),
            ("targets", np.int32, MAX_TARGETS),  # for each node and candidate, counted from the diagram's first node
            ("queue", Index, 2 * MAX_PARTS),
            *[(name, Index, MAX_CELLS) for name in ("open_cells", "places", "first_edge")],
            ("solved", Index, MAX_CELLS + 1),  # the cells whose peers have yet to lose their number
            *[(name, Index, MAX_CELLS) for name in ("guessed_cell", "guessed_candidate", "trail_before")],
            ("frontier", Index, nodes + 2),
            *[(name, Index, MAX_STEPS) for name in ("edge_source", "edge_target", "edge_candidate")],
            ("first_series", Index, SUM_SLOTS * (SMALL_NUMBERS + 1) + 1),
            ("series", np.uint16, 1 << SMALL_NUMBERS),
            *[(name, Flag, MAX_PARTS) for name in ("stated_roles", "roles", "switched_on", "queued")],
            ("changed", Flag, MAX_PARTS),  # since its overlaps were last looked at
            ("overlapping", Flag, MAX_PARTS),  # whether a cell outside the group sees two of its cells
            ("ends_run", Flag, MAX_MEMBERS),  # a run is members of a sum that have one weight, and all differ
            *[(name, Flag, nodes) for name in ("reached", "leads_on")],
            ("is_block", Flag, MAX_CELLS),
        ],
        align=True,
    )


POOLS = {words: Pool(_layout(words)) for words in SET_WORDS}


def load(state: State, rules: Rules) -> None:
    """Write the rules' parts, in the order of `rules.parts`, and switch them all on."""
    if state.is_new:
        state.first_series[:], state.series[:] = sets_by_sum(range(SMALL_NUMBERS), SUM_SLOTS)
        state.reached[:], state.loaded_numbers, state.compiled_roles = False, None, 0
    _load_numbers(state, rules)
    _load_parts(state, rules)
    size = state.cell_count[0] = rules.size
    marks = rules.candidates
    state.start[:size] = as_candidates(marked(marks, rules.numbers)) if marks else state.every_number
    state.is_block[:size] = False
    if rules.blocks:
        state.is_block[list(rules.blocks)] = True


def _load_numbers(state: State, rules: Rules) -> None:
    if state.loaded_numbers != (rules.numbers, rules.copies):
        numbers, count = rules.numbers, len(rules.numbers)
        state.numbers[:count], state.copies[:count], state.number_count[0] = numbers, rules.copies, count
        state.consecutive[0] = numbers[-1] - numbers[0] == count - 1
        state.every_number = one_of(numbers, numbers).exits
        state.loaded_numbers = numbers, rules.copies


def _load_parts(state: State, rules: Rules) -> None:
    members, lengths = list[int](), list[int]()
    for part in rules.parts:
        members += part[0]
        lengths.append(len(part[0]))
    if len(members) > MAX_STATED_MEMBERS:
        raise TooLarge(f"the rules name {len(members):,} cells in all; the limit is {MAX_STATED_MEMBERS:,}")
    firsts, count = array("I", accumulate(lengths, initial=0)), len(lengths)
    state.members[: len(members)], state.first_member[: count + 1] = array("I", members), firsts
    state.stated_count[0], state.group_count[0], state.switched_on[:count] = count, len(rules.groups), True

    sums = rules.lines + rules.weighted_sums
    roles = [GROUP] * len(rules.groups) + [BAG] * len(rules.bags)
    first_sum = len(roles)
    roles += [SUM] * len(sums) + [RELATION] * len(rules.relations) + [RESTRICTION] * len(rules.restrictions)
    state.stated_roles[:count] = bytearray(roles)
    state.values[first_sum:count] = [part.sum for part in sums] + _load_tables(state, rules)
    if sums:
        weighted = firsts[first_sum + len(rules.lines)]
        factors = [weight for part in rules.weighted_sums for weight in part.weights]
        state.factors[firsts[first_sum] : weighted], state.factors[weighted : weighted + len(factors)] = 1, factors


def _load_tables(state: State, rules: Rules) -> list[int]:
    """Returns the first node of each relation and restriction. Those that are alike share their nodes."""
    numbers, first_nodes, end = rules.numbers, dict[Table, int](), 0
    tables = [table_of(relation, numbers) for relation in rules.relations]
    tables += [one_of(restriction.numbers, numbers) for restriction in rules.restrictions]
    for table in dict.fromkeys(tables):
        first_nodes[table], start, end = end, end, end + len(table.exits)
        if end > len(state.exits) or end * len(numbers) > MAX_TARGETS:
            raise TooLarge("the relations have too many states between them; use fewer kinds, or simpler ones")
        state.exits[start:end], state.targets[start * len(numbers) : end * len(numbers)] = table.exits, table.targets
    return [first_nodes[table] for table in tables]
