"""The struct that every compiled technique takes."""

import functools
from typing import NamedTuple

from numba import float64, int8, int16, int32, int64

from gridwright.core.errors import TooLarge
from gridwright.core.rules import MAX_GROUPS_AND_LINES, Rules
from gridwright.kernels.packed import Packed
from gridwright.kernels.shared import Field, SharedStruct
from gridwright.logic.compiled.fields import arrays, integers
from gridwright.logic.compiled.sum_fields import sum_fields
from gridwright.logic.compiled.tie_fields import tie_fields
from gridwright.logic.logs import GRIDS_AT_ONCE
from gridwright.logic.technique import ONE_WORD

NONE = -1

# Groups are sorted by kind. All but the last kind hold every number.
BOX, COLUMN, ROW, OTHER, PARTIAL = range(5)

MAX_GROUPS = MAX_GROUPS_AND_LINES
MAX_GROUPS_OF_CELL = 6  # a box, a row, a column, two diagonals and a window
MAX_OVERLAPS = 8192  # any more are ignored
MAX_RUNGS = 128
MAX_SUBSET = 8
KINDS_OF_SINGLE = 3
MAX_NOTES = 1 << 19
MAX_PATH = 1 << 18  # steps; more than GRIDS_AT_ONCE grids have cells and candidates
GRID_CELLS = 81
MAX_SETS = 4096  # almost locked ones; any more are ignored
MAX_LOOP = 18  # cells
MAX_LINKED = 2048  # chains are not sought among more candidates than this
MAX_NODES = 2 * MAX_LINKED
MAX_CHOICES_OF = 1 + MAX_GROUPS_OF_CELL
MAX_PATTERN_CAUSES = 1 << 20


class Width(NamedTuple):
    """How much a state can hold. Techniques are compiled once for each width that comes up."""

    cells: int
    numbers: int


WIDTHS = (Width(128, ONE_WORD), Width(256, ONE_WORD), Width(640, ONE_WORD), Width(640, 640), Width(2560, ONE_WORD))


def width_for(rules: Rules) -> Width:
    for width in WIDTHS:
        if rules.size <= width.cells and len(rules.numbers) <= width.numbers:
            return width
    most = max(width.cells for width in WIDTHS if len(rules.numbers) <= width.numbers)
    raise TooLarge(f"the grid has {rules.size:,} cells; steps can be found in up to {most:,}")


@functools.cache
def layout(width: Width) -> SharedStruct:
    cell_set = Packed(width.cells)
    number_set = int64 if width.numbers == ONE_WORD else cell_set
    fields = _grid(width, cell_set) | _position(width, cell_set, number_set) | _ladder() | _notes() | _path()
    scratch = _subset_search(width, cell_set) | _patterns(width, cell_set, number_set) | _links(width) | _chains()
    fields |= sum_fields(*width, cell_set, number_set) | tie_fields(*width, cell_set, number_set)
    scratch |= _players(width, cell_set, number_set)
    return SharedStruct(f"State{width.cells}x{width.numbers}", fields | scratch)


def _grid(width: Width, cell_set: Packed) -> dict[str, Field]:
    return {
        **integers("cell_count", "number_count", "group_count", "overlap_count", "first_claiming"),
        "first_group": Field(int64, (PARTIAL + 2,)),  # of each kind
        "kind": Field(int8, (MAX_GROUPS,)),
        "peer_order": Field(int16, (MAX_GROUPS,)),  # the full groups: boxes, rows, columns, others
        "cells_of": Field(cell_set, (MAX_GROUPS,)),
        "peers": Field(cell_set, (width.cells,)),
        "ruled": Field(cell_set),  # the cells in which two numbers cannot trade places unnoticed by some other rule
        "group_at": Field(int16, (OTHER, width.cells)),  # each cell's box, column and row, or NONE
        "groups_of": Field(int16, (width.cells, MAX_GROUPS_OF_CELL)),  # those that hold every number, box first
        "group_count_of": Field(int8, (width.cells,)),
        "overlaps": Field(int16, (MAX_OVERLAPS, 2)),  # a full group, and one that shares two cells or more with it
    }


def _position(width: Width, cell_set: Packed, number_set: object) -> dict[str, Field]:
    return {
        "empty": Field(cell_set),
        "candidates": Field(number_set, (width.cells,)),
        "places": Field(cell_set, (width.numbers,)),  # the same candidates, by number
        "allowed": Field(cell_set, (width.numbers,)),  # the places that the puzzle and the placed numbers leave
    }


def _ladder() -> dict[str, Field]:
    return {
        **integers("rung_count", "rung", "part", "work_left", "inner"),
        **arrays(int64, (MAX_RUNGS,), "addresses", "sizes", "all_options", "keeps", "sweeps"),
        "ratings": Field(float64, (MAX_RUNGS,)),
        # What the running technique is asked for.
        **integers("size", "options", "keep", "sweep", "start"),
        "rating": Field(float64),
    }


def _notes() -> dict[str, Field]:
    return {
        **integers("note_count", "kept_notes", "found", "best_rank"),
        "best_rating": Field(float64),
        "notes": Field(int32, (MAX_NOTES, 4)),
    }


def _path() -> dict[str, Field]:
    return {
        **integers("grid_count", "grids_done", "underway", "path_length"),
        "grids": Field(int8, (GRIDS_AT_ONCE, GRID_CELLS)),
        "path": Field(int16, (MAX_PATH, 3)),  # each step's rung, rating in tenths, and empty cells
        "path_ends": Field(int64, (GRIDS_AT_ONCE,)),
        "cells_left": Field(int64, (GRIDS_AT_ONCE,)),
    }


def _subset_search(width: Width, cell_set: Packed) -> dict[str, Field]:
    return {
        **integers("column_count", "subset_size", "reach", "depth"),
        "columns": Field(cell_set, (width.cells,)),
        "labels": Field(int64, (width.cells,)),
        "picked": Field(int64, (MAX_SUBSET,)),
        "touched": Field(cell_set, (MAX_SUBSET + 1,)),
    }


def _patterns(width: Width, cell_set: Packed, number_set: object) -> dict[str, Field]:
    return {
        "listed": Field(int16, (width.cells,)),  # cells in peer order
        "few": Field(cell_set),  # the cells with few enough candidates for the running technique
        "extras": Field(number_set, (width.cells,)),  # the candidates that keep a pattern from being deadly
        # A walk round a loop. Each table has an entry for each of its cells.
        **integers("loop_length"),
        **arrays(int64, (MAX_LOOP + 1,), "loop", "loop_turn", "loop_group", "loop_guardians"),
        "loop_untried": Field(cell_set, (MAX_LOOP + 1,)),
        "loop_extras": Field(number_set, (MAX_LOOP + 1,)),
        "colours": Field(cell_set, (2,)),
        # Sets of cells that are almost locked, group after group.
        "first_set": Field(int64, (MAX_GROUPS + 1,)),
        "set_cells": Field(cell_set, (MAX_SETS,)),
        "set_numbers": Field(number_set, (MAX_SETS,)),
        "set_seen": Field(cell_set, (MAX_SETS, MAX_SUBSET + 1)),  # for each number, who sees all its places there
    }


def _players(width: Width, cell_set: Packed, number_set: object) -> dict[str, Field]:
    return {
        # For each kind of single: the cells that have one, and how readily it is noticed.
        "singles": Field(cell_set, (KINDS_OF_SINGLE,)),
        "visibility": Field(float64, (KINDS_OF_SINGLE,)),
        **arrays(int64, (width.cells,), "answers", "fingerprints"),
        "kept_candidates": Field(number_set, (width.cells,)),
        "kept_places": Field(cell_set, (width.numbers,)),
    }


def _links(width: Width) -> dict[str, Field]:
    return {
        **integers("linked_count", "choice_count", "link_rules"),
        "linkable": Field(Packed(width.cells), (width.numbers,)),  # each number's places that are listed as rivals
        "id_at": Field(int16, (width.cells, width.numbers)),
        **arrays(int16, (MAX_LINKED,), "cell_of", "number_of", "choice_count_of", "partner_count"),
        **arrays(int16, (MAX_LINKED, MAX_CHOICES_OF), "choices_of", "partners", "partner_groups"),
        "first_rival": Field(int32, (MAX_LINKED + 1,)),
        "rivals": Field(int16, (MAX_LINKED * MAX_LINKED,)),
        "first_option": Field(int16, (MAX_LINKED * MAX_CHOICES_OF + 1,)),
        **arrays(int16, (MAX_LINKED * MAX_CHOICES_OF,), "choice_options", "choice_group"),
        **arrays(int64, (MAX_LINKED * MAX_CHOICES_OF,), "tallies", "tallies_left"),
    }


def _chains() -> dict[str, Field]:
    return {
        **integers("stamp", "longest", "pattern_cause_count"),
        "stamps": Field(int64, (MAX_NODES,)),
        **arrays(int16, (MAX_NODES,), "queue", "before", "via", "lengths", "chain", "causes", "common"),
        # One trace for each assumption, with an entry for each node.
        **arrays(int16, (MAX_NODES,), "trace_lengths", "clashes", "concluded", "roots"),
        **arrays(int16, (MAX_NODES * MAX_NODES,), "order", "depths", "ancestries"),
        "victims_pattern": Field(int32, (MAX_NODES,)),
        "reasons": Field(int32, (MAX_NODES * MAX_NODES,)),
        "pattern_causes": Field(int16, (MAX_PATTERN_CAUSES,)),
    }
