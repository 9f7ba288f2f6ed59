"""How `generate` runs: one stream of puzzles, handed to the writer for the format."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NoReturn

from gridwright.bulk.generation import Generation, generate
from gridwright.bulk.registry import kind_named
from gridwright.cli.exits import exit_after
from gridwright.cli.options import BOOK
from gridwright.cli.output import Output, Text, notice
from gridwright.cli.progress import Progress
from gridwright.cli.report import ANSWERED, UNANSWERED
from gridwright.cli.sources import read_all
from gridwright.core.errors import InvalidInput
from gridwright.families.family import Family
from gridwright.families.kind import options_in
from gridwright.families.recipe import UnmetRequest
from gridwright.formats.read.files import puzzles_in
from gridwright.formats.read.options import Options
from gridwright.formats.readable import text_pieces
from gridwright.formats.write.generated import Batches, csv_pieces, jsonl_pieces, line_pieces
from gridwright.formats.write.parquet import parquet_pieces

WRITERS: dict[str, Callable[[Batches], Iterable[Text]]] = {
    "text": text_pieces,
    "line": line_pieces,
    "jsonl": jsonl_pieces,
    "csv": csv_pieces,
    "parquet": parquet_pieces,
}


def generate_all(request: dict[str, Any], format_name: str, path: Path | None, book: dict[str, Any]) -> NoReturn:
    exit_after(lambda: _generate(request, format_name, path, book), path)


def _generate(request: dict[str, Any], format_name: str, path: Path | None, book: dict[str, Any]) -> int:
    _mind_what_is_lost(request, format_name, path)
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
    with Output(path) as output, Progress(not output.is_terminal, generation.n) as progress:
        if format_name == "parquet" and output.is_terminal:
            raise InvalidInput("Parquet is not for the terminal; name a file with -o")
        stream = _Stream(generation, progress, seed_was_drawn="seed" not in request)
        if printing:
            puzzles = list(chain.from_iterable(stream.batches()))
        else:
            pieces = WRITERS[format_name](stream.batches())
            if format_name == "parquet":  # which cannot be read without its end
                output.write_pieces(pieces)
            else:
                for piece in pieces:
                    output.write(piece)
            if not stream.unmet:
                output.write("")  # an empty result replaces an old file too
    status = printing.run(puzzles) if printing else ANSWERED
    if stream.unmet:
        notice(str(stream.unmet))
    return UNANSWERED if stream.unmet else status


def _mind_what_is_lost(request: dict[str, Any], format_name: str, path: Path | None) -> None:
    """A line holds only the bare grid, and text holds further rules only as comments."""
    given = [own for own in options_in(kind_named(request["kind"]).recipe) if request.get(own.name)]
    too_much = [own.flag for own in given if own.is_rule or own.is_game] + ["--steps"] * request["steps"]
    if too_much and format_name == "line":
        raise InvalidInput(f"the line format has no room for {too_much[0]}; use --format jsonl")


class _Stream:
    """It simply ends when the request cannot be met, so that what was found still makes a whole file."""

    def __init__(self, generation: Generation, progress: Progress, seed_was_drawn: bool) -> None:
        self._generation, self._progress, self._seed_was_drawn = generation, progress, seed_was_drawn
        self.unmet: UnmetRequest | None = None

    def batches(self) -> Iterator[list[Family]]:
        if self._seed_was_drawn:
            notice(f"seed {self._generation.seed}")
        try:
            for batch in self._generation.batches():
                self._progress.advance(len(batch))
                if batch:
                    yield batch
        except UnmetRequest as unmet:
            self.unmet = unmet
