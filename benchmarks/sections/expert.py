import statistics
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import gridwright as gw
from benchmarks import reglib, table
from benchmarks.sections.rating import HINT_WORST, read_rated
from benchmarks.settings import Settings
from gridwright.logic.explanation import Explanation
from gridwright.logic.technique import Level

AGREEMENT, MOST_STEPS, FORCING_SHARE, MOST_LINES = 0.98, 16, 1 / 3, 800
HARD = (7.5, 9.3)  # ER
HINT_MEDIAN = 0.001  # seconds
PUZZLES_PER_RUN = 300
FAMOUS = {
    "Golden Nugget": (
        ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....",
        "Junior Exocet",
    ),
    "Easter Monster": ("1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1", "SK loop"),
}


def run(settings: Settings) -> Iterator[table.Row]:
    """the expert techniques against HoDoKu's cases; the soundness and length of hard explanations"""
    for name, (givens, pattern) in FAMOUS.items():
        explanation = gw.Sudoku(givens).explain()
        first, lines = explanation[0].technique, len(str(explanation).splitlines())
        verdict = table.verdict(first == pattern and lines < MOST_LINES)
        yield table.Row(name, f"{first}; {lines} lines", target=f"{pattern}; under {MOST_LINES}", verdict=verdict)
    yield _soundness(PUZZLES_PER_RUN * settings.runs)
    cases, rated = (settings.corpus_file(f"sudoku/{name}.txt") for name in ("hodoku_reglib", "se_rated"))
    if not (cases and rated):
        yield table.skipped("HoDoKu's cases, and explanations by ER", "the corpus")
        return
    passed = list(map(reglib.passes, reglib.cases(cases)))
    verdict = table.verdict(statistics.mean(passed) >= AGREEMENT)
    yield table.Row(
        "HoDoKu's cases, the same outcome",
        f"{sum(passed)} of {len(passed)}",
        target=f"{AGREEMENT:.0%}",
        verdict=verdict,
    )
    yield from _paths(rated)


def _soundness(count: int) -> table.Row:
    unsound = 0
    for puzzle in gw.generate("sudoku", count, seed=0, minimal=True, rating=False, threads=1):
        unsound += _unsound_steps(puzzle.explain(), np.ravel(puzzle.extra["solution"]).tolist())
    return table.Row(
        f"Unsound steps in {count:,} minimal puzzles", str(unsound), target="0", verdict=table.verdict(not unsound)
    )


def _unsound_steps(explanation: Explanation, solution: list[int]) -> int:
    return sum(
        any(solution[cell] == number for cell, number in step.finding.eliminations)
        or any(solution[cell] != number for cell, number in step.finding.placements)
        for step in explanation
    )


def _paths(path: Path) -> Iterator[table.Row]:
    _, grids, published = read_rated(path)
    hard = [gw.Sudoku(grid).explain() for grid in grids[(published[:, 0] >= HARD[0]) & (published[:, 0] <= HARD[1])]]
    steps = statistics.mean(sum(step.level > Level.SINGLES for step in each) for each in hard)
    share = statistics.mean(any(step.level >= Level.FORCING_CHAINS for step in each) for each in hard)
    band = f"{len(hard)} explanations at ER {HARD[0]} to {HARD[1]}"
    yield table.Row(
        f"{band}, steps beyond singles",
        f"{steps:.1f}",
        target=str(MOST_STEPS),
        verdict=table.verdict(steps <= MOST_STEPS),
    )
    yield table.Row(
        f"{band}, with a forcing chain", f"{share:.0%}", target="a third", verdict=table.verdict(share <= FORCING_SHARE)
    )
    seconds = []
    for puzzle in map(gw.Sudoku, grids):
        start = time.process_time()
        puzzle.hint()
        seconds.append(time.process_time() - start)
    yield table.within_time("Hint at the start, median", statistics.median(seconds), HINT_MEDIAN)
    yield table.within_time("Hint at the start, worst", max(seconds), HINT_WORST)
