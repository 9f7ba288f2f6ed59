import json
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.random import Generator

import gridwright as gw
from benchmarks import command, samples, spellings, table
from benchmarks.features import ALWAYS_ONE_THREAD, sudoku_like, survo_like
from benchmarks.records import Grids, Record
from benchmarks.settings import Settings
from benchmarks.timing import best, timed

LONG_FILE, HARD_BATCH, RUNS = 50_000, 5000, 2


def run(settings: Settings) -> Iterator[table.Row]:
    """reading and writing long files in each format, against solving"""
    rng = settings.rng()
    with tempfile.TemporaryDirectory() as folder:
        yield from _reading_and_writing(*settings.inputs.easy_and_hard(rng), Path(folder), rng)


def _reading_and_writing(easy: Grids, hard: Grids, folder: Path, rng: Generator) -> Iterator[table.Row]:
    """The command's time less that of solving, against the time to solve a hard puzzle of the same kind."""
    sudoku, survo = (make(LONG_FILE, rng) for make in (sudoku_like(easy), survo_like(samples.SURVO_188)))
    hard_seconds, solving = _solving(sudoku_like(hard)(HARD_BATCH, rng)), _solving(survo)
    for name, batch, solve_seconds, allowed, forms in (
        ("Sudoku", sudoku, _solving(sudoku), hard_seconds, spellings.OF_SUDOKU),
        ("Survo", survo, solving, solving, spellings.OF_SURVO),
    ):
        for form, (spelled, commands) in forms.items():
            source = spellings.saved(spelled(batch), folder / "long.txt")
            for verb, format_name in map(str.split, commands):
                solves = verb not in ALWAYS_ONE_THREAD
                words = [verb, source, f"--format={format_name}", "-o", folder / "out", *["--threads=1"] * solves]
                seconds = best(partial(command.cpu_here, *words), RUNS) / len(batch) - solve_seconds * solves
                yield table.within_time(f"{name}, {verb} from {form} to {format_name}, less solving", seconds, allowed)


def _solving(batch: list[Record]) -> float:
    puzzles = list(gw.parse(json.dumps(batch[:HARD_BATCH])))
    grids = puzzles if batch[0]["kind"] == "survo" else np.array([puzzle.givens for puzzle in puzzles], np.uint8)
    return best(lambda: timed(partial(gw.solve_many, grids, threads=1))[0], RUNS) / len(puzzles)
