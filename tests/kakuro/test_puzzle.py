"""Kakuro against CP-SAT and published puzzles: solving, explaining, symmetries and generating."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from kakuro_samples import SMALL, SMALL_SOLVED, random_solution
from oracle import all_solutions
from support import records

import gridwright as gw
from gridwright.kakuro.runs import islands
from gridwright.search.deadline import Deadline


def flat(solutions):
    return {tuple(solution.ravel().tolist()) for solution in solutions}


def run(total, *cells):
    return {"sum": total, "cells": list(cells)}


@pytest.mark.parametrize("seed", range(24))
def test_the_solvers_agree_with_cp_sat(seed):
    rng, solution = np.random.default_rng(seed), random_solution((4 + seed % 3, 5), seed)
    record = gw.Kakuro.solved_by(solution).record() | {
        "givens": (solution * (rng.random(solution.shape) < 0.3)).tolist()
    }
    record["runs"][0]["sum"] += seed % 4 == 0
    puzzle, expected = gw.Kakuro.from_record(record), all_solutions(record, limit=5000)
    assert flat(puzzle.solutions()) == expected
    quick = puzzle.solve().solutions
    assert len(quick) == min(len(expected), 2) and flat(quick) <= expected
    assert puzzle.count() == len(expected)


def test_published_puzzles(corpus):
    published = [each for each in records((corpus / "families.jsonl").read_text()) if each["kind"] == "kakuro"]
    for index, record in enumerate(published):
        puzzle = gw.Kakuro.from_record(record)
        result = puzzle.solve()
        assert (result.status, "".join(map(str, result.solution.flat))) == ("unique", record["expect_solution"])
        for step in puzzle.explain() if index % 12 == 0 else ():
            assert all(result.solution.flat[cell] == number for cell, number in step.finding.placements)
            assert all(result.solution.flat[cell] != number for cell, number in step.finding.eliminations)


def test_the_largest_grid():
    (tile,) = gw.generate("kakuro", size=10, seed=1, rating=False)
    solution = np.tile(tile.extra["solution"], (5, 5))
    result = gw.Kakuro.solved_by(solution).solve()
    assert result.status == "unique" and (result.solution == solution).all()


def test_runs_may_come_in_any_order_and_spelling():
    runs = [run(each["sum"], *reversed(each["cells"])) for each in reversed(SMALL.record()["runs"])]
    runs[0]["cells"] = [[4, 4], "R3C4"]
    assert gw.Kakuro([4, 4], runs) == SMALL


def test_runs_of_one_cell_and_runs_from_the_edge():
    puzzle = gw.Kakuro([2, 2], [run(4, "r1c1", "r1c2"), run(3, "r1c1"), run(10, "r1c2", "r2c2"), run(9, "r2c2")])
    assert puzzle.solve().solution.tolist() == [[3, 1], [0, 9]]
    assert puzzle.canonical().solve().status == "unique"


@pytest.mark.parametrize(
    ("runs", "message"),
    [
        ([], "needs runs"),
        (["r2c2"], "run 1 is 'r2c2', but must be like"),
        ([{"total": 3, "cells": ["r2c2"]}], "run 1 has 'total' and 'cells', but must have just"),
        ([run(3)], "run 1 has no cells"),
        ([run(0, "r2c2")], "the sum of run 1 is 0"),
        ([run(True, "r2c2")], "not a whole number"),
        ([run(3, "r2c2", "r2c13")], "outside the 12×12 grid"),
        ([run(3, "r2c2", "r2c2")], "names a cell twice"),
        ([run(3, "r2c2", "r3c3")], "not an unbroken part of a row or a column: r2c2 and r3c3"),
        ([run(3, "r2c2", "r2c4")], "not an unbroken part"),
        ([run(3, "r2c12", "r3c1")], "not an unbroken part"),
        ([run(45, *(f"r2c{column}" for column in range(2, 12)))], r"run 1 \(r2c2 to r2c11\) has 10 cells"),
        ([run(3, "r2c2", "r2c3"), run(4, "r2c3", "r2c2")], "has the same cells as run 1"),
        ([run(3, "r2c2", "r2c3"), run(4, "r2c4", "r3c4")], r"run 1 \(r2c2 to r2c3\) stops short of r2c4"),
    ],
)
def test_malformed_runs(runs, message):
    with pytest.raises(gw.InvalidInput, match=message):
        gw.Kakuro([12, 12], runs)


def test_other_faults():
    runs = SMALL.record()["runs"]
    with pytest.raises(gw.TooLarge, match="limit is 50×50"):
        gw.Kakuro([51, 4], runs)
    with pytest.raises(gw.InvalidInput, match="r1c1 of the givens is 1, but a block"):
        gw.Kakuro([4, 4], runs, np.eye(4, dtype=int))
    assert "at most 17" in gw.Kakuro([3, 3], [run(18, "r2c2", "r2c3")]).solve().reason
    runs[0]["sum"] += 1
    assert gw.Kakuro([4, 4], runs).solve().reason == "the clues across add up to 28, but the clues down add up to 27"


def test_checking_and_hinting():
    wrong = np.array(SMALL_SOLVED)
    wrong[2, 1:3] = 4, 3
    assert SMALL.check(SMALL_SOLVED)
    assert "the run down from r2c2 adds up to 5, not 4" in map(str, SMALL.check(wrong).faults)
    game = gw.Kakuro.from_record(SMALL.record() | {"entries": wrong})
    assert len(game.hint().mistakes) == 2 and SMALL.hint().step


@pytest.mark.parametrize("seed", range(5))
def test_images_are_equivalent_and_others_are_not(seed):
    solution = random_solution((7, 9), seed)
    inner, puzzle = solution[1:, 1:], gw.Kakuro.solved_by(solution)
    images = [inner.T, inner[::-1], np.rot90(inner), (10 - inner) * (inner > 0)]
    twins = [gw.Kakuro.solved_by(np.pad(image, ((1, seed), (seed, 0)))) for image in images]
    other = gw.Kakuro.solved_by(np.where(solution > 0, solution % 9 + 1, 0))
    assert list(gw.dedupe([puzzle, *twins, other])) == [puzzle, other]
    canonical = gw.Kakuro.from_record(puzzle.record() | {"solution": solution.tolist()}).canonical()
    assert canonical.check(canonical.extra["solution"])
    assert all(twin.canonical() == canonical for twin in twins)


@pytest.mark.parametrize(
    ("size", "grade"), [*(("9x8", str(grade)) for grade in gw.Grade), ("3x9", None), ("12x12", "hard"), (20, None)]
)
def test_generated_puzzles(size, grade):
    (puzzle,) = gw.generate("kakuro", size=size, grade=grade, seed=1)
    white = np.array(puzzle.extra["solution"])[1:, 1:] > 0
    assert (white == white[::-1, ::-1]).all() and white.any(axis=0).all() and white.any(axis=1).all()
    assert len(list(islands(puzzle.runs, puzzle.shape[1]))) == 1 and not puzzle.givens.any()
    assert sum(each.length for each in puzzle.runs) == 2 * white.sum()
    assert flat(puzzle.search(2, Deadline(None)).solutions) == flat([np.array(puzzle.extra["solution"])])
    assert grade in (None, next(gw.parse(json.dumps(puzzle.record()))).rate().grade)


def test_threads_do_not_change_what_is_generated():
    one, three = (list(gw.generate("kakuro", 6, size=8, grade="medium", seed=2, threads=n)) for n in (1, 3))
    assert one == three


def test_a_grid_too_narrow_for_its_length_is_refused():
    with pytest.raises(gw.UnmetRequest, match="cut the grid in two"):
        gw.generate("kakuro", size="4x11")


def test_the_sum_across_is_drawn_above_the_diagonal_and_the_sum_down_below():
    picture = ElementTree.fromstring(gw.to_svg(gw.Kakuro([3, 3], [run(17, "r2c2", "r2c3"), run(12, "r2c2", "r3c2")])))
    places = {each.text: (float(each.get("x")), float(each.get("y"))) for each in picture.findall("{*}text")}
    assert places.keys() == {"17", "12"}
    assert 30 < places["17"][0] < 60 < places["17"][1] < 90 and 30 < places["12"][1] < 60 < places["12"][0] < 90
    assert gw.to_pdf(SMALL).startswith(b"%PDF")
