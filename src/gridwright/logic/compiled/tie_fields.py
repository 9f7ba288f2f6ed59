"""What the compiled techniques' struct holds for ties: the sums and relations that are reasoned about by fillings."""

from numba import float64, int8, int16, int32, int64

from gridwright.kernels.packed import Packed
from gridwright.kernels.shared import Field
from gridwright.logic.compiled.fields import arrays, integers

MAX_TIES = 1 << 14  # any more are left out, as are those past the next three limits
MAX_MEMBERS = 1 << 17  # the cells of all ties, added up
LONGEST_TIE = 62  # cells
MAX_EDGES = 1 << 23  # of all diagrams
MAX_BAGS = 2048
MAX_AREAS = 1024
MAX_LEFTOVERS = 512
MAX_TERMS = 1 << 16  # the sums that leftovers come from, added up
MEMO_SLOTS = 1 << 15
MEMO_ROOM = 1 << 17
DEAD_SLOTS = 1 << 12
MAX_LINKS = 1 << 13
MAX_STRIKES = 1 << 18
MAX_STEPS = 1 << 18  # more than any grid has cells and candidates

# The columns of `links`, `strikes`, `steps` and `memo_slots`.
REASON, LINK_CELL, LINK_NUMBER, CAUSE = range(4)  # the cause is a group or a tie
CELL, NUMBER = range(2)
RUNG, STEP_SUBJECT, FIRST_OUTCOME = range(3)
KEY, FIRST_USABLE, FIRST_VICTIM, VICTIM_COUNT = range(4)


def tie_fields(cells: int, numbers: int, cell_set: Packed, number_set: object) -> dict[str, Field]:
    parts = (_ties, _fillings, _probes, _steps)
    return {name: field for part in parts for name, field in part(cells, numbers, cell_set, number_set).items()}


def _ties(cells: int, numbers: int, cell_set: Packed, number_set: object) -> dict[str, Field]:
    return {
        # In order: the lines of different numbers, the other stated ties, the full groups, and the leftovers.
        **integers("first_whole", "first_leftover", "tie_count", "bag_count", "area_count"),
        "first_member": Field(int32, (MAX_TIES + MAX_LEFTOVERS + 1,)),
        **arrays(int64, (MAX_TIES + MAX_LEFTOVERS,), "tie_totals", "tie_diagrams", "tie_bags"),
        "tie_is_narrow": Field(int8, (MAX_TIES + MAX_LEFTOVERS,)),
        "tie_cells": Field(cell_set, (MAX_TIES + MAX_LEFTOVERS,)),
        "member_cells": Field(int16, (2 * MAX_MEMBERS,)),
        # As bits: the members of its tie that each member sees, and those of them that have its weight.
        **arrays(int64, (2 * MAX_MEMBERS,), "member_weights", "member_sees", "member_kin"),
        "edges": Field(int32, (MAX_EDGES,)),  # for each diagram, node and number: the next node, or NONE
        "bag_cells": Field(cell_set, (MAX_BAGS,)),
        "copies": Field(int64, (numbers,)),
        "permitted": Field(number_set, (cells,)),  # by the restrictions and the puzzle's own marks
        "open_cells": Field(cell_set),
        "every_number": Field(number_set),
        # Whole groups side by side, whose total is known, and the sums that each leftover sets against them.
        "area_cells": Field(cell_set, (MAX_AREAS,)),
        "area_totals": Field(int64, (MAX_AREAS,)),
        "origins": Field(int32, (MAX_LEFTOVERS, 3)),  # the area, and where its terms start and end
        "terms": Field(int32, (MAX_TERMS, 2)),  # a tie, and how many times it is taken away
        **integers("term_count", "residue_total"),
        "residue": Field(int64, (cells,)),
        "residue_cells": Field(cell_set),
        "is_spent": Field(int8, (MAX_TIES,)),
    }


def _fillings(_: int, numbers: int, cell_set: Packed, number_set: object) -> dict[str, Field]:
    return {
        **arrays(number_set, (LONGEST_TIE,), "offered", "usable", "untried"),
        "rests": Field(number_set, (LONGEST_TIE + 1, LONGEST_TIE)),  # at each depth, what each member may still take
        **arrays(int64, (LONGEST_TIE + 2,), "chosen", "reached_at", "rest_keys", "first_node"),
        **integers("tries_left", "revision", "victim_count", "memo_salt", "memo_used", "memo_victims_used"),
        "stock": Field(int64, (numbers,)),
        "nodes": Field(int32, (MAX_EDGES,)),
        "node_stamps": Field(int64, (MAX_EDGES,)),
        "is_alive": Field(int8, (MAX_EDGES,)),
        **arrays(cell_set, (numbers,), "suspects", "watchers", "victim_cells"),
        "victim_numbers": Field(int64, (numbers,)),
        "suspect_numbers": Field(number_set),
        "dead_rests": Field(int64, (DEAD_SLOTS, 2)),  # a key, and the revision in which it had no filling
        "memo_slots": Field(int64, (MEMO_SLOTS, 4)),
        "memo_numbers": Field(number_set, (MEMO_ROOM,)),
        "memo_victim_cells": Field(cell_set, (MEMO_ROOM,)),
        "memo_victim_numbers": Field(int16, (MEMO_ROOM,)),
    }


def _probes(cells: int, numbers: int, cell_set: Packed, number_set: object) -> dict[str, Field]:
    return {
        **arrays(number_set, (cells,), "trial", "wanted"),
        "trial_places": Field(cell_set, (numbers,)),
        **dict.fromkeys(["trial_empty", "changed"], Field(cell_set)),
        "changed_at": Field(int64, (cells,)),
        "revised_at": Field(int64, (MAX_TIES + MAX_LEFTOVERS,)),
        "struck_by": Field(int16, (cells, numbers)),
        **integers("link_count", "strike_count", "tick"),
        "links": Field(int32, (MAX_LINKS, 4)),
        "first_strike": Field(int32, (MAX_LINKS + 1,)),
        "strikes": Field(int16, (MAX_STRIKES, 2)),
        "is_needed": Field(int8, (MAX_LINKS,)),
    }


def _steps(cells: int, _: int, __: Packed, number_set: object) -> dict[str, Field]:
    return {
        "first_candidates": Field(number_set, (cells,)),
        "first_filled": Field(int16, (cells,)),
        **integers("step_count", "outcome_count", "single_rungs", "is_telling", "cursor", "lookahead", "told_at"),
        "steps": Field(int32, (MAX_STEPS, 3)),
        "outcomes": Field(int16, (MAX_STEPS, 3)),  # a role, a cell and a number
        **arrays(int32, (MAX_STEPS + 1,), "next_kept", "counts_before", "trial_counts"),
        "step_ratings": Field(float64, (MAX_STEPS,)),
    }
