"""Puzzles that a user states part by part, or with a constraint class of their own."""

import itertools
import re

import numpy as np
import pytest
from own_family import Rows

import gridwright as gw
from gridwright.constraints.bases import Path, WholeGrid
from gridwright.constraints.fields import Whole

CELLS = np.arange(16).reshape(4, 4)
LATIN = [*CELLS, *CELLS.T]
RISING = gw.Machine(0, lambda last, number: number if number > last else None)


@gw.register_constraint
class Stairs(Path):
    type, noun = "stairs", "staircase"
    rise = Whole(least=1)

    @property
    def sentence(self):
        return f"Each number on a staircase is {self.rise} more than the last."

    def parts(self):
        for pair in itertools.pairwise(self.cells):
            yield gw.WeightedSum(pair, (-1, 1), self.rise, self.name)

    def draw(self, pen):
        pen.stroke(self.cells, "#123456", 9)


@pytest.mark.parametrize(
    "relation",
    [
        gw.Relation([0, 5, 6], RISING),
        gw.Relation.where([0, 5, 6], lambda a, b, c: a < b < c),
        gw.Relation.allowing(np.array([0, 5, 6]), list(itertools.combinations(range(1, 5), 3))),
    ],
)
def test_three_ways_to_state_a_relation(relation):
    squares = gw.Puzzle(gw.Rules((4, 4), range(1, 5), LATIN)).solutions()
    expected = {square.tobytes() for square in squares if square[0, 0] < square[1, 1] < square[1, 2]}
    puzzle = gw.Puzzle(gw.Rules((4, 4), range(1, 5), LATIN, relations=[relation]))
    assert {square.tobytes() for square in puzzle.solutions()} == expected


def every_part():
    return gw.Rules(
        (2, 3),
        [1, 2, 2, 4, 5],
        groups=[[0, 1, 2, 3, 4]],
        lines=[gw.Line([0, 1], 4, "the top pair")],
        weighted_sums=[gw.WeightedSum([2, 3], [2, -1], -2, "the balance")],
        relations=[gw.Relation([3, 4], RISING, "the slope")],
        allowed={2: [1, 5]},
        blocks=[5],
    )


def test_it_is_solved_explained_rated_and_drawn():
    puzzle, solution = gw.Puzzle(every_part()), [[2, 2, 1], [4, 5, 0]]
    assert (puzzle.solve().status, puzzle.solve().solution.tolist()) == ("unique", solution)
    assert puzzle.check(solution)
    placed = {(move.row, move.column): move.number for step in puzzle.explain().steps for move in step.placements}
    assert placed == {(1, 1): 2, (1, 2): 2, (1, 3): 1, (2, 1): 4, (2, 2): 5}
    assert puzzle.hint().step.text and puzzle.rate().grade
    assert ">4</text>" in puzzle.svg()


def test_its_spare_clues_can_be_taken_out():
    odd = [{"type": "odd", "cells": [cell]} for cell in ("r1c1", "r2c2")]
    flat = gw.Puzzle(gw.Rules((2, 2), [1, 2], [[0, 1], [2, 3], [0, 2]], givens=[[1, 0], [0, 1]]), odd)
    lean = flat.without(flat.spare_clues(together=True))
    assert (lean.count(), lean.givens.any(), [each.record() for each in lean.constraints]) == (1, False, odd[1:])
    solid = gw.Puzzle(gw.Rules((1, 1, 2), [1, 2], [[0, 1]], givens=[[[1, 2]]]))
    assert solid.without(solid.spare_clues(together=True)).givens.tolist() == [[[0, 2]]]
    with pytest.raises(gw.InvalidInput, match="is 0, but must be at least 1"):
        flat.without({"givens": [[0, 1]]})


def test_check_names_each_broken_part():
    assert [fault.text for fault in gw.Puzzle(every_part()).check([[2, 4, 4], [2, 2, 1]]).faults] == [
        "r2c3 is 1, but it is a block, which takes no number",
        "2 appears 3 times in group 1: r1c1, r2c1 and r2c2",
        "4 appears twice in group 1: r1c2 and r1c3",
        "the top pair adds up to 6, not 4",
        "r1c3 is 4, but its set of numbers allows only 1 and 5",
        "the balance does not add up: 2×4 + 2 = 10 is not 2",
        "the slope does not allow 2 in r2c1 and 2 in r2c2",
    ]


@pytest.mark.parametrize(
    ("stated", "message"),
    [
        ({"relations": [gw.Relation([0, 0], RISING)]}, "relation 1 names a cell twice"),
        ({"relations": [gw.Relation([0, 16], RISING)]}, "a cell of relation 1 is 16, but must be at most 15"),
        ({"relations": [([0, 1], max)]}, "relation 1 needs a Machine"),
        ({"relations": [([0, 1], gw.Machine(0, max, {3}))]}, "relation 1 needs functions as its step and its accepts"),
        ({"relations": [([0, 1], gw.Machine([], max))]}, "relation 1 needs hashable states"),
        ({"relations": [7]}, "relation 1 must be a Relation"),
        ({"weighted_sums": [([0, 1], [1], 3)]}, "weighted sum 1 has 2 cells, but 1 weight"),
        ({"weighted_sums": [([0], [0.5], 3)]}, "a weight of weighted sum 1 is 0.5"),
        ({"blocks": [1], "groups": [[0, 1]]}, "group 1 has r1c2, a block"),
        ({"blocks": [0], "givens": np.eye(4, dtype=int)}, "r1c1 of the givens is 1, but a block takes no number"),
        ({"allowed": [1, 2]}, "allowed must map cells to lists of numbers"),
    ],
)
def test_a_malformed_part(stated, message):
    with pytest.raises(gw.InvalidInput, match=re.escape(message)):
        gw.Rules((4, 4), range(1, 5), **stated)


def test_a_constraint_of_the_users_own():
    stairs = {"type": "stairs", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"], "rise": 1}
    puzzle = gw.Sudoku("....3.1...4..3..", constraints=[stairs])
    solution = puzzle.solve().solution
    assert (puzzle.count(), solution[0].tolist()) == (1, [1, 2, 3, 4])
    assert puzzle.instructions.endswith("Each number on a staircase is 1 more than the last.")
    assert "#123456" in puzzle.svg()
    assert puzzle.explain().steps and puzzle.rate().grade
    assert gw.Sudoku.from_record(puzzle.record()) == puzzle


def test_a_built_in_type_cannot_be_replaced():
    with pytest.raises(gw.InvalidInput, match="the type 'thermo' already"):
        gw.register_constraint(type("Mine", (Stairs,), {"type": "thermo"}))


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"type": 3}, "needs its type, as a string"),
        ({"sentence": lambda self: "Rise."}, "needs its sentence, as a string"),
        ({"rise": Whole}, "needs brackets in its field: rise = Whole()"),
        ({"line": Whole()}, "call it line_"),
        ({"frame": Whole()}, "call it frame_"),
    ],
)
def test_a_sloppy_class_is_refused_at_once(members, message):
    with pytest.raises(gw.InvalidInput, match=re.escape(message)):
        gw.register_constraint(type("Sloppy", (Stairs,), members))


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (None, "the parts of the staircase from r1c1 to r1c2 must be yielded or listed"),
        (gw.Line([0], 1), "the parts of the staircase from r1c1 to r1c2 must be yielded or listed"),
        ([gw.Line([99], 1)], "a cell of the staircase from r1c1 to r1c2 is 99"),
    ],
)
def test_sloppy_parts_name_their_constraint(parts, message):
    rules = gw.Rules((4, 4), range(1, 5))
    sloppy = type("Sloppy", (Stairs,), {"parts": lambda self: parts})(rules.frame, cells=(0, 1), rise=1)
    with pytest.raises(gw.InvalidInput, match=message):
        rules.with_constraints([sloppy])


def test_a_corrected_class_replaces_the_rule(monkeypatch):
    monkeypatch.setitem(gw.constraint_types(), "corner", Stairs)  # so that it is taken out again
    for number in (1, 2):

        @gw.register_constraint
        class Corner(WholeGrid):
            type, noun, sentence, held = "corner", "corner", "The corner is fixed.", number

            def all_parts(self):
                yield self.line([0], self.held)

        assert gw.Sudoku("." * 16, constraints=[{"type": "corner"}]).solve().solution[0, 0] == number


def test_a_family_that_takes_no_constraints_does_not_ignore_them():
    with pytest.raises(gw.InvalidInput, match="'rows' takes no constraints"):
        Rows.from_record({"givens": [[0, 0], [0, 0]], "constraints": [{"type": "odd", "cells": ["r1c1"]}]})


def test_restrictions_that_clash_are_named():
    clash = [{"type": parity, "cells": ["r1c1"]} for parity in ("odd", "even")]
    assert re.search("r1c1, given the odd .* and the even ", gw.Sudoku("." * 16, constraints=clash).solve().reason)
