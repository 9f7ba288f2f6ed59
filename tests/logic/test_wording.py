"""What steps say about sums and relations is true, by brute force and by a parser of their arithmetic."""

import json
from itertools import combinations, product

import numpy as np
import pytest
from planted import PARTS, planted

import gridwright as gw
from benchmarks.arithmetic import claims, false_claims
from gridwright.bulk.registry import kind_named
from gridwright.core.parts import Group, Relation, Restriction
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.ties.fit import Fit

BENT = ["r2c2", "r2c3", "r2c4", "r3c4"]
ROW = [f"r1c{column}" for column in range(1, 7)]
WORDED = [
    *({"type": name, "cells": BENT} for name in ("thermo", "slow_thermo", "renban", "palindrome", "between")),
    *({"type": name, "cells": BENT} for name in ("zipper", "double_arrow", "region_sum")),
    *({"type": "whisper", "cells": BENT, "difference": gap} for gap in (2, 3, 4)),
    *({"type": name, "cells": BENT[:2]} for name in ("difference", "ratio", "greater_than")),
    *({"type": "skyscraper", "cells": ROW, "count": count} for count in (1, 2, 2, 3, 4, 6)),
    *({"type": "sandwich", "cells": ROW, "sum": total} for total in (0, 5, 9)),
    *({"type": "arithmetic", "cells": BENT[:2], "op": op, "value": 2} for op in ("-", "/", None)),
    *({"type": "arithmetic", "cells": BENT, "op": op, "value": value} for op, value in (("+", 12), ("*", 72))),
    *(
        {"type": "quadruple", "cells": ["r2c3", "r2c4", "r3c3", "r3c4"], "values": each}
        for each in ([1, 2, 5], [3, 3, 4])
    ),
    *({"type": name, "cells": ["r1c1", "r2c2", "r3c3", "r4c4"]} for name in ("slow_thermo", "between")),
    *({"type": name, "cells": BENT[:1]} for name in ("maximum", "minimum")),
    {"type": "xv", "cells": BENT[:2], "sum": 5},
    {"type": "arrow", "bulb": BENT[:1], "cells": BENT[1:]},
    {"type": "little_killer", "cells": ["r1c1", "r2c2", "r3c3", "r4c4"], "sum": 9},
    {"type": "equal_sum", "segments": [BENT[:3], ["r5c5", "r6c6"]]},
    {"type": "clone", "groups": [["r1c1"], ["r5c5"]]},
    {"type": "negative", "relation": "difference", "value": 1},
]


def obeys(part, numbers):
    if isinstance(part, Relation):
        return part.machine.allows(numbers)
    return np.dot(getattr(part, "weights", [1] * len(numbers)), numbers) == part.sum


def fillings(board, part):
    options = [board.candidates(cell) or [int(board.filled[cell])] * bool(board.filled[cell]) for cell in part.cells]
    pairs = [pair for pair in combinations(range(len(options)), 2) if board.sees(*(part.cells[each] for each in pair))]
    ways = (way for way in product(*options) if all(way[one] != way[other] for one, other in pairs))
    return [dict(zip(part.cells, way, strict=True)) for way in ways if obeys(part, way)]


def ties(rules):
    return [part for part in rules.parts if not isinstance(part, Group | Restriction)]


@pytest.mark.parametrize("record", WORDED, ids=lambda record: record["type"])
def test_each_reason_holds_in_every_filling(record):
    rng, rules, told = np.random.default_rng(1), gw.Sudoku("." * 36, constraints=[record]).rules, 0
    tie = ties(rules)[0]
    every_way = fillings(Board.start(rules), tie)
    for _ in range(40):
        possible, right = rng.random((36, 6)) < rng.uniform(0.3, 1.1), every_way[rng.integers(len(every_way))]
        possible[list(right), np.subtract(list(right.values()), 1)] = True
        placed = [Candidate(*each) for each in right.items() if rng.random() < 0.2][: len(right) - 1]
        board = Board(rules, np.zeros(36, np.int64), possible).after(Finding(placed))
        fit = Fit(board, tie)
        fit.in_question = {cell: set(fit.options[cell]) for cell in fit.blanks}
        ways = [way for way in every_way if all(way[cell] in fit.options[cell] for cell in way)]
        for reason in rules.owners[tie].reasons(fit):
            assert all(way[cell] in kept for way in ways for cell, kept in reason.keeps.items()), reason
            assert all(number in way.values() for way in ways for number in reason.needed), reason
            assert false_claims(reason.text) == []
            told += any(set(fit.options[cell]) - set(kept) for cell, kept in reason.keeps.items())
    assert told


def test_every_line_of_a_chain_follows_from_those_before_it():
    rng, count = np.random.default_rng(2), 0
    for _ in range(12):
        puzzle, _ = planted(rng, "sudoku", ["relation", "restriction"], 8)
        for step in puzzle.explain("singles, fitting, short chain, forcing chain"):
            if step.technique.endswith("chain") and step.rating < 9:
                follow_chain(step.board, *step.finding.chains)
                count += 1
    assert count > 20


def follow_chain(board, chain):
    def is_impossible(board):
        return board.contradiction() or not all(fillings(board, tie) for tie in ties(board.rules))

    board = board.after(Finding([chain[0].candidate]))
    for (cell, number), holds, _, group, *_ in chain[1:]:
        if holds:
            assert (
                board.places(number, group.cells) in ([cell], []) if group else set(board.candidates(cell)) <= {number}
            )
            board = board.after(Finding([Candidate(cell, number)]))
        else:
            assert is_impossible(board.after(Finding([Candidate(cell, number)])))
            board = board.after(Finding(eliminations=[Candidate(cell, number)]))
    assert is_impossible(board)


def test_the_parser_catches_false_arithmetic():
    text = "So 2×3+1 = 8. 16 in two cells is 7+8. 6 in three cells is 2+4. Row 1 needs 9 − 2 = 7 from two numbers: 1+5."
    assert [is_true for _, is_true in claims(text)] == [False, True, False, False, False]


def test_arithmetic_in_random_rules():
    rng, count = np.random.default_rng(3), 0
    for grid in ("sudoku", "latin", "blocks", "bag") * 5:
        for step in planted(rng, grid, PARTS, 8)[0].explain():
            assert false_claims(step.text) == []
            count += len(list(claims(step.text)))
    assert count > 100


@pytest.mark.parametrize("name", ["variants", "families"])
def test_published_puzzles(corpus, name):
    """Every step holds in the published solution. Large ones, and those made to be hard for solvers, are left out."""
    records = map(json.loads, (corpus / f"{name}.jsonl").read_text("utf-8").splitlines())
    for_people = [record for record in records if not record["id"].startswith(("iss", "dclamage"))]
    small = [each for each in for_people if float(each.get("iss_ms", 0)) < 1 and len(each["expect_solution"]) <= 128]
    for record in small[::6]:
        explanation = kind_named(record["kind"]).puzzle_class.from_record(record).explain()
        assert explanation.end.filled.tolist() == [int(symbol, 36) for symbol in record["expect_solution"]]
        assert not any(false_claims(step.text) for step in explanation)
        assert all(step.text.endswith(".") for step in explanation) and explanation.crux.svg()


def test_a_step_in_its_own_words():
    def first_hint(size, **constraint):
        return gw.Sudoku("." * size**2, constraints=[constraint]).hint().step.text

    assert "see each other, so they make at least 1+2+3 = 6" in first_hint(
        9, type="arrow", bulb=["r4c4"], cells=["r3c3", "r2c2", "r1c1"]
    )
    assert "16 in two cells is 7+9" in first_hint(9, type="cage", sum=16, cells=BENT[:2])
    assert "5 would have no partner" in first_hint(9, type="whisper", difference=5, cells=BENT)
    assert (
        first_hint(6, type="skyscraper", count=1, cells=ROW)
        == "A clue of 1 has the tallest next to it, so r1c1 must be 6."
    )


@pytest.mark.parametrize("record", WORDED, ids=lambda record: record["type"])
def test_puzzles_with_no_solution_or_several_get_whole_sentences(record):
    rng = np.random.default_rng(4)
    for solution in gw.Sudoku("." * 36).solve(4).solutions:
        givens = rng.permutation(6)[solution - 1] + 1
        explanation = gw.Sudoku(givens * (rng.random((6, 6)) < 0.3), constraints=[record]).explain("singles, sums")
        assert all(step.text.endswith(".") and not false_claims(step.text) for step in explanation)
        assert explanation.status != "none" or explanation[-1].finding.broken


@pytest.mark.parametrize(
    ("givens", "constraint", "words"),
    [
        ("", {"type": "maximum", "cells": ["r1c1"]}, "The shaded r1c1 is greater than its neighbour"),
        ("", {"type": "slow_thermo", "cells": ROW}, "(it rises where neighbours see each other), so r1c1 must be 1–4"),
        ("3", {"type": "between", "cells": ROW}, "r1c6 is the higher circle, as 4 numbers cannot fit above r1c6"),
        ("", {"type": "whisper", "cells": ROW, "difference": 5}, "so r1c2, r1c3, r1c4 and r1c5 cannot be 4 or 6"),
    ],
)
def test_a_rule_accounts_for_its_whole_step(givens, constraint, words):
    text = gw.Sudoku(givens.ljust(81, "."), constraints=[constraint]).hint().step.text
    assert words in text and "However" not in text


def test_a_step_does_not_go_back_on_what_it_has_said():
    sums = {"type": "equal_sum", "segments": [["r9c2", "r9c3"], ["r9c4"]]}
    text = gw.Sudoku("." * 73 + "5.......", constraints=[sums]).hint().step.text
    assert text.endswith("so r9c4 must be 6–9. r9c4 is 6–9, so r9c3 must be 1–4.")


def test_the_ways_that_a_step_shows_are_those_that_it_tried():
    table = gw.Survo([18, 14, 10], [14, 11, 17], [[0, 0, 9], [0, 5, 0], [0, 0, 0]], numbers=[2, 2, 3, 4, 5, 5, 6, 6, 9])
    assert "B1 and B3 can only be (2, 4) or (4, 2), so B1 must be 4, and B3 cannot be 3." in table.explain()[2].text
