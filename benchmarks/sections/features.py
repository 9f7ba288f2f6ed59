import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

import gridwright as gw
from benchmarks import command, samples, spellings, table
from benchmarks.checks import require
from benchmarks.features import ORDERS, Feature, Order, features, sudoku_like, survo_like
from benchmarks.records import Grids, Record
from benchmarks.server import Request, Server, served
from benchmarks.settings import Settings
from benchmarks.timing import best, timed

GROWTH = 10
ALWAYS_ONE_THREAD = ("check", "convert")
MOST_REQUESTS = 10  # of a call that takes one puzzle
MOST_IN_A_REQUEST = 200
LONG_FILE, HARD_BATCH, RUNS = 50_000, 5000, 2


class Row(NamedTuple):
    """The time for each puzzle: alone, in a batch, and in ten times that batch."""

    feature: str
    batch: str
    library: str
    command: str
    web: str


def run(settings: Settings) -> Iterator[Row | table.Row]:
    """every feature through library, command and web API, at three sizes; reading and writing against solving"""
    rng = settings.rng()
    sets = settings.inputs.sudoku_sets(rng)
    easy, hard = (sets.get(name, [*sets.values()][index]) for name, index in (("easy36", 0), ("hardest_1905", -1)))
    with tempfile.TemporaryDirectory() as name, served() as server:
        for feature in features(easy, hard):
            yield _feature_row(feature, Path(name), server, rng)
        for order in ORDERS:
            yield _order_row(order, Path(name), server, settings.seed)
        yield from _reading_and_writing(easy, hard, Path(name), rng)


def _times(trial: Callable[[int], float], counts: Sequence[int]) -> str:
    """The trial takes the index of a size. A first run loads the kernels."""
    trial(len(counts) // 2)
    return " / ".join(table.duration(trial(index) / count) for index, count in enumerate(counts))


def _command_times(arguments: Callable[[int], list[str | Path]], counts: Sequence[int]) -> str:
    """One puzzle is timed with its start-up, and the batches without."""
    return _times(lambda index: (command.cpu_here if index else command.cpu_apart)(*arguments(index)), counts)


def _feature_row(feature: Feature, folder: Path, server: Server, rng: Generator) -> Row:
    counts = 1, feature.batch, GROWTH * feature.batch
    batches = [feature.make(count, rng) for count in counts]
    files = [spellings.saved(spellings.records(batch), folder / f"{index}.txt") for index, batch in enumerate(batches)]
    words = [*feature.command.split(), "-o", folder / ("book.pdf" if feature.command == "print" else "out.jsonl")]
    words += ["--threads=1"] * (words[0] not in ALWAYS_ONE_THREAD)

    def library(index: int) -> float:
        seconds, answers = timed(lambda: list(feature.library(gw.read(files[index]))))
        require(sum(map(bool, answers)) == counts[index], f"not all were answered: {feature.name}")
        return seconds

    library(-1)  # the largest batch needs the rarest techniques
    times = _times(library, counts), _command_times(lambda index: [*words, files[index]], counts)
    return Row(feature.name, f"{feature.batch:,}", *times, _web_times(feature.web, batches, server))


def _web_times(call: str, batches: list[list[Record]], server: Server) -> str:
    if call == "book":
        requests = [Request(call, {"puzzles": batch}) for batch in batches]
        return _times(lambda index: server.cpu_seconds([requests[index]]), list(map(len, batches)))
    requests = [Request(call, record) for record in batches[-1][:MOST_REQUESTS]]
    return _times(lambda _: server.cpu_seconds(requests), [len(requests)]) if call else ""


def _flag(key: str, value: object) -> str:
    return f"--{'' if value else 'no-'}{key}" if isinstance(value, bool) else f"--{key}={value}"


def _order_row(order: Order, folder: Path, server: Server, seed: int) -> Row:
    counts = 1, order.batch, GROWTH * order.batch
    flags = [_flag(key, value) for key, value in order.options.items()]

    def library(index: int) -> float:
        puzzles = gw.generate(order.kind, counts[index], seed=seed + index, threads=1, **order.options)
        return timed(lambda: len(puzzles))[0]

    def arguments(index: int) -> list[str | Path]:
        sizes = f"-n{counts[index]}", f"--seed={seed + index}", "--threads=1"
        return ["generate", order.kind, *flags, *sizes, "-o", folder / "out.jsonl"]

    def web(index: int) -> float:
        body = {"kind": order.kind, "n": counts[index], "seed": seed + index, **order.options}
        return server.cpu_seconds([Request("generate", body)])

    library(-1)
    times = _times(library, counts), _command_times(arguments, counts)
    return Row(order.name, f"{order.batch:,}", *times, _times(web, counts) if counts[-1] <= MOST_IN_A_REQUEST else "")


def _reading_and_writing(easy: Grids, hard: Grids, folder: Path, rng: Generator) -> Iterator[table.Row]:
    """The command's time less that of solving, against the time to solve a hard puzzle of the same kind."""
    sudoku, survo = (make(LONG_FILE, rng) for make in (sudoku_like(easy), survo_like(samples.SURVO_188)))
    hard_seconds, solving = _solving(sudoku_like(hard)(HARD_BATCH, rng)), _solving(survo)
    for name, batch, solve_seconds, allowed, forms in (
        ("Sudoku", sudoku, _solving(sudoku), hard_seconds, spellings.OF_SUDOKU),
        ("Survo", survo, solving, solving, spellings.OF_SURVO),
    ):
        for form, (spelled, commands) in forms.items():
            source = spellings.saved(spelled(batch), folder / "long.txt")
            for verb, format_name in map(str.split, commands):
                solves = verb not in ALWAYS_ONE_THREAD
                words = [verb, source, f"--format={format_name}", "-o", folder / "out", *["--threads=1"] * solves]
                seconds = best(partial(command.cpu_here, *words), RUNS) / len(batch) - solve_seconds * solves
                yield table.within_time(f"{name}, {verb} from {form} to {format_name}, less solving", seconds, allowed)


def _solving(batch: list[Record]) -> float:
    puzzles = list(gw.parse(json.dumps(batch[:HARD_BATCH])))
    grids = puzzles if batch[0]["kind"] == "survo" else np.array([puzzle.givens for puzzle in puzzles], np.uint8)
    return best(lambda: timed(partial(gw.solve_many, grids, threads=1))[0], RUNS) / len(puzzles)
