"""Each feature, as the library, the command and the web API offer it, and the puzzles to try it on."""

import functools
import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

import gridwright as gw
from benchmarks import replies, samples, shuffle
from benchmarks.records import Grids, Record

Maker = Callable[[int, Generator], list[Record]]
"""That many puzzles, others for each count."""
Library = Callable[[Iterator[Any]], Iterable[object]]
"""Gives something true for each puzzle that it has answered."""

ALWAYS_ONE_THREAD = ("check", "convert")
SMALL_BATCH, COUNT_LIMIT = 5, 1000
LARGE_SIDE, LARGE_GIVENS = 10, 0.6


class Task(NamedTuple):
    library: Library
    command: str
    web: str = ""
    status: int = 0  # of the command


class Feature(NamedTuple):
    """A task on puzzles of one sort."""

    name: str
    batch: int
    make: Maker
    task: Task


class Order(NamedTuple):
    """A request to generate puzzles."""

    name: str
    batch: int
    kind: str
    options: dict[str, Any]


def sudoku_like(originals: Grids) -> Maker:
    def make(count: int, rng: Generator) -> list[Record]:
        grids = shuffle.sudoku(originals[rng.integers(len(originals), size=count)], rng)
        return [{"kind": "sudoku", "givens": grid} for grid in grids.tolist()]

    return make


def survo_like(original: Record) -> Maker:
    return lambda count, rng: [shuffle.survo(original, rng) for _ in range(count)]


def generated(kind: str, **options: Any) -> Maker:
    @functools.cache
    def make(count: int, rng: Generator) -> list[Record]:
        puzzles = gw.generate(kind, count, seed=int(rng.integers(1 << 48)), rating=False, **options)
        return [puzzle.record() for puzzle in puzzles]

    return make


def large_tables(count: int, rng: Generator) -> list[Record]:
    tables = 1 + shuffle.permutations((count, LARGE_SIDE**2), rng).reshape(count, LARGE_SIDE, LARGE_SIDE)
    givens = tables * (rng.random(tables.shape) < LARGE_GIVENS)
    parts = zip(tables.sum(axis=2).tolist(), tables.sum(axis=1).tolist(), givens.tolist(), strict=True)
    return [
        {"kind": "survo", "row_sums": rows, "column_sums": columns, "givens": grid} for rows, columns, grid in parts
    ]


def changed(make: Maker, change: Callable[[Record], Record]) -> Maker:
    return lambda count, rng: list(map(change, make(count, rng)))


def loosened(record: Record) -> Record:
    """Without a third of its constraints, as while it is being set."""
    return record | {"constraints": record["constraints"][len(record["constraints"]) // 3 :]}


def with_wrong_reply(record: Record) -> Record:
    grid = np.array(record["solution"])
    last = np.flatnonzero(grid)[-1]
    grid.flat[last] = 1 + (grid.flat[last] == 1)
    return record | {"reply": replies.REASONING + replies.lines(grid.astype(str).tolist())}


def as_link(record: Record) -> Record:
    (puzzle,) = gw.parse(json.dumps(record))
    return {"link": gw.to_link(puzzle)}


def _each(call: Callable[[Any], object]) -> Library:
    return lambda puzzles: map(call, puzzles)


def _print(puzzles: Iterator[Any]) -> Iterable[object]:
    listed = list(puzzles)
    return [gw.to_pdf(listed)] * len(listed)


TASKS = {
    "solve": Task(lambda puzzles: gw.solve_many(puzzles, threads=1).counts > 0, "solve", "check"),
    "count": Task(_each(lambda puzzle: puzzle.count(limit=COUNT_LIMIT)), f"count --limit={COUNT_LIMIT}"),
    "estimate": Task(_each(lambda puzzle: puzzle.estimate_count().estimate), "count --estimate"),
    "candidates of": Task(_each(lambda puzzle: len(puzzle.true_candidates())), "candidates"),
    "spare clues of": Task(_each(lambda puzzle: puzzle.spare_clues()), "clues", "spare"),
    "check": Task(_each(lambda puzzle: puzzle.check(puzzle.givens)), "check", "view"),
    "judge": Task(
        _each(lambda puzzle: puzzle.judge(puzzle.extra["reply"]).credit), "check --answer-column=reply", "", 1
    ),
    "canonical": Task(_each(lambda puzzle: puzzle.canonical()), "convert --canonical"),
    "dedupe": Task(gw.dedupe, "convert --dedupe"),
    "rate": Task(lambda puzzles: gw.rate_many(puzzles, threads=1, score=True).grade, "rate", "rating"),
    "hint": Task(_each(lambda puzzle: puzzle.hint().step), "hint", "hint"),
    "explain": Task(_each(lambda puzzle: len(puzzle.explain().steps)), "explain", "walk"),
    "print": Task(_print, "print", "book"),
    "share": Task(_each(gw.to_link), "convert --format=sudokupad", "link"),
    "read": Task(_each(lambda puzzle: puzzle.record()), "convert", "read"),
}
VARIANT = {"constraints": ["thermo", "arrow"]}


def features(easy: Grids, hard: Grids) -> list[Feature]:
    plain, graded = sudoku_like(easy), generated("sudoku", grade="hard")
    variant, kakuro = generated("sudoku", grade="hard", **VARIANT), generated("kakuro", grade="hard")
    on_most = dict.fromkeys(["solve", "rate", "hint", "spare clues of", "dedupe"], SMALL_BATCH) | {"explain": 1}
    sorts: list[tuple[str, Maker, dict[str, int]]] = [
        ("easy Sudoku", plain, {"solve": 5000, "count": 2000, "canonical": 1000, "rate": 500}),
        ("the hardest Sudoku", sudoku_like(hard), {"solve": 1000}),
        ("hard Sudoku", graded, {"rate": 50, "hint": 50, "explain": 3, "print": 3}),
        (
            "full grids",
            sudoku_like(np.asarray(gw.solve_many(easy[:1000]).solutions)),
            {"check": 1000, "canonical": 200},
        ),
        ("replies to Sudoku", changed(generated("sudoku"), with_wrong_reply), {"judge": 300}),
        ("jigsaws", generated("sudoku", jigsaw=True), {"solve": 2}),
        ("killers", generated("sudoku", killer=True), {"solve": 1, "explain": 1}),
        ("hard 16×16", generated("sudoku", size=16, grade="hard"), {"solve": 1, "explain": 1}),
        ("variants", variant, on_most | {"print": 1, "share": 1}),
        (
            "loose variants",
            changed(variant, loosened),
            {"count": SMALL_BATCH, "estimate": 1, "candidates of": SMALL_BATCH},
        ),
        ("replies to variants", changed(variant, with_wrong_reply), {"judge": SMALL_BATCH}),
        ("links to variants", changed(variant, as_link), {"read": 1}),
        ("Kakuro", kakuro, on_most | {"print": 1}),
        ("Calcudoku", generated("calcudoku", grade="hard"), on_most),
        ("Futoshiki", generated("futoshiki", grade="hard"), {"solve": 10, "explain": 1}),
        ("Skyscrapers", generated("skyscrapers", grade="hard"), {"solve": 10, "explain": 1}),
        ("Survo 188/2010", survo_like(samples.SURVO_188), {"solve": 1000, "canonical": 300}),
        ("Survo 4×4", generated("survo", size=4), {"rate": 20, "explain": 3}),
        ("Survo 10×10, 60% given", large_tables, {"solve": 1}),
        ("magic squares, order 5", generated("magic", size=5), {"solve": 3}),
    ]
    return [
        Feature(f"{task} {name}", batch, make, TASKS[task])
        for name, make, batches in sorts
        for task, batch in batches.items()
    ]


ORDERS = [
    Order("generate unrated Sudoku", 1000, "sudoku", {"rating": False}),
    Order("generate hard Sudoku", 20, "sudoku", {"grade": "hard"}),
    Order("generate killers", 1, "sudoku", {"killer": True}),
    Order("generate variants", 1, "sudoku", VARIANT),
    Order("generate Kakuro", 1, "kakuro", {}),
    *(Order(f"generate {kind.title()}", 5, kind, {}) for kind in ("calcudoku", "futoshiki", "skyscrapers")),
    Order("generate Survo 4×4", 10, "survo", {"size": 4}),
    Order("generate magic squares, order 5", 1, "magic", {"size": 5}),
]
