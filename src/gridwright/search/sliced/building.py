"""Making the sliced solver's tables from what the general solver has left open at its root."""

import numpy as np

from gridwright.kernels.bits import WORD, lowest, popcount
from gridwright.kernels.jit import Int, Struct, kernel
from gridwright.kernels.light import inline
from gridwright.kernels.members import members
from gridwright.kernels.structs import Boxed
from gridwright.search.general.candidates import span
from gridwright.search.general.leftovers import LONGEST_SERIES
from gridwright.search.general.model import GROUP, RELATION, SERIES, SUM
from gridwright.search.sliced.literals import literal_of, open_candidates
from gridwright.search.sliced.model import MAX_ENTRIES, MAX_LITERALS, MAX_SETS, between
from gridwright.search.sliced.unrolling import add_diagram


@kernel
def build(boxed: Boxed, boxed_general: Boxed) -> bool:
    """False if there is no room. The general solver must have made a guess, so that its root is fully pruned."""
    model, general = boxed[0], boxed_general[0]
    if not (_add_cells(model, general) and _add_groups(model, general) and _add_rivals(model, general)):
        return False
    model.diagram_count = model.bundle_count = model.first_bundle[0] = model.first_edge[0] = 0
    for part in range(general.group_count, general.part_count):
        is_stated = part < general.stated_count  # a derived sum can be spared
        is_wanted = general.roles[part] in (SUM, SERIES, RELATION) and (
            is_stated or len(span(general, part)) <= LONGEST_SERIES
        )
        if is_wanted and not add_diagram(model, general, part) and is_stated:
            return False
    entries, rivals = model.first_entry[model.set_count], model.first_rival[model.literal_count]
    model.cost = 4 * entries + rivals + 2 * model.first_edge[model.bundle_count] + 6 * model.bundle_count
    return True


@inline
def _add_cells(model: Struct, general: Struct) -> bool:
    count = model.cell_count = model.first_entry[0] = 0
    model.grid_size = general.cell_count
    for place in range(general.cell_count):
        model.grid[place] = 0 if general.is_block[place] else general.numbers[lowest(general.root[place, 0])]
        model.first_literal[place], candidates = count, open_candidates(general, place)
        if count + popcount(candidates) > MAX_LITERALS:
            return False
        for candidate in members(candidates):
            model.place[count], model.cell[count], model.candidate[count] = place, model.cell_count, candidate
            model.numbers[count], model.entries[count], count = general.numbers[candidate], count, count + 1
        model.cell_count += candidates != 0
        model.first_entry[model.cell_count] = count
    model.literal_count, model.set_count = count, model.cell_count
    return True


@inline
def _is_full(general: Struct, part: Int) -> bool:
    return bool(general.roles[part] == GROUP and len(span(general, part)) == general.number_count)


@inline
def _add_groups(model: Struct, general: Struct) -> bool:
    """A set for each number that a full group has yet to place."""
    end = model.literal_count
    for group in range(general.group_count):
        for candidate in range(general.number_count if _is_full(general, group) else 0):
            if model.set_count == MAX_SETS or end + general.number_count > MAX_ENTRIES:
                return False
            for index in span(general, group):
                if open_candidates(general, general.members[index]) >> candidate & 1:
                    model.entries[end], end = literal_of(model, general, general.members[index], candidate), end + 1
            model.set_count += end > model.first_entry[model.set_count]
            model.first_entry[model.set_count] = end
    return True


@inline
def _add_rivals(model: Struct, general: Struct) -> bool:
    end = model.first_rival[0] = 0
    for cell in range(general.cell_count):
        model.shares_full_group[cell] = -1
    for literal in range(model.literal_count):
        place, candidate = np.int64(model.place[literal]), np.int64(model.candidate[literal])
        if end + general.cell_count > MAX_ENTRIES:
            return False
        for watcher in between(general.first_watcher, place):
            if literal == model.first_literal[place] and _is_full(general, general.watchers[watcher]):
                for index in span(general, general.watchers[watcher]):
                    model.shares_full_group[general.members[index]] = place
        for word in range(general.cell_words):
            for bit in members(general.sees[place * general.cell_words + word]):
                other = word * WORD + bit
                if model.shares_full_group[other] != place and open_candidates(general, other) >> candidate & 1:
                    model.rivals[end], end = literal_of(model, general, other, candidate), end + 1
        model.first_rival[literal + 1] = end
    return True
