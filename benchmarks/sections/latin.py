import json
import statistics
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

import gridwright as gw
from benchmarks import checks, table
from benchmarks.peers.tatham import GAMES, Game, Tatham
from benchmarks.records import Record
from benchmarks.sections.rating import ranks
from benchmarks.settings import Settings
from benchmarks.timing import best, timed

SPEED_UP, SPEARMAN = 2, 0.8
COPIES = 30  # of each puzzle in a batch
RANKED, RANKED_SIZE = 500, 6
# For each size, how many puzzles are timed. Some of his levels take seconds at larger sizes.
GENERATED = {"calcudoku": {6: 60, 9: 15}, "futoshiki": {5: 60, 7: 30}, "skyscrapers": {5: 60, 6: 40}}


def run(settings: Settings) -> Iterator[table.Row]:
    """solving, generating and grading Calcudoku, Futoshiki and Skyscrapers, against Tatham's"""
    if path := settings.corpus_file("families.jsonl"):
        yield from _solving([json.loads(line) for line in path.read_text("utf-8").splitlines()], settings.runs)
    else:
        yield table.skipped("Solve published Latin puzzles", "the corpus")
    for kind, game in GAMES.items():
        for size, count in GENERATED[kind].items():
            yield from _generating(settings, kind, size, count)
        work = f"{kind}, our grade against his level on {RANKED}, Spearman"
        yield (
            _agreement(work, settings.tatham, game, settings.seed)
            if settings.tatham
            else table.skipped(work, "--tatham")
        )


def _solving(records: Sequence[Record], runs: int) -> Iterator[table.Row]:
    _solve(own := [record for record in records if record["kind"] != "kakuro"], 1)
    yield table.Row(f"Solve {len(own)} published Latin puzzles", "all right", target="all right", verdict=table.MET)
    for kind in ("calcudoku", "futoshiki"):
        chosen = [each for each in own if each["kind"] == kind and len(each["givens"]) == 81 and "tatham_ms" in each]
        his = statistics.mean(record["tatham_ms"] for record in chosen) / 1000
        for work, is_read in (("in a batch", False), ("with reading the records", True)):
            ours = best(partial(_solve, chosen, COPIES, is_read), runs)
            work = f"Solve {len(chosen)} 9x9 {kind} {work}"
            yield table.faster_than(work, table.duration(ours), f"Tatham {table.duration(his)}", his / ours, SPEED_UP)


def _solve(records: Sequence[Record], copies: int, is_read: bool = False) -> float:
    text = "".join(json.dumps(record) + "\n" for record in records) * copies
    puzzles = gw.parse(text) if is_read else list(gw.parse(text))
    seconds, batch = timed(lambda: gw.solve_many(puzzles, threads=1))
    found = ["".join(map(str, solution.flat)) for solution in batch.solutions]
    is_right = (batch.counts == 1).all() and found == [record["expect_solution"] for record in records] * copies
    checks.require(is_right, "a Latin puzzle got a wrong answer")
    return seconds / len(found)


def _generating(settings: Settings, kind: str, size: int, count: int) -> Iterator[table.Row]:
    game, his = GAMES[kind], dict[str, float]()
    for grade, level in zip(gw.Grade, game.nearest, strict=True):
        _generate(kind, size, grade, 2, settings.seed + 1)
        ours, work = _generate(kind, size, grade, count, settings.seed), f"Generate {size}x{size} {kind}, {grade}"
        if not settings.tatham:
            yield table.without_peer(work, table.duration(ours), "--tatham", SPEED_UP)
            continue
        if level not in his:
            his[level] = settings.tatham.generate(game, size, level, count, settings.seed)[0]
        peer = f"{game.name} {size}d{level} {table.duration(his[level])}"
        yield table.faster_than(work, table.duration(ours), peer, his[level] / ours, SPEED_UP)


def _generate(kind: str, size: int, grade: str, count: int, seed: int) -> float:
    seconds, puzzles = timed(lambda: list(gw.generate(kind, count, size=size, grade=grade, seed=seed, threads=1)))
    for puzzle in puzzles:
        found = [solution.tolist() for solution in puzzle.solutions()]  # by the general engines
        checks.require(found == [puzzle.extra["solution"]], "a generated puzzle has other solutions")
    return seconds / count


def _agreement(work: str, tatham: Tatham, game: Game, seed: int) -> table.Row:
    levels, grades = [], []
    for rank, level in enumerate(game.levels):
        _, ids = tatham.generate(game, RANKED_SIZE, level, RANKED // len(game.levels), seed)
        levels += [rank] * len(ids)
        grades += [list(gw.Grade).index(puzzle.rate().grade) for puzzle in gw.parse("\n".join(ids))]
    spearman = np.corrcoef(ranks(np.array(levels)), ranks(np.array(grades)))[0, 1]
    return table.Row(work, f"{spearman:.3f}", target=str(SPEARMAN), verdict=table.verdict(spearman >= SPEARMAN))
