import gc
import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from numpy.random import Generator

import gridwright as gw
from benchmarks import command, spellings, table
from benchmarks.checks import require
from benchmarks.features import ALWAYS_ONE_THREAD, ORDERS, Feature, Order, features
from benchmarks.records import Record
from benchmarks.server import Request, Server, served
from benchmarks.settings import Settings
from benchmarks.timing import timed

GROWTH = 10
MOST_REQUESTS = 5  # of a call that takes one puzzle
MOST_IN_A_REQUEST = 200


class Row(NamedTuple):
    """The time for each puzzle: alone, in a batch, and in ten times that batch."""

    feature: str
    batch: str
    library: str
    command: str
    web: str


def run(settings: Settings) -> Iterator[Row]:
    """every feature through library, command and web API, at three sizes"""
    rng = settings.rng()
    with tempfile.TemporaryDirectory() as name, served() as server:
        for feature in features(*settings.inputs.easy_and_hard(rng)):
            yield _feature_row(feature, Path(name), server, rng)
        for order in ORDERS:
            yield _order_row(order, Path(name), server, settings.seed)


def _times(trial: Callable[[int], float], counts: Sequence[int]) -> str:
    """The trial takes the index of a size. A first run loads the kernels."""
    trial(len(counts) // 2)
    gc.freeze()  # or collecting before each timing would take longer than all the work
    return " / ".join(table.duration(trial(index) / count) for index, count in enumerate(counts))


def _command_times(arguments: Callable[[int], list[str | Path]], counts: Sequence[int], status: int = 0) -> str:
    """One puzzle is timed with its start-up, and the batches without."""
    clocks = command.cpu_apart, command.cpu_here, command.cpu_here
    return _times(lambda index: clocks[index](*arguments(index), status=status), counts)


def _feature_row(feature: Feature, folder: Path, server: Server, rng: Generator) -> Row:
    counts = 1, feature.batch, GROWTH * feature.batch
    batches = [feature.make(count, rng) for count in counts]
    files = [spellings.saved(spellings.records(batch), folder / f"{index}.txt") for index, batch in enumerate(batches)]
    words = feature.task.command.split()
    words += ["-o", folder / ("book.pdf" if words[0] == "print" else "out.jsonl")]
    words += ["--threads=1"] * (words[0] not in ALWAYS_ONE_THREAD)

    def library(index: int) -> float:
        seconds, answers = timed(lambda: list(feature.task.library(gw.read(files[index]))))
        require(sum(map(bool, answers)) == counts[index], f"not all were answered: {feature.name}")
        return seconds

    library(-1)  # the largest batch needs the rarest techniques
    times = _times(library, counts), _command_times(lambda index: [*words, files[index]], counts, feature.task.status)
    return Row(feature.name, f"{feature.batch:,}", *times, _web_times(feature.task.web, batches, server))


def _web_times(call: str, batches: list[list[Record]], server: Server) -> str:
    if call == "book":
        requests = [Request(call, {"puzzles": batch}) for batch in batches]
        return _times(lambda index: server.cpu_seconds([requests[index]]), list(map(len, batches)))
    bodies = batches[-1][:MOST_REQUESTS]
    if call == "spare":  # the editor's calls take a draft
        bodies = [json.loads(server.send(Request("draft", {"record": record}))[1]) for record in bodies]
    requests = [Request(call, body) for body in bodies]
    return _times(lambda _: server.cpu_seconds(requests), [len(requests)]) if call else ""


def _flag(key: str, value: Any) -> str:
    if key == "constraints":
        return f"--with={','.join(value)}"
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
