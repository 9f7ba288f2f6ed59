from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

import gridwright as gw
from benchmarks import table
from benchmarks.sections.rating import read_rated, speed_against_skfr
from benchmarks.settings import Settings
from benchmarks.timing import timed
from gridwright.search.deadline import DEFAULT_TIMEOUT

AGREEMENT = 0.98
MEAN_SECONDS = {(9.4, 10.3): 0.04, (10.6, 10.9): 0.24, (11.0, 11.3): 0.4, (11.4, 11.9): 1.4}  # by band of ER
SAMPLE = 3  # puzzles of each band, for skfr


def run(settings: Settings) -> Iterator[table.Row]:
    """rate_many on the hardest Sudoku, against their published ratings and skfr's speed"""
    path = settings.corpus_file("sudoku/se_nested.txt")
    if not path:
        yield table.skipped("Nested chains", "the corpus")
        return
    _, grids, published = read_rated(path)
    gw.rate_many(np.rot90(grids[-1])[None], threads=1)  # compiles every part
    times, ratings = zip(*(timed(partial(gw.rate_many, grid[None], threads=1)) for grid in grids), strict=True)
    seconds, ours = np.array(times), np.array([[each.er[0], each.ep[0], each.ed[0]] for each in ratings])
    equal = (ours == published).all(axis=1) & ~np.array([each.lower_bound[0] for each in ratings])
    work, share = "Nested chains, ER, EP and ED equal and no lower bound", f"{equal.sum()} of {len(equal)}"
    yield table.Row(work, share, target=f"{AGREEMENT:.0%}", verdict=table.verdict(equal.mean() >= AGREEMENT))
    yield table.within_time("rate_many, the slowest puzzle", seconds.max(), DEFAULT_TIMEOUT)
    for (low, high), limit in MEAN_SECONDS.items():
        band, rows = f"ER {low} to {high}", np.flatnonzero((published[:, 0] >= low) & (published[:, 0] <= high))
        yield table.within_time(f"rate_many, {band}, mean", seconds[rows].mean(), limit)
        sample = grids[settings.rng().choice(rows, SAMPLE, replace=False)]
        yield speed_against_skfr(replace(settings, runs=1), band, sample, 1)
