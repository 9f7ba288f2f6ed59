"""Generated puzzles of every family, saved in every mix of habits, come back as themselves or are refused."""

import functools
import io
import json
import os
import random
import re
from collections import Counter
from itertools import chain

import habits
import pytest
from support import run

import gridwright as gw
from gridwright.formats.items import Problem
from gridwright.formats.read.files import one_by_one, read_items
from gridwright.formats.read.options import Options
from gridwright.formats.write.lines import further_rules

ROUNDS = int(os.environ.get("GRIDWRIGHT_ROUNDS", "1"))  # more for a longer search
SIZES = {"sudoku": ["4x4", "6x6", "9x9"], "survo": ["2x3", "3x3", "3x4", "4x4"], "magic": ["3x3", "4x4", "5x5"]}
WITH_CLUES = [("kakuro", "5x5"), ("latin", "5x5"), ("futoshiki", "4x4"), ("skyscrapers", "4x4"), ("calcudoku", "4x4")]
FAMILIES = [(kind, size) for kind, sizes in SIZES.items() for size in sizes]


@functools.cache
def puzzles(kind, size):
    """Empty rows and columns at the edge are where readings differ, so half of them are chosen for having one."""
    many = [
        gw.parse(
            run(
                "generate",
                kind,
                "--size",
                size,
                "-n",
                6 if size in ("2x3", "3x3") or (kind, size) in WITH_CLUES else 60,
                "--seed=1",
                "--no-rating",
                "--format=jsonl",
            ).stdout
        )
    ]
    found = list(chain.from_iterable(many))
    hollow = [
        each for each in found if not (each.givens[[0, -1]].any(1).all() and each.givens[:, [0, -1]].any(0).all())
    ]
    return found + hollow * (len(found) // max(len(hollow), 1))


def read(data):
    return list(one_by_one(chain.from_iterable(read_items(io.BytesIO(data), Options()))))


def tally(expected, data, outcomes):
    """Every puzzle that comes back is the next of those saved, and any that does not is accounted for."""
    items, waiting = read(data), iter(expected)
    problems = [item for item in items if isinstance(item, Problem)]
    assert all(item in waiting for item in items if not isinstance(item, Problem)), data
    assert problems or len(items) == len(expected), data
    assert all(re.match(r"(line|sheet) .*: \w*", str(problem.error)) for problem in problems), data
    outcomes["refused" if problems else "read"] += 1


@pytest.mark.parametrize(("kind", "size"), FAMILIES)
@pytest.mark.parametrize(("saved", "files"), [("text", 150), ("workbook", 12)])
def test_one_puzzle_in_any_mix_of_habits(kind, size, saved, files):
    rng, outcomes = random.Random(f"{kind} {size}"), Counter()
    for _ in range(files * ROUNDS):
        puzzle = rng.choice(puzzles(kind, size))
        data = habits.as_bytes(habits.as_text(puzzle, rng), rng) if saved == "text" else habits.as_workbook(puzzle, rng)
        tally([puzzle], data, outcomes)
    assert outcomes["read"] >= outcomes.total() * (0.9 if size in ("6x6", "9x9") or kind == "survo" else 0.25)


@pytest.mark.parametrize(("kind", "size"), WITH_CLUES)
def test_kakuro_and_the_latin_kinds_in_any_mix_of_habits(kind, size):
    rng, outcomes = random.Random(kind), Counter()
    for _ in range(100 * ROUNDS):
        puzzle = rng.choice(puzzles(kind, size))
        tally([puzzle], habits.with_its_clues(puzzle, rng), outcomes)
    assert outcomes["read"] >= outcomes.total() * 0.7


def test_several_families_and_habits_in_one_file():
    rng, outcomes = random.Random(1), Counter()
    for _ in range(150 * ROUNDS):
        chosen = [rng.choice(puzzles(*rng.choice(FAMILIES))) for _ in range(3)]
        tally(chosen, habits.as_bytes("\n".join(habits.as_text(puzzle, rng) for puzzle in chosen), rng), outcomes)
    assert outcomes["read"] > outcomes["refused"]


@pytest.mark.parametrize(("kind", "size"), [family for family in FAMILIES if family[0] != "survo"])
def test_a_stack_with_a_row_too_few_or_too_many(kind, size):
    rng, outcomes = random.Random(size), Counter()
    for _ in range(20 * ROUNDS):
        chosen = rng.choices(puzzles(kind, size), k=rng.choice([2, 3, 12]))
        rows = [" ".join(map(str, row)) for puzzle in chosen for row in puzzle.givens.tolist()]
        place = rng.randrange(len(rows))
        rows[place : place + 1] = rows[place : place + 1] * rng.choice([0, 2])
        tally(chosen, "\n".join(rows).encode(), outcomes)
    assert not outcomes["read"]


@pytest.mark.parametrize("format_name", ["text", "line", "csv", "jsonl"])
def test_whatever_convert_writes_reads_back_unaided(format_name):
    chosen = [puzzle for family in FAMILIES + WITH_CLUES for puzzle in puzzles(*family)[:8]]
    thermo = [{"type": "thermo", "cells": ["r1c1", "r1c2"]}]
    chosen += [
        *(gw.Magic(order) for order in (1, 3, 4, 9)),
        gw.Magic(3, type="semi-magic", constraints=thermo),
        gw.Survo([15] * 3, [15] * 3),
        gw.Survo([3], [1, 2], constraints=thermo),
        gw.Sudoku("1" + "." * 15),
        gw.Sudoku("1" + "." * 24, box=[1, 5]),
        gw.Sudoku("." * 81, diagonals=True, constraints=thermo),
        gw.Sudoku(candidates=[[[1, 2], [], [], []], *[[[]] * 4] * 3]),
    ]
    if format_name == "line":  # which refuses further rules
        chosen = [puzzle for puzzle in chosen if not further_rules(puzzle)]
    for batch in [chosen, *([puzzle] for puzzle in chosen[-11:])]:
        text = "\n".join(json.dumps(puzzle.record()) for puzzle in batch)
        assert list(gw.parse(run("convert", "-", "--format", format_name, stdin=text).stdout)) == batch
