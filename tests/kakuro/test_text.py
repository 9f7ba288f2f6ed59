"""Kakuro as people type it, and as we write it."""

import io
import json
import random

import habits
import pytest
from kakuro_samples import SMALL, SMALL_TEXT, random_kakuro
from support import run

import gridwright as gw


def only(text):
    (puzzle,) = gw.parse(text) if isinstance(text, str) else gw.read(io.BytesIO(text))
    return puzzle


def typed(puzzle, rng):
    """Its rows, in one of the ways to write clues, blocks and blanks."""
    blank, block = rng.choice(["", "", ".", "0", "_"]), rng.choice(["#", "X", "x", "\\", "*", "■", "##", "0\\0", "B"])
    missing, mark, order = rng.choice(["", "", "0", "-"]), rng.choice(["\\", "\\", "/", "\\\\"]), rng.choice([1, 1, -1])
    clues = {(*each.clue_place(puzzle.shape[1]), each.is_down): each.sum for each in puzzle.runs}

    def cell(row, column):
        if puzzle.rules.frame.at(row, column) is not None:
            return blank
        halves = [clues.get((row, column, is_down)) for is_down in (True, False)]
        return mark.join(str(half or missing) for half in halves[::order]) if any(halves) else block

    return [[cell(row, column) for column in range(puzzle.shape[1])] for row in range(puzzle.shape[0])], blank


def test_any_mix_of_habits_comes_back_as_the_same_puzzle():
    rng = random.Random(1)
    for seed in range(150):
        puzzle = random_kakuro((rng.randint(5, 14), rng.randint(5, 14)), seed)
        rows, blank = typed(puzzle, rng)
        rows = habits.labelled(rows, 0, rng) if blank and seed % 3 == 0 else rows
        text = rng.choice([habits.delimited, habits.markdown, *[habits.aligned] * bool(blank)])(rows, rng)
        title = f"{rng.choice(habits.TITLES)}\n" * (seed % 4 == 0)
        assert only(title + text) == puzzle, text
        if seed % 10 == 0:
            assert only(habits.workbook(habits.padded(rows, rng))) == puzzle, rows


@pytest.mark.parametrize("format_name", ["text", "line", "csv", "jsonl"])
def test_what_we_write_reads_back(format_name):
    shapes = [(3, 3), (3, 10), (3, 10), (14, 5), (9, 9), (50, 50)]
    lone_runs = [{"sum": 4, "cells": ["r2c2", "r2c3"]}, {"sum": 9, "cells": ["r3c2", "r3c3"]}]
    puzzles = [random_kakuro(shape, seed) for seed, shape in enumerate(shapes)]
    puzzles += [gw.Kakuro((3, 3), lone_runs), gw.Kakuro((5, 4), lone_runs[:1], [[0] * 4, [0, 1, 0, 0], *[[0] * 4] * 3])]
    if format_name != "line":
        puzzles.append(gw.Kakuro((3, 3), lone_runs, constraints=[{"type": "thermo", "cells": ["r2c2", "r2c3"]}]))
    text = "\n".join(json.dumps(puzzle.record()) for puzzle in puzzles)
    assert list(gw.parse(run("convert", "-", "--format", format_name, stdin=text).stdout)) == puzzles


@pytest.mark.parametrize("format_name", ["text", "line", "csv", "jsonl"])
def test_generated_puzzles_read_back_with_their_solutions(format_name):
    written = run("generate", "kakuro", "--size=6x7", "-n3", "--seed=1", "--no-rating", "--format", format_name).stdout
    assert list(gw.parse(written)) == list(gw.generate("kakuro", 3, size="6x7", seed=1, rating=False))


def test_a_solution_is_drawn_so_that_it_can_be_checked():
    solved = run("solve", "-", stdin=SMALL_TEXT).stdout
    assert run("check", "-", stdin=solved).exit_code == 0
    assert SMALL.judge(f"I think it is\n\n{solved}").valid
    assert not SMALL.judge(solved.replace(" 1 ", " 2 ")).valid


def test_blocks_that_are_only_coloured_are_found_if_that_gives_one_solution():
    assert only(",4\\,7\\,\n\\3,,,16\\\n\\16,,,\n,\\8,,\n") == SMALL


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# 4\\ 3\\\n\\3 . .\n\\4 .", "line 3: this row has 2 cells"),
        ("X 4\\ 3\\\n\\3 . .\nX . .", "line 3: r3c1 has 2 white cells to its right, but no clue across"),
        ("X 4\\ 3\\\n5\\3 . .\n\\4 . .", "r2c1 has the clue 5 down, but 0 white cells below it"),
        ("X 4\\ 3\\\n\\3 . 17\n\\4 . .", r"17 is too large for a digit"),
        ("X 4\\ 3\\\n\\3 . q\n\\4 . .", "'q' is not a clue"),
        ("X 4\\ 3\\\n3 . .\n\\4 . .", "r2c1 is 3, but a clue is"),
        ("X" + " 1\\" * 10 + "\n\\45" + " ." * 10, "only 9 digits; is a block missing"),
        ("X" + " 1\\ X" * 25 + "\nX" + " . X" * 25, "the limit is 50×50"),
        (",10\\,10\\,\n\\10,,,1\\\n\\11,,,\n,,\\,\n", "blocks cannot be told from the white cells"),
    ],
)
def test_a_faulty_table_is_refused_with_its_cause(text, message):
    with pytest.raises(gw.InvalidInput, match=message):
        only(text)
