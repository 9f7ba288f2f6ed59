"""The expert techniques, planned paths, numbered lines and Eureka notation."""

import json
import re
from itertools import islice

import numpy as np
import pytest
from logic_samples import faults, unique_sudoku
from support import HARD_SUDOKU

import gridwright as gw
from benchmarks.sections.expert import FAMOUS
from gridwright.logic.ladder import findings_of
from gridwright.logic.step import Step
from gridwright.logic.technique import Level, Tier
from gridwright.search.deadline import Deadline

LOKI = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6.."  # by mith


@pytest.fixture(scope="module")
def monster():
    return gw.Sudoku(FAMOUS["Easter Monster"][0]).explain()


def game_at(board, **settings):
    marks = [[board.candidates(9 * row + column) for column in range(9)] for row in range(9)]
    return gw.Sudoku(board.rules.givens, entries=board.grid - board.rules.givens, candidates=marks, **settings)


@pytest.mark.parametrize("name", FAMOUS)
def test_the_famous_puzzles_open_with_their_patterns(name):
    givens, pattern = FAMOUS[name]
    explanation = gw.Sudoku(givens).explain()
    assert explanation[0].technique == pattern and len(str(explanation).splitlines()) < 800
    assert faults(explanation, gw.Sudoku(givens).solve().solution) == [] and explanation.end.is_full
    assert "No technique" not in "".join(json.dumps(step.record().get("branches")) for step in explanation)


def test_the_sk_loop_of_easter_monster_is_also_an_msls(monster):
    assert len(monster[0].eliminations) == 13
    steps = gw.Sudoku(FAMOUS["Easter Monster"][0]).available_steps("MSLS")
    assert monster[0].eliminations in [step.eliminations for step in steps]
    assert faults(steps, monster.end.grid) == []


def test_a_tridagon_opens_loki():
    explanation = gw.Sudoku(LOKI).explain()
    assert "tridagon" in explanation.counts and "case split" not in explanation.counts


@pytest.mark.parametrize("plain", [True, False], ids=["classic", "variants"])
def test_every_expert_finding_agrees_with_the_solution_and_has_words(plain):
    rng, seen = np.random.default_rng(21), set()
    for index in range(10):
        puzzle, solution = unique_sudoku(rng, [3, 3] if plain or index % 3 == 0 else [2, 3], plain, 1 if plain else 0.9)
        experts = [each for each in puzzle.ladder().techniques if each.tier is not Tier.COMMON]
        path = puzzle.explain(puzzle.ladder().common.names)  # a path with them all takes long to plan
        for board in [step.board for step in path if step.level > Level.SINGLES][-1:]:
            for technique in experts:
                findings = islice(findings_of(technique, board, Deadline(0)), 50)
                steps = [Step.of(technique, board, finding) for finding in findings]
                assert faults(steps, solution) == [] and all(step.text.endswith(".") for step in steps)
                seen |= {step.technique for step in steps[:1] if step.svg()}
    assert len(seen) >= 10


def test_a_puzzle_with_other_rules_has_no_expert_technique():
    thermo = gw.Sudoku("." * 81, constraints=[{"type": "thermo", "cells": ["r1c1", "r1c2"]}])
    assert "ALS chain" not in thermo.ladder().names
    assert "ALS chain" in gw.Sudoku("." * 81, diagonals=True).ladder().names


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("aic", "alternating chain"),
        ("y-wing", "XY-wing"),
        ("Multi Coloring", "multi-colouring"),
        ("exocet", "Junior Exocet"),
        ("naked-pairs", "naked pair"),
        ("remote pairs", "remote pair"),
        ("x-cycles", "alternating chain"),
        ("thors-hammer", "tridagon"),
        ("box/line reduction", "claiming"),
    ],
)
def test_players_names(alias, name):
    assert gw.Sudoku(HARD_SUDOKU).ladder().only(alias).names == [name]


def test_a_level_has_its_players_name_too():
    assert gw.Sudoku(HARD_SUDOKU).ladder().only("locked candidates").names == ["pointing", "claiming"]


def test_an_exocet_names_the_groups_that_limit_each_number():
    step = gw.Sudoku(FAMOUS["Golden Nugget"][0]).available_steps("exocet")[0]
    assert "1 in column 2 and column 4; 2 in column 1 and column 4; 4 in column 2 and column 6; 7 in" in step.text


def test_a_chain_is_told_in_lines_that_cite_only_earlier_ones():
    explanation = gw.Sudoku(HARD_SUDOKU).explain("singles, multiple forcing chains, dynamic forcing chains")
    steps = [step for step in explanation if step.level is Level.FORCING_CHAINS]
    assert steps
    for step in steps:
        lines = step.text.splitlines()[1:-1]
        for count, line in enumerate(lines, 1):
            own, *cited = map(int, re.findall(r"\((\d+)\)", line))
            assert own == count and all(each < count for each in cited) and line.count(", so ") <= 1
        stages = list(step.line_by_line())
        assert [stage.text.splitlines()[-1] for stage in stages[:-1]] == lines[:-1] and stages[-1] is step
        assert all(stage.svg() and not stage.eliminations for stage in stages[:-1])


def cells_named(text):
    return {
        9 * int(r) + int(c) - 10 for rows, columns in re.findall(r"r(\d+)c(\d+)", text) for r in rows for c in columns
    }


def test_eureka_chains_can_be_read_back_and_hold_in_the_solution():
    explanation = gw.Sudoku(LOKI).explain()
    solution, count = explanation.end.filled, 0
    board = [step.board for step in explanation if step.level is Level.CHAINS][-1]
    for step in game_at(board).available_steps("patterns,chains"):
        chain, _, outcome = step.eureka.partition(" => ")
        for link in [] if not chain or "||" in chain else chain.removesuffix(" - loop").split(" - "):
            sides = re.findall(r"\((\d+)=?(\d*)\)(\S+)", link)
            held = [{str(solution[cell]) for cell in cells_named(cells)} for *_, cells in sides]
            assert any(set(part) <= own for side, own in zip(sides, held, strict=True) for part in side[:2] if part), (
                link
            )
            count += 1
        lost = {(cell, int(n)) for cells, n in re.findall(r"(\S+)<>(\d)", outcome) for cell in cells_named(cells)}
        assert not chain or lost == set(step.finding.eliminations)
    assert count > 100


def test_eureka_takes_the_place_of_words_only_on_request(monster):
    for step, written in zip(monster, monster.in_notation("eureka"), strict=True):
        assert written.text == step.record().get("eureka", step.text)
    with pytest.raises(gw.InvalidInput, match="words or eureka"):
        monster.in_notation("morse")


def test_a_hint_passes_over_a_step_that_leads_nowhere():
    explanation = gw.Sudoku(HARD_SUDOKU).explain()
    first = next(step for step in explanation if step.level > Level.SINGLES)
    game = game_at(first.board)
    assert game.available_steps("intersections") and game.hint().step.technique == "naked pair"


def test_a_position_generated_for_an_expert_technique_has_it_as_its_hint():
    (game,) = gw.generate("sudoku", technique="grouped-aic", practice=True, seed=1)
    assert game.hint().step.technique == "grouped chain"
