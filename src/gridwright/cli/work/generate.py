"""How `generate` runs: one stream of puzzles, handed to the writer for the format."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, NoReturn

import msgspec

from gridwright.bulk.distinct import Seen
from gridwright.bulk.generation import Batch, Generation, OutOfTime, Standing, generate
from gridwright.bulk.registry import kind_named
from gridwright.bulk.shards.choice import workers_at
from gridwright.bulk.shards.workers import Workers
from gridwright.cli.exits import exit_after
from gridwright.cli.long_run import LongRun
from gridwright.cli.options import BOOK
from gridwright.cli.output import Output, notice
from gridwright.cli.progress import Progress
from gridwright.cli.report import ANSWERED, UNANSWERED
from gridwright.cli.sources import Source, read_all
from gridwright.core.errors import InvalidInput
from gridwright.core.words import counted
from gridwright.families.kind import options_in
from gridwright.families.recipe import UnmetRequest
from gridwright.formats.generated import PuzzleWriter
from gridwright.formats.read.files import puzzles_in
from gridwright.formats.read.options import Options


class _State(NamedTuple):
    """What is marked after each batch."""

    standing: Standing
    keys: list[bytes]
    columns: list[str] | None


def generate_all(request: dict[str, Any], run: LongRun, book: dict[str, Any]) -> NoReturn:
    exit_after(lambda: _generate(request, run, book), run.path)


def _generate(request: dict[str, Any], run: LongRun, book: dict[str, Any]) -> int:
    path, format_name, excluded = run.path, run.format_name, list(map(Source, request["exclude"]))
    _mind_what_is_lost(request, format_name)
    printing = None
    if path and format_name == BOOK:
        from gridwright.cli.work.print import printing_to

        printing = printing_to(path, book, request.get("threads"), request["timeout"])
        printing.require_room(request["n"])
    reading = Options(column=request.pop("column", None), may_lack_column=len(request["exclude"]) > 1)
    if reading.column is not None and not request["exclude"]:
        raise InvalidInput("--column names a column of the files after --exclude, and there are none")
    request["exclude"] = puzzles_in([read_all(request["exclude"], reading, path)]) if request["exclude"] else None
    try:
        generation = generate(**request)
    except UnmetRequest as reason:
        notice(str(reason))
        return UNANSWERED
    drawn_seed = None if "seed" in request else generation.seed
    with (
        workers_at(run.scheduler, generation.threads, notice) as workers,
        Output(path) if printing else run.output({"--exclude": excluded}, drawn_seed) as output,
    ):
        generation = generation if output.seed is None else replace(generation, seed=output.seed)
        if drawn_seed is not None:
            notice(f"seed {generation.seed}")
        stream = _Stream(generation.without_degree() if printing else generation, workers, output)
        if printing:
            puzzles = [puzzle for batch in stream.batches() for puzzle in batch.puzzles]
        else:
            stream.write(format_name)
    status = printing.run(puzzles) if printing else ANSWERED
    if stream.unmet and printing:
        notice(str(stream.unmet))
    return UNANSWERED if stream.unmet else status


def _mind_what_is_lost(request: dict[str, Any], format_name: str) -> None:
    """A line holds only the bare grid, and text holds further rules only as comments."""
    given = [own for own in options_in(kind_named(request["kind"]).recipe) if request.get(own.name)]
    too_much = [own.flag for own in given if own.is_rule or own.is_game] + ["--steps"] * request["steps"]
    if too_much and format_name == "line":
        raise InvalidInput(f"the line format has no room for {too_much[0]}; use --format jsonl")


class _Stream:
    """It simply ends when the request cannot be met, so that what was found still makes a whole file."""

    def __init__(self, generation: Generation, workers: Workers, output: Output) -> None:
        self._generation, self._workers, self._output = generation, workers, output
        self._last, self._seen = _State(Standing(), [], None), Seen()
        self.unmet: UnmetRequest | None = None
        for state in output.earlier_states():
            self._last = msgspec.convert(state, _State)
            self._seen.add_keys(self._last.keys)
        if found := self._last.standing.found:
            notice(f"carrying on after {counted(found, 'puzzle')}")

    def batches(self) -> Iterator[Batch]:
        start = self._last.standing
        with Progress(not self._output.is_terminal, self._generation.n - start.found) as progress:
            try:
                for batch in self._generation.batches(self._workers, start, self._seen):
                    progress.advance(len(batch.puzzles))
                    yield batch
            except UnmetRequest as unmet:
                self.unmet = unmet

    def write(self, format_name: str) -> None:
        output, writer = self._output, PuzzleWriter(format_name, self._last.standing.found, self._last.columns)
        for puzzles, keys, standing in self.batches():
            if puzzles:
                output.write(writer.text_of(puzzles))
            output.mark(_State(standing, keys, writer.columns))
        if self.unmet:
            notice(str(self.unmet))
            advice = "to carry on, run the same command with --resume and a longer --timeout"
            output.finish(UNANSWERED, advice * isinstance(self.unmet, OutOfTime))
        else:
            output.write("")  # an empty result replaces an old file too
            output.finish(ANSWERED)
