"""Every type of constraint against a plain statement of its rule, on every shape of puzzle."""

import contextlib
import json
import random
from collections import Counter

import numpy as np
import pytest
from plain_rules import BUILT_IN_TYPES, obeys, random_record
from support import records

import gridwright as gw
from gridwright.constraints.registry import read_constraints
from gridwright.core.checker import broken_parts
from gridwright.core.diagrams import REFUSED, diagram_of

every_type = pytest.mark.parametrize("kind", BUILT_IN_TYPES)


def sudoku(size, box):
    return gw.Sudoku(np.zeros((size, size), int), box=box).rules, box


# With no groups, any filling tests just the constraint. The small grids let a whole-grid rule hold now and then.
GROUNDS = [
    (gw.Rules((2, 3), range(1, 4)), None),
    (gw.Rules((3, 2), range(1, 10)), None),
    (gw.Rules((3, 3), range(1, 7), blocks=[2]), None),
    (gw.Rules((3, 4), [2, 3, 5, 6, 10, 15]), None),
    (gw.Rules((4, 4), range(1, 26)), None),
    sudoku(4, (2, 2)),
    sudoku(5, (1, 5)),
    sudoku(6, (2, 3)),
    sudoku(9, (3, 3)),
    sudoku(16, (4, 4)),
]


def filling(rng, rules, box):
    """Any numbers, often from a few; or, where there are boxes, a shuffled Sudoku grid."""
    if box is None:
        start = rng.randrange(len(rules.numbers) - 2) * rng.randint(0, 1)
        numbers = rules.numbers[start : start + rng.choice((3, 5, 25))]
        return np.reshape(
            [0 if cell in rules.blocks else rng.choice(numbers) for cell in range(rules.size)], rules.shape
        )
    size = len(rules.numbers)
    rows, columns = (
        np.array(
            [
                band * side + line
                for band in rng.sample(range(size // side), size // side)
                for line in rng.sample(range(side), side)
            ]
        )
        for side in box
    )
    pattern = (rows[:, None] % box[0] * box[1] + rows[:, None] // box[0] + columns) % size
    return np.array(rng.sample(rules.numbers, size))[pattern]


def constrained(rng, kind, rules, longest=5):
    """A random record and the rules with it, or nothing if such a grid cannot have it."""
    blocks = [rules.position(cell) for cell in rules.blocks]
    record = random_record(rng, kind, BUILT_IN_TYPES[kind].fields, rules.shape, rules.numbers, blocks, longest)
    with contextlib.suppress(gw.InvalidInput):
        yield record, rules.with_constraints(read_constraints([record], rules.frame))


@every_type
def test_the_checker_agrees_with_the_plain_rule(kind):
    rng, verdicts = random.Random(kind), Counter()
    for rules, box in GROUNDS:
        for _ in range(20 if rules.size < 81 else 2):
            for record, both in constrained(rng, kind, rules):
                assert both.parts == rules.with_parts(both.constraints[-1].parts()).parts  # they are taken on trust
                assert (
                    read_constraints(json.loads(json.dumps([both.constraints[-1].record()])), rules.frame)
                    == both.constraints[-1:]
                )
                for _ in range(8 if rules.size < 256 else 2):
                    grid = filling(rng, rules, box)
                    is_right = obeys(record, grid, rules.numbers, box)
                    assert is_right == (not any(broken_parts(both, grid.ravel().tolist()))), (record, grid)
                    verdicts[is_right] += 1
    assert min(verdicts[True], verdicts[False]) >= 2, verdicts


def line(kind, length, **fields):
    return {"type": kind, "cells": [f"r1c{column + 1}" for column in range(length)], **fields}


def agree(record, held, size):
    """Whether a row that starts with these numbers obeys the record, by the checker and the plain rule alike."""
    rules, grid = gw.Rules((1, len(held)), range(1, size + 1)), np.array([held])
    is_right = obeys(record, grid, rules.numbers)
    assert gw.Puzzle(rules, [record]).check(grid).valid == is_right, (record, held)
    return is_right


@pytest.mark.parametrize(
    ("record", "held"),
    [
        (line("renban", 12), [9, 20, 11, 18, 13, 16, 15, 14, 17, 12, 19, 10]),
        (line("nabner", 9), [1, 25, 4, 21, 7, 18, 10, 15, 12]),
        (line("rellik", 7, sum=41), [2, 4, 6, 20, 22, 24, 25]),
        (line("lunchbox", 6, sum=30), [9, 24, 10, 20, 2, 7]),
        (line("arithmetic", 8, op="*", value=24 * 18 * 20 * 21 * 22 * 15 * 12 * 14), [24, 18, 20, 21, 22, 15, 12, 14]),
        (line("modular", 14, modulus=12), [*range(1, 13), 25, 14]),
        (line("zipper", 20), [*range(1, 21)]),
        (line("quadruple", 9, values=[1, 2, 3, 4, 5, 6, 7]), [*range(1, 10)]),
        (line("counting_circles", 10), [1, 2, 2, 3, 3, 3, 4, 4, 4, 4]),
    ],
    ids=lambda value: value["type"] if isinstance(value, dict) else "",
)
def test_rules_that_are_split_on_large_grids(record, held):
    rng = random.Random(1)
    assert agree(record, held, 25)
    verdicts = set()
    for _ in range(60):
        changed, (one, other) = list(held), rng.sample(range(len(held)), 2)
        changed[one], changed[other] = held[other], rng.choice((held[one], rng.randint(1, 25)))
        verdicts.add(agree(record, changed, 25))
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "record",
    [
        line("renban", 12),
        line("nabner", 12),
        line("rellik", 9, sum=45),
        line("sandwich", 25, sum=150),
        line("x_sum", 25, sum=160),
        line("skyscraper", 25, count=9),
        line("lockout", 12, difference=8),
        line("lunchbox", 6, sum=30),
        line("modular", 25, modulus=12),
        line("equality_cage", 20),
        line("value_index", 25),
        line("arithmetic", 10, op=None, value=24 * 18 * 20 * 21 * 22 * 15 * 12 * 14 * 25 * 23),
        {"type": "anti_taxicab"},
        {"type": "anti_knight"},
    ],
    ids=lambda record: record["type"],
)
def test_no_diagram_explodes_on_the_largest_grid(record):
    rules = gw.Sudoku(np.zeros((25, 25), int), constraints=[record]).rules
    for relation in rules.relations[:20]:
        diagram = diagram_of(relation, rules.numbers)
        assert 0 < sum(np.count_nonzero(layer != REFUSED) for layer in diagram.layers) < 500_000


@pytest.fixture(scope="module")
def small_grids():
    return list(gw.Sudoku("1" + "." * 15).solutions())


@every_type
def test_counts_of_small_sudoku(kind, small_grids):
    (rules, box), rng = sudoku(4, (2, 2)), random.Random(kind)
    for _ in range(3):
        for record, _ in constrained(rng, kind, rules, longest=3):
            expected = sum(obeys(record, grid, rules.numbers, box) for grid in small_grids)
            assert gw.Sudoku("1" + "." * 15, constraints=[record]).count() == expected, record


@every_type
def test_counts_of_a_survo_table(kind):
    sums, rng = {"row_sums": [27, 28], "column_sums": [9, 10, 11, 12, 13]}, random.Random(kind)
    plain = gw.Survo(**sums)
    for record, _ in constrained(rng, kind, plain.rules, longest=3):
        expected = sum(obeys(record, grid, plain.rules.numbers) for grid in plain.solutions())
        assert gw.Survo(**sums, constraints=[record]).count() == expected, record


def test_published_solutions_obey_their_constraints(corpus):
    for record in records((corpus / "variants.jsonl").read_text()):
        puzzle = gw.Sudoku.from_record(record if record["kind"] == "sudoku" else record | {"box": [1, 9]})
        assert puzzle.check(record["expect_solution"]).valid, record["id"]


@pytest.mark.parametrize("kind", ["lunchbox", "sandwich"])
def test_rules_that_are_said_to_be_reversible_are(kind):
    puzzle = gw.Puzzle(gw.Rules((1, 5), range(1, 7)), [line(kind, 5, sum=5)])
    allowed = {tuple(solution.flat) for solution in puzzle.solutions()}
    assert puzzle.rules.relations[0].machine.is_reversible and allowed
    assert allowed == {held[::-1] for held in allowed}
