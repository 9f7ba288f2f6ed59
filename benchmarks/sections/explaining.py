import json
import statistics
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from benchmarks import table
from benchmarks.arithmetic import false_claims
from benchmarks.records import Record
from benchmarks.settings import Settings
from benchmarks.timing import timed
from gridwright.bulk.registry import kind_named
from gridwright.families.family import Family
from gridwright.logic.explanation import Explanation
from gridwright.logic.path import CASE_SPLIT

WITHOUT_SPLITS = {"variants": 0.8, "families": 0.95}
MEDIAN_HINT, WORST_HINT, MEDIAN_EXPLANATION = 0.005, 1.0, 0.05  # seconds
TIMEOUT = 1  # seconds for one puzzle; one that takes longer counts as needing a case split
WARM_UP = 40  # puzzles


def run(settings: Settings) -> Iterator[table.Row]:
    """hints and explanations of published variant Sudoku, Kakuro and Latin puzzles"""
    for name, target in WITHOUT_SPLITS.items():
        if not (path := settings.corpus_file(f"{name}.jsonl")):
            yield table.skipped(f"Explain the published {name}", "the corpus")
            continue
        records = list(map(json.loads, path.read_text("utf-8").splitlines()))
        for record in records[:: len(records) // WARM_UP]:
            _puzzle(record).rate(TIMEOUT)
        seconds, faults, is_clean = zip(*map(_explained, records), strict=True)
        for what, count in zip(("unsound steps", "false arithmetic"), np.sum(faults, axis=0), strict=True):
            yield table.Row(f"{len(records)} {name}, {what}", str(count), target="0", verdict=table.verdict(not count))
        chosen = [index for index, record in enumerate(records) if name == "families" or record["id"].startswith("ctc")]
        share = statistics.mean(is_clean[index] for index in chosen)
        work = f"{len(chosen)} {name}, explained without a case split"
        yield table.Row(work, f"{share:.1%}", target=f"{target:.0%}", verdict=table.verdict(share >= target))
        if name == "variants":
            yield from _times([records[index] for index in chosen], [seconds[index] for index in chosen])


def _puzzle(record: Record) -> Family:
    """A fresh one, so that its rules are built within the time."""
    puzzle: Family = kind_named(record["kind"]).puzzle_class.from_record(record)
    return puzzle


def _explained(record: Record) -> tuple[float, tuple[int, int], bool]:
    seconds, explanation = timed(partial(_puzzle(record).explain, timeout=TIMEOUT))
    faults = _unsound(explanation, record["expect_solution"]), sum(len(false_claims(step.text)) for step in explanation)
    return seconds, faults, explanation.end.is_full and CASE_SPLIT not in explanation.counts


def _unsound(explanation: Explanation, solution: str) -> int:
    return sum(
        any(int(solution[cell], 36) != number for cell, number in step.finding.placements)
        or any(int(solution[cell], 36) == number for cell, number in step.finding.eliminations)
        for step in explanation
    )


def _times(records: Sequence[Record], explaining: Sequence[float]) -> Iterator[table.Row]:
    hinting = [timed(partial(_puzzle(record).hint, timeout=TIMEOUT))[0] for record in records]
    yield table.within_time("Hint a published variant, median", statistics.median(hinting), MEDIAN_HINT)
    yield table.within_time("Hint a published variant, worst", max(hinting), WORST_HINT)
    yield table.within_time("Explain a published variant, median", statistics.median(explaining), MEDIAN_EXPLANATION)
