"""Every engine on random mixes of constraint types, against plain statements of their rules."""

import contextlib
import functools
import random

import numpy as np
import pytest
from plain_rules import BUILT_IN_TYPES, obeys, random_record
from random_rules import as_set, exhaust, learnt, sliced

import gridwright as gw
from gridwright.search import schedule
from gridwright.search.general.solver import General

NUMBERS, BOX = (1, 2, 3, 4), (2, 2)


@functools.cache
def every_grid():
    grids = gw.Sudoku("." * 16).solve(limit=None).solutions
    assert len(as_set(grids)) == 288
    return grids


def mix_with(kind, rng):
    """Records that some grids obey, and those grids."""
    records, grids = [], every_grid()
    for name in (kind, *rng.sample(sorted(BUILT_IN_TYPES), 2)):
        for _ in range(20):
            record = random_record(rng, name, BUILT_IN_TYPES[name].fields, (4, 4), NUMBERS)
            with contextlib.suppress(gw.InvalidInput):
                gw.Sudoku("." * 16, constraints=[record])
                if left := [grid for grid in grids if obeys(record, grid, NUMBERS, BOX)]:
                    records, grids = [*records, record], left
                    break
    return records, grids


@pytest.mark.parametrize("kind", BUILT_IN_TYPES)
def test_engines_agree_on_a_mix(kind, monkeypatch):
    for name in ("BEFORE_LEFTOVERS", "BEFORE_SLICING"):
        monkeypatch.setattr(schedule, name, 1e-8)
    records, grids = mix_with(kind, random.Random(kind))
    puzzle, expected = gw.Sudoku("." * 16, constraints=records), as_set(grids)
    assert exhaust(General(puzzle.rules)) == as_set(puzzle.solutions()) == expected
    assert sliced(puzzle.rules) in (None, expected)
    assert len(expected) > 12 or learnt(puzzle.rules) == expected
    assert puzzle.true_candidates() == [[sorted(set(cell)) for cell in row] for row in np.stack(grids, 2).tolist()]


@pytest.mark.parametrize("seed", range(12))
def test_implied_parts_neither_lose_nor_repeat_a_solution(seed):
    rng = random.Random(seed)
    names = [f"r{row}c{column}" for row in NUMBERS for column in NUMBERS]
    record = {"type": "counting_circles", "cells": rng.sample(names, rng.randint(1, 10))}
    implied = gw.Sudoku("." * 16, constraints=[record]).rules.with_implied_parts()
    found = [grid[:16] for grid in exhaust(General(implied))]
    assert sorted(found) == sorted(as_set(grid for grid in every_grid() if obeys(record, grid, NUMBERS, BOX)))


def test_a_long_sum_is_cut_into_runs_by_boxes():
    """Five cells in each box make at least 135, which neither the rows nor the order of the cells show."""
    cells = [[row + 1, column + 1] for row, column in np.ndindex(9, 9) if (row % 3 + column % 3) % 2 == 0]
    general = General(gw.Sudoku("." * 81, constraints=[{"type": "sum", "sum": 134, "cells": cells}]).rules)
    general.add_leftovers()
    general.advance(1e-8, 1)
    assert general.exhausted
