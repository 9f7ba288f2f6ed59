"""No step goes against the solution. Set GRIDWRIGHT_SAMPLE to the number of random puzzles to go through."""

import os
from itertools import combinations, islice, product, starmap

import numpy as np
import pytest
from logic_samples import faults, unique_sudoku
from oracle import all_solutions

import gridwright as gw
from gridwright.logic.board import Board
from gridwright.logic.logs import GRIDS_AT_ONCE
from gridwright.logic.technique import Level
from gridwright.search.deadline import Deadline
from gridwright.sudoku.rating import follow

SAMPLE = int(os.environ.get("GRIDWRIGHT_SAMPLE", 400))


def check_path(puzzle, solution, ladder="teaching"):
    explanation = puzzle.explain(ladder=ladder, timeout=300)
    chains = [(step.board, chain) for step in explanation if step.eureka for chain in step.finding.chains]
    assert all(follows(board, chain, claim) for board, chain in chains for claim in chain[1:]), puzzle
    assert faults(explanation, solution) == [], puzzle
    assert (explanation.end.grid == solution).all(), puzzle
    return explanation


@pytest.mark.parametrize(
    ("box", "plain", "thinning", "share"),
    [
        pytest.param([3, 3], True, 1, 0.35, id="classic"),
        pytest.param([2, 2], False, 1, 0.45, id="4x4"),
        pytest.param([2, 3], False, 1, 0.17, id="6x6"),
        pytest.param([2, 4], False, 0.85, 0.015, id="8x8"),
        pytest.param([3, 3], False, 0.85, 0.015, id="9x9"),
    ],
)
def test_paths_through_random_puzzles(box, plain, thinning, share):
    rng = np.random.default_rng(1)
    for _ in range(max(round(share * SAMPLE), 20)):
        puzzle, solution = unique_sudoku(rng, box, plain, thinning)
        for ladder in ("teaching", "rating") if plain else ("teaching",):
            check_path(puzzle, solution, ladder)


@pytest.mark.parametrize(("box", "thinning"), [([3, 4], 0.75), ([4, 4], 0.65), ([5, 5], 0.5)], ids=["12", "16", "25"])
def test_paths_through_large_grids(box, thinning):
    rng = np.random.default_rng(2)
    for _ in range(1 + SAMPLE // 5000):
        check_path(*unique_sudoku(rng, box, plain=box[0] > 3, thinning=thinning))


def follows(board, chain, claim):
    """Whether a claim of a chain is a plain consequence of its causes."""
    (cell, number), causes = claim.candidate, [chain[index] for index in claim.causes]
    if claim.technique:
        return not claim.holds and not any(cause.holds for cause in causes)
    if not claim.holds:
        (cause,) = causes
        pairs = product(claim.node, cause.node)
        return cause.holds and all(
            a.cell == b.cell if a.number != b.number else board.sees(a.cell, b.cell) for a, b in pairs
        )
    cells, lost = claim.set or [cell], {each for cause in causes if not cause.holds for each in cause.node}
    if claim.group:
        return {(place, number) for place in board.places(number, claim.group.cells)} - lost == {*claim.node}
    left = {(place, each) for place in cells for each in board.candidates(place)} - lost
    is_locked = len({each for _, each in left}) == len(cells) and all(starmap(board.sees, combinations(cells, 2)))
    return is_locked and {each for each in left if each[1] == number} == {*claim.node}


def test_every_available_step_holds_and_every_chain_can_be_followed():
    rng, seen = np.random.default_rng(3), set()
    for index in range(max(SAMPLE // 200, 120)):
        puzzle, solution = unique_sudoku(rng, [3, 3] if index % 4 else [2, 3], plain=bool(index % 4))
        ladder = (puzzle.ladder() if index < 4 else puzzle.ladder().common).where(
            lambda technique, index=index: index < 20 or technique.level < Level.FORCING_CHAINS
        )
        for board in [step.board for step in puzzle.explain() if step.level > Level.SINGLES][:: max(8 - index // 4, 2)]:
            steps = list(ladder.all_steps(board, Deadline(0)))
            assert faults(steps, solution) == []
            linked = [step for step in steps if step.technique not in ("short chain", "forcing chain")]
            chains = [chain for step in linked for chain in step.finding.chains]
            assert all(follows(board, chain, claim) for chain in chains for claim in chain[1:])
            seen |= {step.technique for step in steps}
    assert len(seen) > 30


def test_steps_in_a_puzzle_with_several_solutions_hold_in_them_all():
    rng, count = np.random.default_rng(4), 0
    for _ in range(25):
        givens = unique_sudoku(rng, [3, 3], plain=True)[0].givens.copy()
        givens.flat[rng.choice(np.flatnonzero(givens))] = 0
        solutions = all_solutions({"kind": "sudoku", "box": [3, 3], "givens": givens.tolist()}, limit=30)
        if solutions:
            explanation, count = gw.Sudoku(givens).explain(), count + 1
            assert explanation.status == "multiple" and not explanation.end.is_full
            assert not any(faults(explanation, np.reshape(solution, (9, 9))) for solution in solutions)
    assert count > 5


def test_pencil_marks_as_the_puzzle():
    """Two numbers cannot trade places if the marks forbid it, so such a rectangle is not deadly."""
    rng = np.random.default_rng(5)
    for _ in range(max(SAMPLE // 500, 15)):
        solution = unique_sudoku(rng, [2, 3], plain=True, thinning=0)[1]
        marks = [[[number] for number in row] for row in solution.tolist()]
        for row, column, number in rng.integers(0, 6, (250, 3)).tolist():
            marks[row][column].append(number + 1)
            if gw.Sudoku(candidates=marks).count(2) > 1:
                marks[row][column].pop()
        check_path(gw.Sudoku(candidates=marks), solution)


@pytest.mark.parametrize(("name", "count"), [("top1465", 10), ("hardest_1106", 1)])
def test_paths_through_hard_collections(corpus, name, count):
    for puzzle in list(gw.read(corpus / f"sudoku/{name}.txt"))[: max(count, count * SAMPLE // 10_000)]:
        check_path(puzzle, puzzle.solve().solution)


def test_any_position_gets_sentences_and_pictures():
    """Even one without a solution, where every argument may go astray."""
    rng = np.random.default_rng(6)
    nine_cell_cages = [
        {"sum": 45, "cells": [[5, 5], *([row, column] for column in range(1, 9))]} for row in range(1, 5)
    ]
    variants = [{}, {"box": [1, 9]}, {"diagonals": True, "windows": True, "cages": nine_cell_cages}]
    for index in range(max(SAMPLE // 10_000, 3)):
        puzzle = gw.Sudoku("." * 81, **variants[index % 3])
        board = Board(puzzle.rules, np.zeros(81, np.int64), rng.random((81, 9)) < rng.uniform(0.15, 0.35))
        steps = {step.technique: step for step in puzzle.ladder().common.all_steps(board, Deadline(0))}
        assert steps and all(step.text.endswith(".") and step.svg() for step in steps.values())


@pytest.mark.parametrize("name", ["minimal", "17_givens", "easy36"])
def test_both_ladders_finish_whole_collections_in_compiled_code(corpus, name):
    """Techniques place only candidates, so after one unsound step a puzzle with one solution cannot be finished."""
    puzzles = list(islice(gw.read(corpus / f"sudoku/{name}.txt"), 5 * SAMPLE))
    for start in range(0, len(puzzles), GRIDS_AT_ONCE):
        grids = np.array([puzzle.givens for puzzle in puzzles[start : start + GRIDS_AT_ONCE]])
        for ladder in ("teaching", "rating"):
            assert not follow(puzzles[0].ladder(ladder).common, grids, timeout=0).cells_left.any()
