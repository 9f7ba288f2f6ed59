import json
from collections.abc import Iterator, Sequence
from functools import partial

from ortools.sat.python import cp_model

import gridwright as gw
from benchmarks import table
from benchmarks.records import Record
from benchmarks.settings import Settings
from benchmarks.timing import best, race, timed

TIMES_CP_SAT, SECONDS_FOR_LARGEST, SECONDS_FOR_HARD = 20, 0.05, 1
SHARE_EXPLAINED = 0.95
GENERATED = 10


def run(settings: Settings) -> Iterator[table.Row]:
    """solving Kakuro against CP-SAT, explaining published ones, and generating"""
    if path := settings.corpus_file("families.jsonl"):
        records = [each for each in map(json.loads, path.read_text("utf-8").splitlines()) if each["kind"] == "kakuro"]
        yield from _solving(records, settings)
        yield from _explaining(records)
    else:
        yield table.skipped("Published Kakuro", "the corpus")
    for grade in map(str, gw.Grade):
        seconds = best(partial(_generate, GENERATED, 12, grade, settings.seed), 1)
        work = f"Generate 12x12 Kakuro, {grade}"
        plain = table.Row(work, table.duration(seconds))
        yield table.within_time(work, seconds, SECONDS_FOR_HARD) if grade == "hard" else plain
    yield table.Row("Generate 50x50 Kakuro, hard", table.duration(_generate(2, 50, "hard", settings.seed)))


def _solving(records: Sequence[Record], settings: Settings) -> Iterator[table.Row]:
    """Both sides start from the record, and prove that the solution is unique."""
    times = race({"ours": partial(_solve, records), "peer": partial(_solve_by_cp_sat, records)}, min(settings.runs, 2))
    ours, peer = (table.duration(times[name] / len(records)) for name in ("ours", "peer"))
    work = f"Solve {len(records)} published Kakuro, each"
    yield table.faster_than(work, ours, f"CP-SAT {peer}", times["peer"] / times["ours"], TIMES_CP_SAT)
    largest = max(records, key=lambda record: len(record["runs"]))
    work = f"Solve the {largest['shape'][0]}x{largest['shape'][1]} Kakuro"
    yield table.within_time(work, best(partial(_solve, [largest]), settings.runs), SECONDS_FOR_LARGEST)


def _solve(records: Sequence[Record]) -> float:
    seconds, results = timed(lambda: [gw.Kakuro.from_record(record).solve() for record in records])
    for record, result in zip(records, results, strict=True):
        assert result.status == "unique" and "".join(map(str, result.solutions[0].flat)) == record["expect_solution"]
    return seconds


def _solve_by_cp_sat(records: Sequence[Record]) -> float:
    seconds, statuses = timed(lambda: list(map(_cp_sat_status, records)))
    assert set(statuses) == {cp_model.OPTIMAL}
    return seconds


def _cp_sat_status(record: Record) -> object:
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    cells = {name: model.new_int_var(1, 9, "") for name in sorted({n for run in record["runs"] for n in run["cells"]})}
    for run in record["runs"]:
        model.add_all_different(cells[name] for name in run["cells"])
        model.add(sum(cells[name] for name in run["cells"]) == run["sum"])
    solver.parameters.num_workers, solver.parameters.enumerate_all_solutions = 1, True
    return solver.solve(model)


def _explaining(records: Sequence[Record]) -> Iterator[table.Row]:
    unsplit = unsound = 0
    for record in records:
        steps, digits = list(gw.Kakuro.from_record(record).explain()), list(map(int, record["expect_solution"]))
        if any(step.technique == "case split" for step in steps):
            continue
        unsplit += 1
        unsound += sum(digits[cell] != number for step in steps for cell, number in step.finding.placements)
        unsound += sum(digits[cell] == number for step in steps for cell, number in step.finding.eliminations)
    verdict = table.WRONG if unsound else table.verdict(unsplit >= SHARE_EXPLAINED * len(records))
    share = f"{unsplit} of {len(records)}"
    yield table.Row("Kakuro explained soundly with no case split", share, target="95%", verdict=verdict)


def _generate(count: int, size: int, grade: str, seed: int) -> float:
    return timed(lambda: list(gw.generate("kakuro", count, size=size, grade=grade, seed=seed, threads=1)))[0] / count
