"""Steps and ratings for Survo puzzles, magic squares and killer cages."""

import json
import re
import statistics

import logic_samples
import numpy as np
import pytest
import replay
import samples
import sum_samples

import gridwright as gw
from gridwright.logic.finding import Finding
from gridwright.logic.ladder import Ladder
from gridwright.search.deadline import Deadline

GRADES = ["easy", "medium", "hard", "expert", "extreme"]
SURVO_188 = gw.Survo([27, 12, 52, 45], [20, 45, 31, 40])  # Seppo Mustonen's 188/2010
NEEDS_A_SPLIT = gw.Survo([51, 36, 32, 17], [51, 42, 26, 17])  # from Wikipedia's page on Survo puzzles


def every_step(steps):
    for step in steps:
        yield step
        for branch in step.branches:
            yield from every_step(branch)


@pytest.fixture(scope="module")
def published(corpus):
    return {puzzle.extra["id"]: puzzle for puzzle in gw.read(corpus / "survo/published.jsonl")}


@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_an_independent_checker_follows_every_path(first_seed):
    for seed in range(first_seed, first_seed + 50):
        explanation = sum_samples.check_explanation(sum_samples.any_puzzle(np.random.default_rng(seed)))
        for step in every_step(explanation):
            for arithmetic, result in re.findall(r"((?:\d+ ?[+−×] ?)+\d+) = (-?\d+)", step.text):
                assert eval(arithmetic.replace("−", "-").replace("×", "*")) == int(result), step.text


def test_the_checker_refuses_a_step_that_does_not_follow():
    first, *later = SURVO_188.explain()
    with pytest.raises(AssertionError):
        replay.replay(replay.Position(SURVO_188.rules), later)
    with pytest.raises(AssertionError):
        replay.by_line(replay.Position(SURVO_188.rules), Finding(eliminations=[(4, 6)], bases=first.finding.bases))


def test_a_step_reads_as_a_person_would_write_it():
    explanation = SURVO_188.explain()
    assert explanation[0].text.startswith(
        "Row 2 needs 12 from four numbers: 1+2+3+6 or 1+2+4+5. Both use 1 and 2, so no other row can."
    )
    assert len(explanation) <= 40
    assert "case split" not in explanation.counts


def test_steps_that_lead_nowhere_are_left_out():
    told = SURVO_188.explain()
    found = list(Ladder(SURVO_188.ladder().techniques).run(told.start, Deadline(None)))
    assert len(told) < 0.75 * len(found)


def test_a_case_split_is_on_a_line_and_shows_each_failing_case():
    (split,) = (step for step in NEEDS_A_SPLIT.explain() if step.technique == "case split")
    assert split.branches
    for assumption, *steps in split.branches:
        assert re.fullmatch(r"Suppose (row|column) \w takes [\d+]+\.", assumption.text)
        assert steps[-1].finding.broken


@pytest.mark.parametrize("techniques", ["singles", "sums", "last blank,naked single,clashing series", "combined sums"])
def test_a_narrowed_ladder_still_reaches_the_solution(techniques):
    puzzle = gw.Survo([24, 15, 39], [21, 10, 18, 29], [[7, 0, 0, 0], [0, 1, 0, 0], [0, 0, 11, 0]])
    explanation = puzzle.explain(techniques)
    assert (explanation.end.grid == puzzle.solve().solution).all()
    assert set(explanation.counts) <= {*puzzle.ladder().only(techniques).names, "case split"}
    replay.replay(replay.Position(puzzle.rules), explanation)


def test_an_ambiguous_puzzle_ends_with_two_solutions():
    text = " ".join(str(gw.Survo([3, 7], [5, 5]).explain()).split())
    assert all(grid in text for grid in ("1 2 4 3", "2 1 3 4"))


@pytest.mark.parametrize("puzzle", [SURVO_188, NEEDS_A_SPLIT], ids=["188/2010", "with a split"])
def test_hints_alone_lead_a_player_to_the_end(puzzle):
    board = puzzle.explain().start
    while not board.is_full:
        marks = [[board.candidates(4 * row + column) for column in range(4)] for row in range(4)]
        game = gw.Survo(puzzle.row_sums, puzzle.column_sums, puzzle.givens, entries=board.grid, candidates=marks)
        hint = game.hint()
        assert hint.step.placements or hint.step.eliminations
        assert "grid" not in hint.reveal(1)
        board = board.after(hint.step.finding)
    assert (board.grid == puzzle.solve().solution).all()


def test_a_hint_names_mistakes_first():
    hint = gw.Survo([3, 7], [4, 6], entries=[[2, 0], [0, 4]]).hint()
    assert (str(hint), hint.step) == ("The 2 in A1 is wrong.", None)


def test_marks_can_be_the_puzzle():
    puzzle = gw.Survo([3, 7], [5, 5], candidates=[[[1, 3], []], [[], []]])
    assert puzzle.rate().grade == "easy"
    assert puzzle.explain().end.grid.tolist() == [[1, 2], [4, 3]]


def test_a_magic_square_of_primes():
    puzzle = gw.Magic(givens=[[17, 89, 0], [0, 0, 0], [0, 0, 0]], numbers=np.ravel(samples.PRIME_SQUARE))
    assert sum_samples.check_explanation(puzzle).end.grid.tolist() == samples.PRIME_SQUARE
    assert puzzle.rate().md is None


def test_large_grids_get_a_clear_answer():
    rng = np.random.default_rng(0)
    solution = rng.permutation(400).reshape(20, 20) + 1
    sum_samples.check_explanation(sum_samples.survo_of(solution, solution * (rng.random((20, 20)) > 0.1)))
    assert gw.Magic(20).explain().status == sum_samples.survo_of(solution).rate().status == "multiple"


def test_the_time_can_run_out():
    assert SURVO_188.explain(timeout=1e-9).status == SURVO_188.rate(timeout=1e-9).status == "unknown"


def test_all_five_grades_occur_in_the_order_of_md():
    rng = np.random.default_rng(0)
    ratings = [sum_samples.unique_survo(rng, (4, 4)).rate() for _ in range(600)]
    medians = [statistics.median(rating.md for rating in ratings if rating.grade == grade) for grade in GRADES]
    assert medians == sorted(medians)


def test_md_is_seeded_and_labelled_as_an_estimate():
    record = json.loads(json.dumps(SURVO_188.rate().record()))
    assert (record["md"], record["stars"], record["md_is"]) == (SURVO_188.rate().md, 4, "estimate")


def test_published_puzzles_are_explained_to_the_end(published):
    for puzzle in published.values():
        explanation, md = sum_samples.check_explanation(puzzle), puzzle.extra["published_md"]
        assert md is None or md > 150 or "case split" not in explanation.counts
    assert len(str(published["tehtava-12"].explain()).splitlines()) < 550


def test_ratings_follow_the_published_degrees(published):
    def ranks(values):
        return sum(np.searchsorted(np.sort(values), values, side) for side in ("left", "right"))

    rated = [(puzzle.extra["published_md"], puzzle.rate()) for puzzle in published.values()]
    rows = [(his, rating.md, rating.score, GRADES.index(rating.grade)) for his, rating in rated if his is not None]
    _, md, score, grade = np.corrcoef(list(map(ranks, np.transpose(rows))))[0]
    assert (len(rows), md >= 0.9, score >= 0.8, grade >= 0.8) == (13, True, True, True)


def test_killer_cages_are_reasoned_with_their_sums():
    used = set()
    for puzzle in gw.generate("sudoku", n=4, killer=True, seed=1):
        explanation, solution = puzzle.explain(), puzzle.solve().solution
        assert logic_samples.faults(explanation, solution) == []
        assert (explanation.end.grid == solution).all()
        used.update(explanation.counts)
    assert used >= {"last blank", "one series", "locked series", "fitting", "innies and outies"}


def test_the_rule_of_45():
    cages = [{"sum": 6, "cells": [[1, 1], [1, 2], [1, 3]]}]
    steps = gw.Sudoku(np.zeros((4, 4), int), cages=cages).available_steps("innies and outies")
    assert (steps[0].placements, steps[0].text) == (
        ((1, 4, 4),),
        "Row 1 adds up to 10, and the cage at r1c1 to 6. The difference is 10 − 6 = 4, so r1c4 is 4.",
    )
