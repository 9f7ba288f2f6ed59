from collections.abc import Iterator, Sequence
from statistics import fmean, median
from typing import NamedTuple

import gridwright as gw
from benchmarks import checks, shuffle, table
from benchmarks.inputs import read_sudoku
from benchmarks.peers import cadical
from benchmarks.records import Record
from benchmarks.settings import Settings
from benchmarks.timing import timed


class Collection(NamedTuple):
    name: str
    size: int
    target: float
    proved: tuple[slice, ...]  # each is a row of the puzzles whose uniqueness is proved


ALL, EVERY_THIRD = slice(None), slice(1, None, 3)
COLLECTIONS = (
    Collection("16x16_top44", 16, target=2, proved=(ALL,)),
    Collection("25x25_lloyd", 25, target=1, proved=()),  # they need not be unique
    Collection("25x25_frisch", 25, target=1, proved=(ALL, EVERY_THIRD)),
)
SUMMARIES = {"median": median, "mean": fmean, "worst": max}


def run(settings: Settings) -> Iterator[table.Row]:
    """hard 16x16 and 25x25 Sudoku, against a plain encoding for CaDiCaL"""
    for collection in COLLECTIONS:
        if path := settings.corpus_file(f"sudoku/{collection.name}.txt"):
            grids = shuffle.sudoku(read_sudoku(path, collection.size), settings.rng())
            yield from _rows(collection, [{"kind": "sudoku", "givens": grid.tolist()} for grid in grids])
        else:
            yield table.skipped(f"Sudoku, {collection.name}", "the corpus")


def _rows(collection: Collection, batch: Sequence[Record]) -> Iterator[table.Row]:
    """Each puzzle is timed once, since both solvers would only repeat their search."""
    is_unique, work = bool(collection.proved), f"{collection.name}, first solution"
    for record in batch:  # a warm-up on them all, since only the harder ones need all our kernels
        _solve(record, prove_unique=False)
    ours = [_solve(record, prove_unique=False) for record in batch]
    peer = [cadical.solve(record, prove_unique=is_unique) for record in batch if cadical.is_installed()]
    yield _compare(work, ours, "search", [times.first for times in peer], collection.target)
    yield _compare(work, ours, "loading too", [times.loading + times.first for times in peer])
    if is_unique:
        _solve(batch[1], prove_unique=True)  # a warm-up, for the learning solver
        ours = [_solve(record, prove_unique=True) for record in batch]
        searches = [times.first + times.second for times in peer]
        for some in collection.proved:
            work = f"{collection.name}, {len(ours[some])} proved unique"
            yield _compare(work, ours[some], "search", searches[some], 1)


def _solve(record: Record, *, prove_unique: bool) -> float:
    """Unlike the peer's search, this includes making the puzzle and all that the solver builds from it."""
    seconds, result = timed(lambda: gw.Sudoku(record["givens"]).solve(2 if prove_unique else 1, timeout=0))
    right = result.status == ("unique" if prove_unique else "solved") and checks.solves(record, result.solution)
    checks.require(right, f"a wrong answer ({result.status}) to {record}")
    return seconds


def _summary(times: Sequence[float]) -> str:
    return ", ".join(f"{name} {table.duration(of(times))}" for name, of in SUMMARIES.items())


def _compare(work: str, ours: list[float], part: str, peer: list[float], target: float | None = None) -> table.Row:
    """The ratio is that of the medians or of the means, whichever is less kind to Gridwright."""
    if not peer:
        return table.without_peer(work, _summary(ours), "python-sat", target)
    ratio = min(median(peer) / median(ours), fmean(peer) / fmean(ours))
    return table.faster_than(work, _summary(ours), f"CaDiCaL, {part}: {_summary(peer)}", ratio, target)
