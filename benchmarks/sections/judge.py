import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

import gridwright as gw
from benchmarks import command, table
from benchmarks.checks import require
from benchmarks.replies import PACKED_SPELLINGS, REASONING, SPELLINGS
from benchmarks.settings import Settings
from benchmarks.timing import best, timed

REPLIES, PER_SECOND = 10_000, 20_000
COMMON = [*list(SPELLINGS.values())[:9], PACKED_SPELLINGS["one line"]]
AROUND = {"Bare answers": "GRID", "Replies": f"{REASONING * 4}The solution is:\n\nGRID\n\nEvery row is complete."}
MOST_RUNS = 3
SHORT, LONG, GROWTH_ALLOWED = 10_000, 160_000, 4  # characters; and how many times as long each may then take
NO_ANSWERS = ["1 ", "1\n", "1 2 3 4 5 6 7 8 9\n\n", "9", "a", " ", "[", "<a", "<answer>", "| ", "\\", "*", "Row 1", "é"]


def run(settings: Settings) -> Iterator[table.Row]:
    """judging a grid in ten spellings, alone and after reasoning, half of them wrong; very long replies"""
    puzzles = list(gw.generate("sudoku", REPLIES, seed=1, rating=False))
    solutions, runs = gw.solve_many(puzzles).solutions, min(settings.runs, MOST_RUNS)
    for name, around in AROUND.items():
        replies = [around.replace("GRID", _answer(index, solution)) for index, solution in enumerate(solutions)]
        for way, trial in (("`judge`", _in_library), ("`check --answer-column`", _by_command)):
            seconds = best(partial(trial, puzzles, replies), runs)
            yield table.at_least(f"{name}, {way}", seconds / REPLIES, PER_SECOND)
    growth = max(_seconds_each(puzzles[0], text, LONG) / _seconds_each(puzzles[0], text, SHORT) for text in NO_ANSWERS)
    work = f"Time for a character, in a reply {LONG // SHORT} times as long"
    yield table.Row(
        work, f"{growth:.2f}x", target=f"< {GROWTH_ALLOWED}x", verdict=table.verdict(growth < GROWTH_ALLOWED)
    )


def _in_library(puzzles: list[gw.Sudoku], replies: list[str]) -> float:
    judgements = map(gw.Sudoku.judge, puzzles, replies)
    seconds, credits = timed(lambda: [each.credit if each.faults else 1 for each in judgements])
    _require_right(credits)
    return seconds


def _by_command(puzzles: list[gw.Sudoku], replies: list[str]) -> float:
    lines = ("".join(map(str, puzzle.givens.ravel().tolist())) for puzzle in puzzles)
    records = ({"givens": line, "reply": reply} for line, reply in zip(lines, replies, strict=True))
    with tempfile.TemporaryDirectory() as folder:
        source, graded = Path(folder, "replies.jsonl"), Path(folder, "graded.jsonl")
        source.write_text("".join(f"{json.dumps(record)}\n" for record in records))
        seconds = command.cpu_here("check", source, "--answer-column=reply", "-o", graded, status=1)
        _require_right([json.loads(line)["credit"] for line in graded.read_text().splitlines()])
    return seconds


def _answer(index: int, solution: np.ndarray) -> str:
    """Every other one has two cells swapped."""
    rows = solution.astype(str).tolist()
    if index % 2:
        rows[index % 9][:2] = rows[index % 9][1::-1]
    return COMMON[index // 2 % len(COMMON)](rows)


def _require_right(credits: list[float]) -> None:
    require(set(credits[::2]) == {1} and all(0.8 < credit < 1 for credit in credits[1::2]), "a reply was misjudged")


def _seconds_each(puzzle: gw.Sudoku, scrap: str, length: int) -> float:
    text = scrap * (length // len(scrap))
    return best(lambda: timed(lambda: puzzle.judge(text))[0], 2) / length
