"""What the page marks as broken, and the combinations that it lists, against trying every filling."""

import random
from itertools import combinations, product

import pytest

import gridwright as gw
from gridwright.constraints.obeying import obeys
from gridwright.web.reach import ties_out_of_reach
from manual.samples import SAMPLES, sample


def test_a_rule_is_marked_when_no_numbers_in_its_empty_cells_mend_it():
    rng, marked = random.Random(0), 0
    for kind, fields in SAMPLES.items():
        rules = sample({"type": kind, **fields}).rules
        for part in [*rules.relations, *rules.weighted_sums] * 12:
            empty = rng.sample(part.cells, min(2, len(part.cells) - 1))
            cells = [0 if cell in empty else rng.randint(1, 9) for cell in range(rules.size)]
            fillings = product(*([cells[cell]] if cells[cell] else rules.numbers for cell in part.cells))
            is_broken = bool(empty) and not any(obeys(part, numbers) for numbers in fillings)
            is_marked = part in ties_out_of_reach(rules, cells)
            assert is_marked == is_broken or (is_broken and part in rules.weighted_sums), (kind, cells)
            marked += is_marked
    assert marked > 100


def test_a_thermometer_is_blamed_once_wherever_it_breaks(api):
    thermo = {"type": "thermo", "cells": ["r1c1", "r1c2", "r2c3", "r3c4"]}
    for first, second, text in [(0, 5, "5 in r1c2 and 4 in r2c3"), (1, 5, "5 in r1c2 and 4 in r2c3"), (0, 3, None)]:
        entries = [[first, second] + [0] * 7, [0, 0, 4] + [0] * 6, *[[0] * 9] * 7]
        record = {"kind": "sudoku", "givens": "." * 81, "constraints": [thermo], "entries": entries}
        clashes = [clash["text"] for clash in api.post("view", json=record).json()["clashes"]]
        assert clashes == [f"The thermometer from r1c1 to r3c4 does not allow {text}."] * bool(text)


@pytest.mark.parametrize(("op", "value"), [("*", 12), ("*", 36), ("+", 8), (None, 12)])
def test_a_calcudoku_cage_lists_just_the_sets_that_fit_its_shape(api, op, value):
    places = [(1, 1), (1, 2), (2, 1), (3, 1)]
    record = {
        "kind": "latin",
        "size": 6,
        "constraints": [{"type": "arithmetic", "cells": places, "op": op, "value": value}],
    }
    seeing = [
        (a, b) for a, b in combinations(range(4), 2) if places[a][0] == places[b][0] or places[a][1] == places[b][1]
    ]
    fitting = {
        tuple(sorted(held))
        for held in product(range(1, 7), repeat=4)
        if all(held[a] != held[b] for a, b in seeing)
        and ((op != "*" and sum(held) == value) or (op != "+" and held[0] * held[1] * held[2] * held[3] == value))
    }
    answer = api.post(f"series?{'line' if op == '+' else 'cage'}=1", json=record).json()
    assert answer["series"] == sorted(map(list, fitting)) != []
    if op != "+":  # a line's marks take no notice of its shape
        assert api.post("marks?action=fit", json=record).json()["candidates"][0][0] == sorted(set().union(*fitting))


def test_a_link_for_another_program_reads_back(api):
    (puzzle,) = gw.generate("kakuro", size="5x5", seed=1)
    link = api.post("link", json=puzzle.record()).json()["link"]
    assert api.post("read", content=link).json()["puzzles"][0]["record"]["runs"] == puzzle.record()["runs"]


def test_marks_that_fit_are_those_of_some_combination_of_each_line(api):
    runs = [(3, "r2c2", "r2c3"), (12, "r3c2", "r3c3"), (4, "r2c2", "r3c2"), (11, "r2c3", "r3c3")]
    record = {"kind": "kakuro", "shape": [3, 3], "runs": [{"sum": total, "cells": cells} for total, *cells in runs]}
    marks = api.post("marks?action=fit", json=record).json()["candidates"]
    assert marks[1:] == [[[], [1], [2]], [[], [3], [3, 4, 5, 7, 8, 9]]]


def test_no_combination_has_more_copies_of_a_number_than_are_left(api):
    record = {"kind": "survo", "row_sums": [8, 12], "column_sums": [6, 7, 7], "numbers": [1, 2, 2, 4, 4, 7]}
    assert api.post("series?line=2", json=record).json()["series"] == [[1, 4, 7]]  # and not 4 4 4
    assert api.post("series?line=1", json=record).json()["series"] == [[2, 2, 4]]
