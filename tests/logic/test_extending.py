"""A technique in plain Python, added as docs/extending.md says."""

from dataclasses import replace

import pytest
from support import HARD_SUDOKU

import gridwright as gw
from gridwright.logic import ladders
from gridwright.logic.basics import POINTING
from gridwright.logic.ladder import Ladder
from gridwright.search.deadline import Deadline


def pointing_findings(board):
    return (step.finding for step in Ladder((POINTING,)).all_steps(board, Deadline(None)))


def forget_ladders():
    ladders.ladder_with.cache_clear()
    gw.Sudoku("." * 16).ladder()  # the last one is remembered too


@pytest.fixture
def with_own_technique(monkeypatch):
    own = replace(POINTING, name="my own", search=pointing_findings)
    monkeypatch.setattr(ladders, "_INTERSECTIONS", (own, *ladders._INTERSECTIONS))
    forget_ladders()
    yield
    monkeypatch.undo()
    forget_ladders()


def test_explaining_rating_and_generating_take_it_up(with_own_technique):
    assert "my own" in [step.technique for step in gw.Sudoku(HARD_SUDOKU).available_steps()]
    assert gw.Sudoku(HARD_SUDOKU).rate().hardest == "swordfish"
    (puzzle,) = gw.generate("sudoku", technique="my own", seed=1)
    assert puzzle.extra["hardest"] == puzzle.explain().crux.technique == "my own"
