"""A puzzle's sums and relations as the tables of ties that compiled code reads."""

import functools
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, combinations, filterfalse
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.core.diagrams import Diagram, diagram_of
from gridwright.core.machines import occurring
from gridwright.core.parts import Group, Line, Relation
from gridwright.core.rules import Rules
from gridwright.logic.compiled.state import NONE, Width
from gridwright.logic.compiled.sum_fields import MAX_LINES
from gridwright.logic.compiled.tables import as_bits
from gridwright.logic.compiled.tie_fields import LONGEST_TIE, MAX_AREAS, MAX_BAGS, MAX_EDGES, MAX_MEMBERS, MAX_TIES
from gridwright.logic.ties.fit import COPIES, WHOLE_GROUP, Tie
from gridwright.search.bitsets import bits_as_words

MOST_BOXES = 4  # in one area


class Model(NamedTuple):
    ties: Sequence[Tie]  # all but the leftovers, which compiled code derives
    lines: Sequence[Line]  # the first ties, whose numbers all differ
    areas: Sequence[tuple[Group, ...]]
    fields: dict[str, Any]


def model_of(rules: Rules, width: Width) -> Model:
    """What is too long, or past a limit, is left out. Steps are then fewer, but as sound."""
    full = tuple(filter(rules.is_full, rules.groups))
    short = (line for line in rules.lines if len(line.cells) <= LONGEST_TIE)
    series = [line for line in short if rules.all_differ(line.cells)][:MAX_LINES]
    others: list[Tie] = [*filterfalse(set(series).__contains__, rules.lines), *rules.weighted_sums, *rules.relations]
    stated = _within_limits([*series, *others, *_counts_in_bags(rules)])
    wholes = [Line(group.cells, sum(rules.numbers), group.name, WHOLE_GROUP) for group in full]
    ties = _within_limits([*stated, *wholes])
    has_sums = not all(isinstance(tie, Relation) for tie in stated)
    areas, area_cells = _areas(full if has_sums else (), rules.shape[-1], width.cells)
    bags = [as_bits(bag.cells) for bag in rules.bags[:MAX_BAGS]]
    fields = {
        "line_count": min(len(series), len(stated)),
        "first_whole": len(stated),
        "first_leftover": len(ties),
        "values": np.array(rules.numbers),
        "height": rules.shape[0],
        "width": rules.shape[-1],
        "area_count": len(areas),
        "area_cells": area_cells,
        "area_totals": np.array(list(map(len, areas))) * sum(rules.numbers),
        "bag_count": len(bags),
        "bag_cells": bits_as_words(bags, width.cells),
        "copies": np.array(rules.copies),
        "tie_bags": np.array([_bag_of(tie, bags) for tie in ties]),
    }
    return Model(ties, series, areas, fields | _members(ties) | _diagrams(ties, rules.numbers))


def _counts_in_bags(rules: Rules) -> Iterator[Relation]:
    for bag in rules.bags:
        is_full = len(bag.cells) == sum(rules.copies)
        for number, copies in zip(rules.numbers, rules.copies, strict=True):
            yield Relation(bag.cells, occurring(number, copies * is_full, copies), bag.name, COPIES)


def _bag_of(tie: Tie, bags: Sequence[int]) -> int:
    if not bags or tie.kind == COPIES:
        return NONE
    return next((index for index, bag in enumerate(bags) if not as_bits(tie.cells) & ~bag), NONE)


def _within_limits(ties: Sequence[Tie]) -> list[Tie]:
    short = [tie for tie in ties if len(tie.cells) <= LONGEST_TIE][:MAX_TIES]
    ends = accumulate(len(tie.cells) for tie in short)
    return [tie for tie, end in zip(short, ends, strict=True) if end <= MAX_MEMBERS]


def _members(ties: Sequence[Tie]) -> dict[str, Any]:
    weights = ((1,) * len(tie.cells) if isinstance(tie, Relation) else tie.weights for tie in ties)
    return {
        "first_member": np.array([0, *accumulate(len(tie.cells) for tie in ties)]),
        "member_cells": np.fromiter(chain.from_iterable(tie.cells for tie in ties), np.int16),
        "member_weights": np.fromiter(chain.from_iterable(weights), np.int64),
        "tie_totals": np.array([0 if isinstance(tie, Relation) else tie.sum for tie in ties]),
    }


def _diagrams(ties: Sequence[Tie], numbers: tuple[int, ...]) -> dict[str, Any]:
    """Ties with one diagram share its edges. One that there is no room for gets a diagram that allows everything."""
    anything = np.arange(1, LONGEST_TIE + 1, dtype=np.int32).repeat(len(numbers))
    tables, starts, end, placed = [anything], [], len(anything), dict[Diagram, int]()
    is_narrow = [True] * len(ties)  # a narrow diagram remembers no more than the last number would
    for index, tie in enumerate(ties):
        if not isinstance(tie, Relation):
            starts.append(NONE)
            continue
        diagram = diagram_of(tie, numbers)
        edges, is_narrow[index] = diagram.targets.ravel(), max(map(len, diagram.layers)) <= len(numbers)
        if diagram not in placed and end + len(edges) < MAX_EDGES:
            placed[diagram], end = end, end + len(edges)
            tables.append(edges)
        starts.append(placed.get(diagram, 0))
    return {"edges": np.concatenate(tables), "tie_diagrams": np.array(starts), "tie_is_narrow": np.array(is_narrow)}


@functools.lru_cache(maxsize=16)
def _areas(full: tuple[Group, ...], width: int, bits: int) -> tuple[list[tuple[Group, ...]], NDArray[np.uint64]]:
    """Each full group, each run of neighbouring ones of a kind, and each clump of a few boxes; the smallest first."""
    found = dict[int, tuple[Group, ...]]()
    for area in sorted(chain(_runs(full), _clumps([group for group in full if group.kind == "box"], width)), key=len):
        cells = functools.reduce(int.__or__, (as_bits(group.cells) for group in area))
        if cells.bit_count() == sum(len(group.cells) for group in area):
            found.setdefault(cells, area)
    return list(found.values())[:MAX_AREAS], bits_as_words(list(found)[:MAX_AREAS], bits)


def _runs(groups: Sequence[Group]) -> Iterator[tuple[Group, ...]]:
    for first, group in enumerate(groups):
        covered = 0
        for last in range(first, len(groups)):
            if groups[last].kind != group.kind or covered & as_bits(groups[last].cells):
                break
            covered |= as_bits(groups[last].cells)
            yield tuple(groups[first : last + 1])


def _clumps(boxes: Sequence[Group], width: int) -> Iterator[tuple[Group, ...]]:
    """Boxes that hang together by their sides."""
    ahead = [
        {cell + width for cell in box.cells} | {cell + 1 for cell in box.cells if (cell + 1) % width} for box in boxes
    ]
    pairs = combinations(range(len(boxes)), 2)
    touching = [
        {one, other} for one, other in pairs if ahead[one] & {*boxes[other].cells} or ahead[other] & {*boxes[one].cells}
    ]
    clumps = {frozenset(pair) for pair in touching}
    for _ in range(MOST_BOXES - 2):
        clumps |= {clump | pair for clump in clumps for pair in touching if clump & pair}
    return (tuple(boxes[index] for index in clump) for clump in sorted(map(sorted, clumps)))
