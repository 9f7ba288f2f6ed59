"""Each feature, as the library, the command and the web API offer it, and the puzzles to try it on."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

import gridwright as gw
from benchmarks import samples, shuffle
from benchmarks.records import Grids, Record

Maker = Callable[[int, Generator], list[Record]]
"""That many puzzles, others at each call."""

LARGE_SIDE, LARGE_GIVENS = 10, 0.6


class Feature(NamedTuple):
    """A feature on puzzles. The library's function gives something true for each one that it has answered."""

    name: str
    batch: int
    make: Maker
    library: Callable[[Iterator[Any]], Iterable[object]]
    command: str
    web: str = ""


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


def _solve(puzzles: Iterator[Any]) -> Iterable[object]:
    return gw.solve_many(puzzles, threads=1).counts > 0


def _rate(puzzles: Iterator[Any]) -> Iterable[object]:
    return gw.rate_many(puzzles, threads=1, score=True).grade


def _each(call: Callable[[Any], object]) -> Callable[[Iterator[Any]], Iterable[object]]:
    return lambda puzzles: map(call, puzzles)


def _print(puzzles: Iterator[Any]) -> Iterable[object]:
    listed = list(puzzles)
    return [gw.to_pdf(listed)] * len(listed)


def features(easy: Grids, hard: Grids) -> list[Feature]:
    plain, hardest, survo = sudoku_like(easy), sudoku_like(hard), survo_like(samples.SURVO_188)
    full = sudoku_like(np.asarray(gw.solve_many(easy[:1000]).solutions))
    graded, magic = generated("sudoku", grade="hard"), generated("magic", size=5)
    killer, jigsaw = generated("sudoku", killer=True), generated("sudoku", jigsaw=True)
    large, hard_large = generated("sudoku", size=16), generated("sudoku", size=16, grade="hard")
    small_survo = generated("survo", size=4)
    count, canonical = _each(lambda puzzle: puzzle.count()), _each(lambda puzzle: puzzle.canonical())
    hint, explain = _each(lambda puzzle: puzzle.hint().step), _each(lambda puzzle: len(puzzle.explain().steps))
    return [
        Feature("solve easy Sudoku", 5000, plain, _solve, "solve", "check"),
        Feature("solve hard Sudoku", 2000, hardest, _solve, "solve", "check"),
        Feature("solve jigsaws", 10, jigsaw, _solve, "solve", "check"),
        Feature("solve killers", 5, killer, _solve, "solve", "check"),
        Feature("solve 16×16", 2, large, _solve, "solve", "check"),
        Feature("solve Survo 188/2010", 3000, survo, _solve, "solve", "check"),
        Feature("solve Survo 10×10, 60% given", 2, large_tables, _solve, "solve", "check"),
        Feature("solve magic squares, order 5", 10, magic, _solve, "solve", "check"),
        Feature("count easy Sudoku", 2000, plain, count, "count"),
        Feature("check full grids", 2000, full, _each(lambda puzzle: puzzle.check(puzzle.givens)), "check", "view"),
        Feature("canonical Sudoku", 1000, plain, canonical, "convert --canonical"),
        Feature("canonical full grids", 300, full, canonical, "convert --canonical"),
        Feature("canonical Survo", 500, survo, canonical, "convert --canonical"),
        Feature("rate easy Sudoku", 1000, plain, _rate, "rate"),
        Feature("rate hard Sudoku", 200, graded, _rate, "rate"),
        Feature("rate Survo 4×4", 20, small_survo, _rate, "rate"),
        Feature("hint hard Sudoku", 50, graded, hint, "hint", "hint"),
        Feature("explain hard Sudoku", 5, graded, explain, "explain", "walk"),
        Feature("explain killers", 1, killer, explain, "explain", "walk"),
        Feature("explain hard 16×16", 1, hard_large, explain, "explain", "walk"),
        Feature("explain Survo 4×4", 5, small_survo, explain, "explain", "walk"),
        Feature("print hard Sudoku", 15, graded, _print, "print", "book"),
    ]


ORDERS = [
    Order("generate unrated Sudoku", 2000, "sudoku", {"rating": False}),
    Order("generate hard Sudoku", 20, "sudoku", {"grade": "hard"}),
    Order("generate killers", 1, "sudoku", {"killer": True}),
    Order("generate Survo 4×4", 10, "survo", {"size": 4}),
    Order("generate magic squares, order 5", 2, "magic", {"size": 5}),
]
