"""One command's output as another's input."""

import json

import pytest
from support import ROOT, SUDOKU, SUDOKU_SOLVED, grid, records, run

import gridwright as gw


@pytest.mark.parametrize("command", ["solve", "count", "check", "hint", "explain", "rate"])
@pytest.mark.parametrize("example", ["sudoku.txt", "survo.txt", "magic.csv"])
def test_every_answer_is_still_the_puzzles_record(command, example):
    path = ROOT / "examples" / example
    assert list(gw.parse(run(command, path, "--format=jsonl").stdout)) == list(gw.read(path))


@pytest.mark.parametrize("command", ["hint", "explain"])
def test_teaching_keeps_a_solution_and_unknown_keys(command):
    record = {"row_sums": [3, 7], "column_sums": [4, 6], "kind": "survo", "order": 12, "solution": [[1, 2], [3, 4]]}
    assert record.items() <= records(run(command, json.dumps(record), "--format=jsonl").stdout)[0].items()


@pytest.mark.parametrize(
    "options", ["survo", "magic --type=associative", "sudoku --size=4", "sudoku --size=6 --killer"]
)
def test_generated_csv_reads_back(options):
    request = ["generate", *options.split(), "-n2", "--seed=1", "--no-rating"]
    from_csv, from_json = (list(gw.parse(run(*request, "--format", name).stdout)) for name in ("csv", "jsonl"))
    assert from_csv == from_json
    assert all(puzzle.check(puzzle.extra["solution"]) for puzzle in from_csv)


def test_a_variant_in_text_reads_back_with_its_rules():
    request = "generate", "sudoku", "--size=6", "--diagonals", "--jigsaw", "-n2", "--seed=1", "--no-rating"
    assert list(gw.parse(run(*request).stdout)) == list(gw.parse(run(*request, "--format=jsonl").stdout))


def test_a_canonical_form_drops_what_names_the_old_cells():
    explained = run("explain", "-", "--format=jsonl", stdin=run("hint", SUDOKU, "--format=jsonl").stdout).stdout
    (record,) = records(run("convert", explained, "--canonical").stdout)
    assert record.keys() == {"kind", "givens", "status"}


def test_a_hint_on_pencil_marks_passes_over_solved_cells():
    marks = [[[number] for number in row] for row in grid(SUDOKU_SOLVED).tolist()]
    assert str(gw.Sudoku(candidates=marks).hint()).endswith("The puzzle is solved.")
    marks[8][8] = [1, 9]
    ((row, column, number),) = gw.Sudoku(candidates=marks).hint().step.placements
    assert (row, column, number) in {(9, 9, 9), (9, 7, 1), (5, 9, 1)}


def test_an_impossible_puzzle_is_not_refuted_by_the_players_entry():
    sums = [6, 15, 24], [11, 16, 18]
    with_entry = gw.Survo(*sums, entries=[[9, 0, 0], [0, 0, 0], [0, 0, 0]])
    assert str(with_entry.explain()) == str(gw.Survo(*sums).explain())


def test_the_hardest_step_has_the_highest_rating():
    puzzle = gw.Sudoku("...71...6......3178.....4..18..9......2..5.6.....7....6..2...987.41.6..32........")
    assert puzzle.rate().hardest == puzzle.explain().crux.technique == "naked quad"


def test_an_entry_that_fits_no_solution_is_simply_wrong():
    puzzle = gw.Sudoku("1" + "." * 15, entries=grid(".1" + "." * 14))
    assert puzzle.hint().mistakes[0].text == "The 1 in r1c2 is wrong."


@pytest.mark.parametrize("command", ["solve", "count", "hint", "explain", "rate"])
@pytest.mark.parametrize(
    "record",
    [
        {"kind": "sudoku", "givens": [[1, 0, 0, 0], *[[0] * 4] * 3], "cages": [{"sum": 3, "cells": [[2, 3], [2, 4]]}]},
        {"kind": "sudoku", "candidates": [[[1, 2], [], [], []], *[[[]] * 4] * 3]},
        {"kind": "magic", "type": "semi-magic", "givens": [[2, 0, 0], [0, 0, 0], [0, 0, 0]]},
    ],
    ids=["cages", "candidates", "type"],
)
def test_a_csv_of_answers_is_read_back_as_the_same_puzzle(command, record):
    read_back = next(iter(gw.parse(run(command, json.dumps(record), "--format=csv").stdout)))
    assert read_back == next(gw.parse(json.dumps(record)))


def test_rules_that_are_not_part_of_a_record_are_refused():
    with pytest.raises(gw.InvalidInput, match=r"line 2.*must be a JSON object"):
        list(gw.parse("kind,puzzle,rules\nmagic,2 0 0 / 0 5 0 / 0 0 0,anti-knight\n"))
