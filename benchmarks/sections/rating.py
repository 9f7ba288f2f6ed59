import statistics
import time
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import gridwright as gw
from benchmarks import shuffle, table
from benchmarks.records import Grids
from benchmarks.settings import Settings
from benchmarks.timing import race, timed

TIMES_SKFR = {(1.0, 2.5): 2, (2.6, 5.0): 2, (5.1, 7.5): 5, (7.6, 9.3): 5}  # by band of ER
AGREEMENT = 0.995
HINT_MEDIAN, HINT_WORST = 0.005, 1  # seconds


def run(settings: Settings) -> Iterator[table.Row]:
    """rate_many against Sudoku Explainer's ratings and skfr's speed; hints"""
    if rated := settings.corpus_file("sudoku/se_rated.txt"):
        _, grids, ratings = read_rated(rated)
        yield _agreement(grids, ratings)
        for (low, high), target in TIMES_SKFR.items():
            in_band = (ratings[:, 0] >= low) & (ratings[:, 0] <= high)
            yield speed_against_skfr(settings, f"ER {low} to {high}", grids[in_band], target)
        yield from _hints(grids)
    else:
        yield table.skipped("Rating and hints", "the corpus")


def as_grids(texts: Sequence[str]) -> Grids:
    return np.array([list(map(int, text.replace(".", "0"))) for text in texts], np.uint8).reshape(-1, 9, 9)


def read_rated(path: Path) -> tuple[Sequence[str], Grids, NDArray[np.float64]]:
    """Each puzzle as text and as a grid, and its ER, EP and ED."""
    texts, printed = zip(*map(str.split, path.read_text().splitlines()), strict=True)
    return texts, as_grids(texts), np.array([line.split("/") for line in printed], float)


def _agreement(grids: Grids, printed: NDArray[np.float64]) -> table.Row:
    ours = gw.rate_many(grids)
    equal = (np.stack([ours.er, ours.ep, ours.ed], axis=1) == printed).all(axis=1)
    work, share = "Rating, ER, EP and ED equal to Sudoku Explainer's", f"{equal.sum():,} of {len(equal):,}"
    return table.Row(work, share, target=f"{AGREEMENT:.1%}", verdict=table.verdict(equal.mean() >= AGREEMENT))


def speed_against_skfr(settings: Settings, band: str, originals: Grids, target: float) -> table.Row:
    grids, work = shuffle.sudoku(originals, settings.rng()), f"rate_many, {band}"
    trials = {"ours": lambda: timed(partial(gw.rate_many, grids, threads=1))[0]}
    if settings.skfr:
        trials["skfr"] = partial(settings.skfr.seconds_to_rate, grids)
    each = {name: seconds / len(grids) for name, seconds in race(trials, settings.runs).items()}
    if not settings.skfr:
        return table.without_peer(work, table.rate(each["ours"]), "--skfr", target)
    peer = f"skfr {table.rate(each['skfr'])}"
    return table.faster_than(work, table.rate(each["ours"]), peer, each["skfr"] / each["ours"], target)


def _hints(grids: Grids) -> Iterator[table.Row]:
    """Each puzzle at its start, and where a player is most likely to ask: at its crux."""
    seconds = []
    for grid in grids:
        board = gw.Sudoku(grid).explain().crux.board
        marks = [[board.candidates(9 * row + column) for column in range(9)] for row in range(9)]
        for game in (gw.Sudoku(grid), gw.Sudoku(grid, entries=board.grid, candidates=marks)):
            start = time.process_time()
            game.hint()
            seconds.append(time.process_time() - start)
    yield table.within_time("Hint, median", statistics.median(seconds), HINT_MEDIAN)
    yield table.within_time("Hint, worst", max(seconds), HINT_WORST)


def ranks(values: NDArray[np.float64]) -> NDArray[np.int64]:
    """Equal values share their mean rank."""
    return sum(np.searchsorted(np.sort(values), values, side) for side in ("left", "right"))
