import json
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from statistics import geometric_mean
from typing import Any

from benchmarks import checks, command, table
from benchmarks.peers import iss
from benchmarks.records import Record
from benchmarks.settings import Settings
from benchmarks.timing import timed
from gridwright.families.text.symbols import grid_from
from gridwright.formats.records import puzzle_from

HELD_OUT = slice(0, None, 3)  # nothing was tuned on these
HARD = 0.01  # seconds for ISS, as the corpus records them
MILLION = 1_000_000
TOOL_PUZZLES, KEPT_SHARE = 12, 2 / 3  # for the setter's tools, with that share of their constraints
COLD_SECONDS = 6

Times = list[tuple[float, float]]  # ours and ISS's, for each puzzle


def run(settings: Settings) -> Iterator[table.Row]:
    """variant Sudoku and the setter's tools, against --iss"""
    if not (path := settings.corpus_file("variants.jsonl")):
        yield table.skipped("Variant Sudoku", "the corpus")
        return
    records = list(map(json.loads, path.read_text().splitlines()))[HELD_OUT]
    if settings.iss:
        with iss.running(settings.iss) as ask:
            yield from _solving(records, ask, settings.runs)
            yield from _tools(records, ask)
    else:
        yield table.skipped("Variant Sudoku, against ISS", "--iss")
    yield _two_threads(max(records, key=lambda record: record["iss_ms"]))
    yield _first_solve(sorted(records, key=lambda record: record["iss_ms"])[len(records) // 2])


def _text(record: Record) -> str:
    return json.dumps(
        {key: record[key] for key in ("kind", "givens", "box", "regions", "constraints") if key in record}
    )


def _ours(text: str, work: Callable[[Any], Any]) -> tuple[float, Any]:
    start = time.process_time()
    answer = work(puzzle_from(json.loads(text), None))
    return time.process_time() - start, answer


def _solving(records: Sequence[Record], ask: iss.Ask, runs: int) -> Iterator[table.Row]:
    def once(record: Record) -> tuple[float, float]:
        ours, result = _ours(_text(record), lambda puzzle: puzzle.solve(threads=1))
        theirs, answer = ask("solve", record["iss"])
        is_right = result.status == "unique" and (result.solution == grid_from(record["expect_solution"])).all()
        checks.require(is_right and answer != "null", f"a wrong answer to {record['id']}")
        return ours, theirs

    def best(some: Sequence[Record], rounds: int) -> Times:
        tries = zip(*([once(record) for record in some] for _ in range(rounds)), strict=True)
        return [tuple(map(min, zip(*times, strict=True))) for times in tries]

    easy = best([record for record in records if record["iss_ms"] < 1000 * HARD], 1 + runs)
    hard = best([record for record in records if record["iss_ms"] >= 1000 * HARD], 2)
    yield _compare(f"Variants, {len(hard)} hard, geometric mean", hard, geometric_mean, 4)
    yield _compare(f"Variants, {len(hard)} hard, total", hard, sum, 3)
    yield _compare(f"Variants, {len(easy)} others, geometric mean", easy, geometric_mean, 1.5)
    worst = max(easy + hard, key=lambda times: times[0] / (5 * times[1] + 0.005))
    row = table.within_time("Variants, nearest to 5 times ISS plus 5 ms", worst[0], 5 * worst[1] + 0.005)
    yield row._replace(peer=f"ISS: {table.duration(worst[1])}")


def _tools(records: Sequence[Record], ask: iss.Ask) -> Iterator[table.Row]:
    drafts = [
        record | {"constraints": record["constraints"][: int(KEPT_SHARE * len(record["constraints"]))]}
        for record in records
        if iss.text_of(record) and record["iss_ms"] < 1000 * HARD
    ]
    tools = {
        "candidates": lambda puzzle: _as_iss_writes(puzzle.true_candidates(threads=1)),
        "count": lambda puzzle: str(puzzle.count(MILLION, threads=1)),
    }
    for task, work in tools.items():
        times = []
        for draft in (drafts[0], *drafts[:: len(drafts) // TOOL_PUZZLES]):  # the first is a warm-up
            (ours, answer), (theirs, expected) = _ours(_text(draft), work), ask(task, iss.text_of(draft))
            checks.require(answer == expected, f"{task} differs from ISS on {draft['id']}")
            times.append((ours, theirs))
        yield _compare(f"Variants less a third of their constraints, {task}", times[1:], geometric_mean, 3)


def _as_iss_writes(grid: list[list[list[int]]]) -> str:
    return "".join(str(number) if number in cell else "." for row in grid for cell in row for number in range(1, 10))


def _compare(work: str, times: Times, summary: Callable[[Sequence[float]], float], target: float) -> table.Row:
    ours, theirs = map(summary, zip(*times, strict=True))
    return table.faster_than(work, table.duration(ours), f"ISS: {table.duration(theirs)}", theirs / ours, target)


def _two_threads(record: Record) -> table.Row:
    def wall(threads: int) -> float:
        return min(
            timed(lambda: puzzle_from(record, None).solve(threads=threads), time.perf_counter)[0] for _ in range(3)
        )

    one, two = wall(1), wall(2)
    work = f"Variants, {record['id']} on two threads"
    return table.faster_than(work, table.duration(two), f"one thread: {table.duration(one)}", one / two, 1.7)


def _first_solve(record: Record) -> table.Row:
    with tempfile.TemporaryDirectory() as folder:
        seconds = command.gridwright("solve", _text(record), cache=folder).require_success().seconds
    return table.within_time("Variants, the median one with an empty cache", seconds, COLD_SECONDS)
