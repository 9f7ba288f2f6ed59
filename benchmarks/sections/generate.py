import itertools
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import gridwright as gw
from benchmarks import checks, command, table
from benchmarks.peers.qqwing import NEAREST_DIFFICULTY
from benchmarks.settings import Settings
from benchmarks.timing import best, timed

CLASSIC_PER_SECOND = {None: 15_000, "easy": 2000, "medium": 2000, "hard": 500, "expert": 50, "extreme": 50}
VARIANTS = {"16x16": {"size": 16}, "killer": {"killer": True}, "jigsaw": {"jigsaw": True}}
VARIANT_SECONDS, VARIANT_PUZZLES = 2, 5
MIXES = (
    "thermo",
    "cage",
    "sandwich",
    "anti_knight",
    "thermo,arrow",
    "difference,ratio",
    "whisper,renban",
    "region_sum,xv",
)
MIXES_PER_SECOND, EXPERT_KILLERS_PER_SECOND, MIX_PUZZLES = 20, 10, 12
SURVO_PER_SECOND, OPEN_PER_SECOND, OPEN_PUZZLES = 200, 20, 100
MAGIC_ORDERS, MAGIC_PUZZLES = (4, 7), 20
FEWEST_PUZZLES, CHECKED_PUZZLES = 300, 50
MEGABYTES_ALLOWED = 500
MOST_RUNS = 2


def run(settings: Settings) -> Iterator[table.Row]:
    """generating puzzles on one thread, against qqwing; the memory for a million"""
    for grade, per_second in CLASSIC_PER_SECOND.items():
        yield _classic(settings, grade, per_second)
    for name, options in VARIANTS.items():
        for grade in (None, *gw.Grade):
            seconds = seconds_each(settings, "sudoku", VARIANT_PUZZLES, grade=grade, **options)
            yield table.within_time(f"Generate {name}, {grade or 'any grade'}", seconds, VARIANT_SECONDS)
    seconds = seconds_each(settings, "sudoku", 3 * MIX_PUZZLES, grade="expert", killer=True)
    yield table.at_least("Generate killer, expert, in a longer run", seconds, EXPERT_KILLERS_PER_SECOND)
    for mix, grade in itertools.product(MIXES, gw.Grade):
        seconds = seconds_each(settings, "sudoku", MIX_PUZZLES, grade=grade, constraints=mix)
        yield table.at_least(f"Generate with {mix}, {grade}", seconds, MIXES_PER_SECOND)
    for grade in gw.Grade:
        seconds = seconds_each(settings, "survo", SURVO_PER_SECOND, size=4, grade=grade)
        yield table.at_least(f"Generate Survo 4x4, {grade}, rated", seconds, SURVO_PER_SECOND)
    seconds = seconds_each(settings, "survo", OPEN_PUZZLES, size=5, open=True, rating=False)
    yield table.at_least("Generate Survo open 5x5, unrated", seconds, OPEN_PER_SECOND)
    for order in MAGIC_ORDERS:
        seconds = seconds_each(settings, "magic", MAGIC_PUZZLES, size=order, grade="hard")
        yield table.Row(f"Generate magic squares of order {order}, hard", table.rate(seconds))
    for suffix in ("jsonl", "parquet"):
        yield _long_file(settings, suffix)


def seconds_each(settings: Settings, kind: str, n: int, **options: Any) -> float:
    return best(partial(_generate, kind, n, seed=settings.seed, **options), min(settings.runs, MOST_RUNS))


def _generate(kind: str, n: int, **options: Any) -> float:
    seconds, puzzles = timed(lambda: list(gw.generate(kind, n, threads=1, **options)))
    checks.require((gw.solve_many(puzzles).counts == 1).all(), "a generated puzzle is not unique")
    for puzzle in puzzles[:CHECKED_PUZZLES]:
        checks.require(checks.solves(puzzle.record(), puzzle.extra["solution"]), "a stated solution is wrong")
        checks.require(not options.get("grade") or puzzle.rate().grade == options["grade"], "a grade is wrong")
    return seconds / n


def _classic(settings: Settings, grade: str | None, per_second: int) -> table.Row:
    n = max(per_second, FEWEST_PUZZLES)
    ours = seconds_each(settings, "sudoku", n, grade=grade, rating=bool(grade), minimal=not grade)
    row = table.at_least(f"Generate 9x9, {f'{grade}, rated' if grade else 'minimal, unrated'}", ours, per_second)
    if not settings.qqwing:
        return row._replace(peer="no qqwing")
    theirs = settings.qqwing.seconds_each(grade)
    return row._replace(peer=f"qqwing {NEAREST_DIFFICULTY[grade]} {table.rate(theirs)}", ratio=f"{theirs / ours:.0f}x")


def _long_file(settings: Settings, suffix: str) -> table.Row:
    work = f"Generate {settings.lines:,} to {suffix}"
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["sudoku", "--no-rating", "--threads", "1", "-o", Path(folder, f"puzzles.{suffix}")]
        if "pyarrow" in command.gridwright("generate", *arguments).errors:  # which also fills the compile cache
            return table.skipped(work, "pyarrow")
        outcome = command.gridwright("generate", *arguments, "-n", str(settings.lines)).require_success()
    return table.within_memory(f"{work}, in {table.duration(outcome.seconds)}", outcome.megabytes, MEGABYTES_ALLOWED)
