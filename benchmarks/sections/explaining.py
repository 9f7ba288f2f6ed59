import json
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

import numpy as np

import gridwright as gw
from benchmarks import table
from benchmarks.arithmetic import false_claims
from benchmarks.records import Record
from benchmarks.settings import Settings
from gridwright.bulk.registry import kind_named
from gridwright.families.family import Family
from gridwright.logic.explanation import Explanation
from gridwright.logic.path import CASE_SPLIT

Answer = TypeVar("Answer")

WITHOUT_SPLITS = {"variants": 0.8, "families": 0.95}
MEDIAN_HINT, WORST_HINT, MEDIAN_EXPLANATION = 0.005, 1.0, 0.05  # seconds
TIMEOUT = 1  # seconds for one puzzle; one that takes longer counts as needing a case split
TIMEOUT_FOR_SOLVERS_TESTS = 0.3  # many of those puzzles are not for people, and only their first steps are judged
GENERATED_PER_RUN, GENERATED_AT_ONCE = 100, 20
TYPES = (
    "cage difference ratio arrow whisper thermo renban region_sum xv little_killer odd even anti_knight between "
    "zipper quadruple sandwich palindrome greater_than skyscraper"
)
WARM_UP = 40  # puzzles


def run(settings: Settings) -> Iterator[table.Row]:
    """hints and explanations of variant Sudoku, Kakuro and Latin puzzles"""
    yield from _generated(GENERATED_PER_RUN * settings.runs, settings.rng())
    for name, target in WITHOUT_SPLITS.items():
        if not (path := settings.corpus_file(f"{name}.jsonl")):
            yield table.skipped(f"Explain the published {name}", "the corpus")
            continue
        records = list(map(json.loads, path.read_text("utf-8").splitlines()))
        for record in records[:: len(records) // WARM_UP]:
            _puzzle(record).rate(TIMEOUT)
        seconds, faults, is_clean = zip(*map(_explained, records), strict=True)
        yield from _fault_rows(name, faults)
        chosen = [index for index, record in enumerate(records) if name == "families" or record["id"].startswith("ctc")]
        share = statistics.mean(is_clean[index] for index in chosen)
        work = f"{len(chosen)} {name}, explained without a case split"
        yield table.Row(work, f"{share:.1%}", target=f"{target:.0%}", verdict=table.verdict(share >= target))
        if name == "variants":
            yield from _times([records[index] for index in chosen], [seconds[index] for index in chosen])


def _generated(count: int, rng: np.random.Generator) -> Iterator[table.Row]:
    """Each batch has two types of constraint. Every fifth is of size 9, and the others of size 6."""
    faults = []
    for batch in range(count // GENERATED_AT_ONCE):
        options = {"size": 6 if batch % 5 else 9, "constraints": rng.choice(TYPES.split(), 2, replace=False).tolist()}
        for puzzle in gw.generate("sudoku", GENERATED_AT_ONCE, seed=batch, rating=False, threads=1, **options):
            faults.append(_faults(puzzle.explain(timeout=TIMEOUT), np.ravel(puzzle.extra["solution"]).tolist()))
    yield from _fault_rows("generated variants", faults)


def _fault_rows(name: str, faults: Sequence[tuple[int, int]]) -> Iterator[table.Row]:
    for what, count in zip(("unsound steps", "false arithmetic"), np.sum(faults, axis=0), strict=True):
        yield table.Row(f"{len(faults):,} {name}, {what}", str(count), target="0", verdict=table.verdict(not count))


def _timed(work: Callable[[], Answer]) -> tuple[float, Answer]:
    """In CPU time. Collecting the garbage before each of so many short calls would take longer than they do."""
    start = time.process_time()
    answer = work()
    return time.process_time() - start, answer


def _puzzle(record: Record) -> Family:
    """A fresh one, so that its rules are built within the time."""
    puzzle: Family = kind_named(record["kind"]).puzzle_class.from_record(record)
    return puzzle


def _explained(record: Record) -> tuple[float, tuple[int, int], bool]:
    timeout = TIMEOUT_FOR_SOLVERS_TESTS if record["id"].startswith(("iss", "dclamage")) else TIMEOUT
    seconds, explanation = _timed(partial(_puzzle(record).explain, timeout=timeout))
    faults = _faults(explanation, [int(symbol, 36) for symbol in record["expect_solution"]])
    return seconds, faults, explanation.end.is_full and CASE_SPLIT not in explanation.counts


def _faults(explanation: Explanation, solution: Sequence[int]) -> tuple[int, int]:
    """How many steps go against the solution, and how much arithmetic is false."""
    unsound = sum(
        any(solution[cell] != number for cell, number in step.finding.placements)
        or any(solution[cell] == number for cell, number in step.finding.eliminations)
        for step in explanation
    )
    return unsound, sum(len(false_claims(step.text)) for step in explanation)


def _times(records: Sequence[Record], explaining: Sequence[float]) -> Iterator[table.Row]:
    hinting = [_timed(partial(_puzzle(record).hint, timeout=TIMEOUT))[0] for record in records]
    yield table.within_time("Hint a published variant, median", statistics.median(hinting), MEDIAN_HINT)
    yield table.within_time("Hint a published variant, worst", max(hinting), WORST_HINT)
    yield table.within_time("Explain a published variant, median", statistics.median(explaining), MEDIAN_EXPLANATION)
