"""Hints and explanations."""

import numpy as np
import pytest
from support import HARD_SUDOKU, HARDEST_SUDOKU, SUDOKU, SUDOKU_SOLVED, grid

import gridwright as gw
from gridwright.logic.technique import Level

SOLUTION = grid(SUDOKU_SOLVED)


def game(text=SUDOKU, entries=None, marks=None):
    """Entries and marks by (row, column), from 1."""
    cells = [[(row, column) for column in range(1, 10)] for row in range(1, 10)]
    return gw.Sudoku(
        text,
        entries=[[(entries or {}).get(cell, 0) for cell in row] for row in cells],
        candidates=[[(marks or {}).get(cell, []) for cell in row] for row in cells],
    )


def test_a_hint_reveals_in_three_stages():
    hint = gw.Sudoku(SUDOKU).hint()
    stages = ["Look at box 2.", "Technique: hidden single.", "In box 2, 8 fits only in r1c6."]
    assert [hint.reveal(stage).splitlines() for stage in (1, 2, 3)] == [stages[:1], stages[:2], stages]
    assert hint.record(1)["step"] == {"where": "box 2"}
    with pytest.raises(gw.InvalidInput, match="the stage is 4"):
        hint.reveal(4)


def test_mistakes_come_first():
    hint = game(entries={(1, 3): 2, (1, 4): 6, (1, 1): 4}, marks={(2, 2): [2, 4], (2, 3): [2, 4]}).hint()
    assert hint.step is None
    assert hint.record()["mistakes"] == [[1, 1, 4], [1, 3, 2], [2, 2, 7]]
    assert str(hint).splitlines()[1:] == ["The 2 in r1c3 is wrong.", "The mark 7 should not be erased from r2c2."]


def test_only_the_last_stage_tells_which_mark_was_erased():
    hint = game(marks={(2, 2): [2, 4]}).hint()
    assert hint.reveal(1) == "A mark that is needed has been erased from row 2."
    assert hint.reveal(2) == "A mark that is needed has been erased from r2c2."
    assert [hint.record(stage)["mistakes"] for stage in (1, 2, 3)] == [[[2, 2, 0]], [[2, 2, 0]], [[2, 2, 7]]]


def test_a_hint_starts_from_the_entries_and_marks():
    assert game().hint().step.placements == ((1, 6, 8),)
    assert game(entries={(1, 6): 8}).hint().step.placements != ((1, 6, 8),)
    assert game(marks={(1, 3): [4]}).hint("naked single").step.placements == ((1, 3, 4),)
    assert str(gw.Sudoku(SUDOKU, entries=SOLUTION).hint()) == "The puzzle is solved."


def test_following_hints_solves_the_puzzle():
    puzzle = gw.Sudoku(HARD_SUDOKU)
    while step := puzzle.hint().step:
        board = step.board.after(step.finding)
        marks = [[board.candidates(9 * row + column) for column in range(9)] for row in range(9)]
        puzzle = gw.Sudoku(HARD_SUDOKU, entries=board.grid, candidates=marks)
    assert puzzle.check(puzzle.entries)


def test_with_several_solutions_only_what_fits_none_is_a_mistake():
    two_rows = "." * 18 + SUDOKU_SOLVED[18:]
    assert [game(two_rows, {(1, 1): number}).hint().mistakes for number in (5, 6)] == [(), ()]
    assert [mistake.move for mistake in game(two_rows, {(1, 1): 9}).hint().mistakes] == [(1, 1, 9)]
    assert [mistake.move for mistake in game(two_rows, {(1, 1): 5, (2, 1): 5}).hint().mistakes] == [(2, 1, 5)]


def test_marks_that_are_the_puzzle_cannot_be_mistaken():
    marks = [[[number] if number else [] for number in row] for row in grid(SUDOKU).tolist()]
    hint = gw.Sudoku(candidates=marks).hint()
    assert "mistakes in them cannot be told" in str(hint) and hint.step


def test_an_explanation_has_its_order_counts_and_crux():
    explanation = gw.Sudoku(HARD_SUDOKU).explain()
    for row, column in np.argwhere(grid(HARD_SUDOKU) == 0):
        assert explanation[explanation.order[row, column] - 1].placements[0][:2] == (row + 1, column + 1)
    assert sum(explanation.counts.values()) == len(explanation)
    text = str(explanation)
    assert " 1-12. Singles: r1c3=6 (only place in box 1)" in text
    assert text.endswith(f"The crux is step {explanation.record()['crux']}: swordfish.")


def test_an_explanation_sets_mistakes_aside():
    explanation = game(entries={(1, 3): 2, (1, 4): 6}).explain()
    assert (explanation.end.grid == SOLUTION).all() and len(explanation) == SUDOKU.count(".") - 1
    assert str(explanation).startswith("The 2 in r1c3 is wrong.")


def test_the_teaching_ladder_takes_nothing_harder_than_is_needed():
    names = gw.Sudoku(SUDOKU).ladder().names
    assert names.index("naked single") < names.index("naked pair") < names.index("skyscraper") < names.index("X-chain")
    for step in [step for step in gw.Sudoku(HARD_SUDOKU).explain() if step.level > Level.SINGLES]:
        marks = [[step.board.candidates(9 * row + column) for column in range(9)] for row in range(9)]
        available = gw.Sudoku(HARD_SUDOKU, entries=step.board.grid, candidates=marks).available_steps(
            "singles,subsets,intersections,swordfish"
        )
        assert step.text in [each.text for each in available]
    assert gw.Sudoku(HARD_SUDOKU).explain().crux.technique == gw.Sudoku(HARD_SUDOKU).rate().hardest


def test_a_narrow_ladder_goes_on_with_case_splits():
    explanation = gw.Sudoku(HARD_SUDOKU).explain("Singles, naked_pair")
    assert set(explanation.counts) == {"last cell", "hidden single", "naked single", "naked pair", "case split"} & set(
        explanation.counts
    )
    split = explanation.crux
    assert split.text.startswith("No technique leads to another number") and explanation.end.is_full
    for branch in split.record()["branches"]:
        assert (branch[0]["technique"], branch[-1]["technique"]) in {
            ("assumption", "contradiction"),
            ("assumption", "case split"),
        }
    assert "- Suppose r" in str(explanation)


def test_a_puzzle_without_a_solution_is_explained_to_its_contradiction():
    explanation = gw.Sudoku("532" + SUDOKU[3:]).explain()
    assert explanation.status == "none" and explanation[-1].finding.broken
    assert str(gw.Sudoku("55" + SUDOKU[2:]).hint()).startswith("The puzzle has no solution: 5 appears twice in row 1")


def test_uniqueness_is_not_used_where_it_is_unsound():
    rectangle = SOLUTION.copy()
    rectangle[3:5, [5, 8]] = 0  # 1 and 3 can trade places
    assert gw.Sudoku(rectangle).available_steps() == []
    assert "BUG" not in gw.Sudoku(SUDOKU, cages=[{"sum": 8, "cells": [[1, 1], [1, 2]]}]).ladder().names


def test_a_time_out_keeps_the_steps_so_far():
    gw.Sudoku(HARDEST_SUDOKU).hint()
    explanation = gw.Sudoku(HARDEST_SUDOKU).explain(timeout=0.01)
    assert (explanation.status, explanation.reason) == ("unknown", "the time ran out")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"techniques": "x-wng"}, "did you mean X-wing"),
        ({"techniques": ["zzz"]}, "choose from last cell, hidden single"),
        ({"techniques": 5}, "must be a list of names"),
        ({"ladder": "steep"}, "must be teaching or rating"),
        ({"timeout": -1}, "the timeout is -1"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(gw.InvalidInput, match=message):
        gw.Sudoku(SUDOKU).explain(**options)
