"""A grid's groups as the tables that compiled techniques read. On the way, a set of cells is a Python integer."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gridwright.core.parts import Group, Line, Restriction
from gridwright.core.rules import Rules
from gridwright.logic.compiled.state import (
    BOX,
    COLUMN,
    MAX_GROUPS_OF_CELL,
    MAX_OVERLAPS,
    NONE,
    OTHER,
    PARTIAL,
    ROW,
    Width,
)
from gridwright.search.bitsets import bits_as_words

_PEER_ORDER = (BOX, ROW, COLUMN, OTHER)


class Tables(NamedTuple):
    groups: tuple[Group, ...]  # in the order of the tables
    fields: dict[str, Any]


@functools.lru_cache(maxsize=1 << 14)
def as_bits(cells: Sequence[int]) -> int:
    return sum(1 << cell for cell in cells)


def ruled_cells(rules: Rules) -> int:
    """Those of every part but the ones that the uniqueness techniques look at: groups, their sums, and restrictions."""
    parts, ruled = rules.parts[len(rules.groups) :], 0
    whole = {as_bits(group.cells) for group in rules.groups} if parts else set()
    for part in parts:
        if not (isinstance(part, Restriction) or (isinstance(part, Line) and as_bits(part.cells) in whole)):
            ruled |= as_bits(part.cells)
    return ruled


@functools.lru_cache(maxsize=16)
def tables(given_groups: tuple[Group, ...], shape: tuple[int, ...], number_count: int, width: Width) -> Tables:
    # A Latin square's boxes are its rows over again, and only the first of equal groups is kept.
    distinct, peers = dict[int, Group](), [0] * int(np.prod(shape))
    for group in given_groups:
        distinct.setdefault(cells := as_bits(group.cells), group)
        for cell in group.cells:
            peers[cell] |= cells
    full = _full_groups(tuple(group for group in distinct.values() if len(group.cells) == number_count), shape)
    kept = {as_bits(group.cells) for group in full.groups}
    groups = (*full.groups, *(group for cells, group in distinct.items() if cells not in kept))
    sets, kinds = (
        [as_bits(group.cells) for group in groups],
        [*full.fields["kind"], *[PARTIAL] * (len(groups) - len(kept))],
    )
    fields = {
        "cell_count": len(peers),
        "number_count": number_count,
        "group_count": len(groups),
        "first_group": np.searchsorted(kinds, range(PARTIAL + 2)),
        "kind": np.array(kinds),
        "cells_of": bits_as_words(sets, width.cells),
        "peers": bits_as_words((seen & ~(1 << cell) for cell, seen in enumerate(peers)), width.cells),
    }
    return Tables(groups, full.fields | fields | _overlaps(kinds, sets))


@functools.lru_cache(maxsize=16)
def _full_groups(candidates: tuple[Group, ...], shape: tuple[int, ...]) -> Tables:
    """Sorted by kind. Where more overlap than a cell has room for, the later ones are treated as not full."""
    size = int(np.prod(shape))
    groups, counts = [], np.zeros(size, np.int64)
    for group in candidates:
        if counts[list(group.cells)].max() < MAX_GROUPS_OF_CELL:
            groups.append(group)
            counts[list(group.cells)] += 1
    kind_of = _kinds(groups, shape)
    groups.sort(key=kind_of.__getitem__)
    kinds = [kind_of[group] for group in groups]
    peer_order = sorted(range(len(groups)), key=lambda index: _PEER_ORDER.index(kinds[index]))
    group_at, groups_of = np.full((OTHER, size), NONE), np.zeros((size, MAX_GROUPS_OF_CELL), np.int64)
    counts[:] = 0
    for index in peer_order:
        cells = list(groups[index].cells)
        groups_of[cells, counts[cells]] = index
        counts[cells] += 1
        if kinds[index] != OTHER:
            group_at[kinds[index], cells] = index
    fields = {"peer_order": np.array(peer_order), "group_at": group_at, "groups_of": groups_of}
    return Tables(tuple(groups), fields | {"kind": kinds, "group_count_of": counts})


def _kinds(groups: Sequence[Group], shape: tuple[int, ...]) -> dict[Group, int]:
    """Fish and their like take every cell to have a row and a column. Unless it has, no group is of a special kind."""
    grid = np.arange(np.prod(shape)).reshape(shape[0], -1)
    straight = {as_bits(tuple(line)): kind for kind, side in ((ROW, grid), (COLUMN, grid.T)) for line in side.tolist()}
    if not straight.keys() <= {as_bits(group.cells) for group in groups}:
        return dict.fromkeys(groups, OTHER)
    return {group: straight.get(as_bits(group.cells), BOX if group.kind == "box" else OTHER) for group in groups}


def _overlaps(kinds: Sequence[int], sets: Sequence[int]) -> dict[str, Any]:
    """Sorted by the two kinds, so those that start from a box come first."""
    targets = [(target, cells) for target, cells in enumerate(sets) if cells.bit_count() > 2]
    pairs = [
        (source, target)
        for source, own in enumerate(sets[: len(kinds) - kinds.count(PARTIAL)])
        for target, cells in targets
        if (shared := own & cells) & shared - 1 and shared != cells
    ]
    pairs = sorted(pairs, key=lambda pair: (kinds[pair[0]], kinds[pair[1]]))[:MAX_OVERLAPS]
    pointing = sum(kinds[source] == BOX for source, _ in pairs)
    return {"overlaps": np.array(pairs).reshape(-1, 2), "overlap_count": len(pairs), "first_claiming": pointing}
