"""The lessons: that every technique has one, and that its examples and practice are what they claim to be."""

import numpy as np
import pytest
from support import ROOT, SUDOKU

import gridwright as gw
from gridwright.lessons.catalogue import lessons
from gridwright.lessons.examples import stored_examples
from gridwright.lessons.practice import PRACTICE, example_game, hint_with, practice_game, practised
from gridwright.logic.ladders import ARRANGEMENT_LADDER, RATING_LADDER, every_technique
from gridwright.logic.path import CASE_SPLIT
from gridwright.search.deadline import Deadline
from manual.lessons import lessons_page

CLASSIC = gw.Sudoku(SUDOKU).ladder()


def test_every_technique_has_a_lesson_and_an_example():
    taught = {*CLASSIC.names, *every_technique().names, *ARRANGEMENT_LADDER.names, CASE_SPLIT}
    assert taught == set(lessons()) == set(stored_examples())
    assert set(RATING_LADDER.names) - taught <= {name for lesson in lessons().values() for name in lesson.other_names}
    assert all(lesson.idea and lesson.tip for lesson in lessons().values())


def test_the_manual_has_the_same_texts():
    assert (ROOT / "docs/lessons.md").read_text(encoding="utf-8") == lessons_page(), "run python -m manual"


def test_every_stored_position_is_on_the_way_to_its_one_solution():
    for example in (example for examples in stored_examples().values() for example in examples):
        game = example.game().game(None, "teaching", None)
        assert (game.result.status, game.mistakes) == ("unique", ()), example


@pytest.mark.parametrize("technique", lessons())
def test_the_hint_gives_the_technique_in_its_example_and_in_practice(technique):
    lesson, random = lessons()[technique], np.random.default_rng(0)
    games = [example_game(technique), *(practice_game(lesson, puzzle, random) for puzzle in lesson.puzzles or [None])]
    for game in games:
        step, solution = hint_with(game, practised(game)).step, game.solve().solution
        assert step.technique == technique
        assert all(solution[row - 1, column - 1] == number for row, column, number in step.placements)
        assert all(solution[row - 1, column - 1] != number for row, column, number in step.eliminations)
    assert games[0] != games[1]
    if not lesson.puzzles:
        easiest = CLASSIC.first_finding(step.board, Deadline(None))[0]
        assert easiest.name == (game.extra[PRACTICE]["easier"] or technique)


def test_hints_are_the_usual_ones_once_the_marks_have_changed():
    game = example_game("naked quint")
    assert practised(game) == "naked quint"
    record, (row, column, number) = game.record(), hint_with(game, "naked quint").step.eliminations[0]
    record["candidates"][row - 1][column - 1].remove(number)
    assert practised(gw.Sudoku.from_record(record)) is None
