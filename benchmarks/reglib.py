"""Bernhard Hobiger's regression cases for HoDoKu: a position, a technique, and what it must eliminate or place."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import gridwright as gw
from gridwright.logic.board import Board
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.ladder import findings_of
from gridwright.search.deadline import Deadline

TEMPLATES = ("1201", "1202")
FISH = ("X-wing", "swordfish", "jellyfish")
TECHNIQUES = {
    "0000": "last cell",
    "0002": "hidden single",
    "0003": "naked single",
    "0100": "pointing",
    "0101": "claiming",
    "0110": "naked pair",
    "0111": "naked triple",
    **{
        f"02{kind}{size}": f"{name} {noun}"
        for kind, name in enumerate(("naked", "hidden"))
        for size, noun in enumerate(("pair", "triple", "quad"))
    },
    **{
        f"03{kind}{size}": f"{form}{fish}"
        for kind, form in enumerate(("", "finned ", "sashimi "))
        for size, fish in enumerate(FISH)
    },
    "0400": "skyscraper",
    "0401": "two-string kite",
    "0402": "empty rectangle",
    **dict.fromkeys(["0500", "0501"], "simple colouring"),
    **dict.fromkeys(["0600", "0601", "0602", "0603", "0604"], "unique rectangle"),
    "0606": "hidden rectangle",
    "0610": "BUG",
    "0701": "X-chain",
    "0702": "XY-chain",
    "0703": "remote pair",
    "0800": "XY-wing",
    "0801": "XYZ-wing",
    "0803": "W-wing",
    "0901": "ALS-XZ",
    "1101": "Sue de Coq",
    **dict.fromkeys(["03111", "03121", "03211", "03221", "03411", "03421", "03621"], "Siamese fish"),
    **dict.fromkeys(["0331", "0332", "0340", "0341", "0342"], "franken fish"),
    **dict.fromkeys(["0362", "0363", "0364"], "mutant fish"),
    "0403": "turbot fish",
    "0404": "dual two-string kite",
    "0405": "dual empty rectangle",
    **dict.fromkeys(["0502", "0503"], "multi-colouring"),
    "0605": "unique rectangle",
    **dict.fromkeys(["0607", "0608"], "avoidable rectangle"),
    **dict.fromkeys(["0706", "0707", "0708"], "alternating chain"),
    # A chain goes by the name of the plainest links that will do.
    **dict.fromkeys(["0709", "0710", "0711"], "alternating chain, grouped chain, ALS-AIC"),
    "0902": "ALS-XY-wing",
    "0903": "ALS-XY-wing, ALS chain",
    "0904": "death blossom",
}


class Case(NamedTuple):
    code: str
    impossible: bool
    board: Board
    outcome: set[Candidate]


def _candidates(text: str) -> set[Candidate]:
    return {Candidate(9 * int(item[1]) + int(item[2]) - 10, int(item[0])) for item in text.split()}


def cases(path: Path) -> Iterator[Case]:
    """All but those of templates."""
    for line in path.read_text("latin-1").splitlines():
        if line.startswith(":") and line[1:5] not in TEMPLATES:
            _, label, _, grid, removed, eliminations, placements, *_ = line.split(":")
            yield Case(
                label.partition("-")[0],
                label.endswith("-x"),
                _board(grid, removed),
                _candidates(f"{eliminations} {placements}"),
            )


def _board(grid: str, removed: str) -> Board:
    filled = np.reshape([int(digit) for digit in grid.replace("+", "").replace(".", "0")], (9, 9))
    rules = gw.Sudoku(re.sub(r"\+\d", ".", grid)).rules
    return Board.start(rules, filled).after(Finding(eliminations=list(_candidates(removed))))


def outcomes(case: Case) -> Iterator[set[Candidate]]:
    for technique in gw.Sudoku("." * 81).ladder().only(TECHNIQUES[case.code]).techniques:
        for finding in findings_of(technique, case.board, Deadline(0)):
            yield {*finding.eliminations, *finding.placements}


def passes(case: Case) -> bool:
    """Whether one use of the technique has exactly the case's outcome."""
    return not any(outcomes(case)) if case.impossible else case.outcome in outcomes(case)
