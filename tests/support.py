"""Puzzles and helpers that several test files use."""

import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
from click.testing import CliRunner

from gridwright.cli import gridwright

ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-m", "gridwright"]

# The example in Wikipedia's article on Sudoku.
SUDOKU = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SUDOKU_SOLVED = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
# From the Sudoku Exchange puzzle bank (public domain). It needs a swordfish.
HARD_SUDOKU = ".7....38.2..7....68.1.6.5......3..6...86512...6..4......9.1.8.46....4..3.84....1."
# Arto Inkala's, of 2012.
HARDEST_SUDOKU = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
# Survo puzzle 188/2010, by Seppo Mustonen.
SURVO = {"kind": "survo", "row_sums": [27, 12, 52, 45], "column_sums": [20, 45, 31, 40]}
SURVO_SOLVED = [[3, 10, 6, 8], [1, 5, 2, 4], [9, 16, 12, 15], [7, 14, 11, 13]]


def grid(text):
    size = round(len(text) ** 0.5)
    return np.array([0 if symbol == "." else int(symbol, 36) for symbol in text]).reshape(size, size)


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def run(*arguments, stdin=None):
    """The command, in this process. The result has exit_code, stdout and stderr."""
    return CliRunner().invoke(gridwright, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def run_apart(*arguments, **options):
    """The command, in a process of its own."""
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300, **options)


def mixed_puzzles():
    """JSON Lines of several kinds, with bad lines and an improper puzzle among them."""
    sudoku = [{"kind": "sudoku", "givens": SUDOKU, "id": number} for number in range(12)]
    thermo = {
        "kind": "sudoku",
        "givens": "1.3..4....4.4..1",
        "constraints": [{"type": "thermo", "cells": ["r1c1", "r1c2"]}],
    }
    others = [{"kind": "sudoku", "givens": "12"}, SURVO, {"kind": "magic", "order": 3}, thermo]
    lines = list(map(json.dumps, [*sudoku[:7], *others, *sudoku[7:]]))
    return "".join(f"{line}\n" for line in [*lines[:3], '{"kind": }', *lines[3:]])


def shards_in(checkpoint):
    """The numbers on its whole lines, sorted, with any repeats."""
    text = checkpoint.read_text() if checkpoint.exists() else ""
    return sorted(map(int, re.findall(r"^(\d+):.* #\w{8}$", text, re.M)))
