import json
import statistics
import time
from collections.abc import Iterator

import numpy as np

import gridwright as gw
from benchmarks import table
from benchmarks.checks import require
from benchmarks.records import Record
from benchmarks.server import Request, Server, served
from benchmarks.settings import Settings
from benchmarks.timing import timed

MOVE_SECONDS, MOVES, WARM_MOVES = 0.03, 40, 3
HEAVY = ["cage", "thermo", "arrow", "whisper", "renban", "ratio", "sandwich", "little_killer"]
GAMES: dict[str, Record] = {
    "classic Sudoku": {"kind": "sudoku"},
    "Sudoku with eight types of constraint": {"kind": "sudoku", "constraints": HEAVY},
    "16×16 Sudoku": {"kind": "sudoku", "size": "16x16", "grade": "easy"},
    "20×20 Kakuro": {"kind": "kakuro", "size": "20x20"},
    "30×30 Kakuro": {"kind": "kakuro", "size": "30x30", "grade": "easy"},
}


def run(settings: Settings) -> Iterator[table.Row]:
    """the web page's server: the answer to a move, in games with every mark filled in"""
    rng = np.random.default_rng(settings.seed)
    with served() as server:
        for name, recipe in GAMES.items():
            (puzzle,) = gw.generate(**recipe, seed=settings.seed)
            seconds = [_seconds(server, record) for record in _positions(server, puzzle.record(), rng)][WARM_MOVES:]
            yield table.within_time(f"Web, a move in a {name}, median", statistics.median(seconds), MOVE_SECONDS)


def _positions(server: Server, record: Record, rng: np.random.Generator) -> Iterator[Record]:
    """From the start to the end, with all that the page sends. None comes twice, so none is answered from memory."""
    solution = np.array(record.pop("solution"))
    record |= json.loads(server.send(Request("marks", record))[1])
    record["pencil_notes"] = [[[]] * solution.shape[1]] * len(solution)
    entries = np.zeros_like(solution)
    for cells in np.array_split(rng.permutation(np.flatnonzero(solution != record["givens"])), WARM_MOVES + MOVES):
        entries.flat[cells] = solution.flat[cells]
        yield record | {"entries": entries.tolist()}


def _seconds(server: Server, record: Record) -> float:
    seconds, (status, body) = timed(lambda: server.send(Request("view?marks=undrawn", record)), time.perf_counter)
    require(status == 200 and not json.loads(body)["clashes"], "a right move was refused, or marked as a clash")
    return seconds
