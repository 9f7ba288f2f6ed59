"""Cutting groups into segments.

The hubs are groups that tile the grid: in a Sudoku, the boxes. A segment is the cells that a hub shares with another
group, which crosses it. A split is the segments that make up one group, so each number lies in exactly one of them.
A band is disjoint groups that cross the same hubs, such as the rows of neighbouring boxes.
"""

import functools
import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gridwright.search.incidence import flat_lists, incidence

Cells = frozenset[int]
Layer = list[Cells]  # groups that share no cell


class Segment(NamedTuple):
    cells: Cells
    hub: Cells
    crossing: Cells


class Geometry(NamedTuple):
    """What all puzzles with the same groups share, as fields of the state."""

    tables: dict[str, Any]
    cell_lists: dict[str, Any]  # flat lists that still name the given cells


@functools.lru_cache(maxsize=8)
def geometry_of(groups: tuple[Sequence[int], ...], size: int) -> Geometry | None:
    """None unless the groups, which must be full, tile the grid in two ways."""
    layers = _layers(groups)
    tilings = [layer for layer in layers if sum(map(len, layer)) == size]
    if len(tilings) < 2:
        return None
    hubs = min(tilings, key=lambda tiling: sum(len(_segments(other, tiling)) for other in tilings))
    bands = [_segments(band, hubs) for layer in layers if layer is not hubs for band in _bands(layer, hubs)]
    return _as_tables(bands, hubs, size)


def _layers(groups: Sequence[Sequence[int]]) -> list[Layer]:
    layers: list[Layer] = []
    for group in dict.fromkeys(map(frozenset, groups)):
        if not layers or not all(map(group.isdisjoint, layers[-1])):
            layers.append([])
        layers[-1].append(group)
    return layers


def _segments(groups: Layer, hubs: Layer) -> list[Segment]:
    return [Segment(hub & group, hub, group) for group in groups for hub in hubs if hub & group]


def _bands(layer: Layer, hubs: Layer) -> list[Layer]:
    bands: dict[frozenset[Cells], Layer] = {}  # by the hubs that they cross
    for group in layer:
        crossed, band = frozenset(hub for hub in hubs if hub & group), [group]
        for linked in [others for others in bands if others & crossed]:
            crossed, band = crossed | linked, bands.pop(linked) + band
        bands[crossed] = band
    return list(bands.values())


def _splits(band: list[Segment], first: int) -> dict[Cells, list[int]]:
    """The groups that the band covers, each with the indices of its segments."""
    parts: dict[Cells, dict[int, Cells]] = {}
    for index, segment in enumerate(band, first):
        for group in (segment.crossing, segment.hub):
            parts.setdefault(group, {})[index] = segment.cells
    return {group: list(found) for group, found in parts.items() if sum(map(len, found.values())) == len(group)}


def _as_tables(bands: list[list[Segment]], hubs: Layer, size: int) -> Geometry:
    segments, first_segment = list(itertools.chain(*bands)), np.cumsum([0, *map(len, bands)])
    by_band = list(map(_splits, bands, first_segment.tolist()))
    groups, parts = zip(*(split for splits in by_band for split in splits.items()), strict=True)
    arms = [[index for index, segment in enumerate(segments) if segment.hub is hub] for hub in hubs]
    tables = {
        **flat_lists("part", incidence(parts, len(segments))),
        **flat_lists("arm", incidence(arms, len(segments))),
        "crossing": np.array([groups.index(segment.crossing) for segment in segments]),
        "first_segment": first_segment,
        "first_split": np.cumsum([0, *map(len, by_band)]),
        "band_count": len(bands),
        "hub_count": len(hubs),
    }
    named = {"segment_cell": [segment.cells for segment in segments], "split_cell": groups, "hub_cell": hubs}
    cell_lists = {name: flat_lists(name, incidence(list(map(list, sets)), size)) for name, sets in named.items()}
    return Geometry(tables, cell_lists)
