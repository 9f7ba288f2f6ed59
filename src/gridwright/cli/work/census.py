"""How `census` runs: a count, an estimate, some shards or the list, written in the chosen format."""

import errno
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NoReturn

from gridwright.bulk.censuses.census import Census, census
from gridwright.bulk.censuses.estimate import Estimate
from gridwright.bulk.censuses.watcher import Watcher
from gridwright.cli.exits import exit_after
from gridwright.cli.output import Output, Text, notice
from gridwright.cli.progress import Progress
from gridwright.cli.report import ANSWERED
from gridwright.core.values import Grid
from gridwright.core.words import duration
from gridwright.families.family import Record
from gridwright.formats.generated import PuzzleWriter
from gridwright.formats.write.large_grids import square_pieces
from gridwright.formats.write.lines import csv_rows, json_line


def take_census(request: dict[str, Any], format_name: str, path: Path | None) -> NoReturn:
    exit_after(lambda: _take(request, format_name, path), path)


def _take(request: dict[str, Any], format_name: str, path: Path | None) -> int:
    lists, estimates, shards = (request.pop(name, None) for name in ("list", "estimate", "shards"))
    sampling = {name: request.pop(name) for name in ("samples", "seed") if name in request}
    _require_writable(path)
    with Output(path) as output:
        with _ShardProgress(shown=True) as watcher:
            taken = census(**request, watcher=watcher)
            if lists:
                pieces = _list(taken, format_name, Progress(shown=not output.is_terminal))
            elif shards is not None:
                pieces = (f"{line}\n" for line in taken.recount(shards))
            elif estimates:
                pieces = [_estimate(taken, taken.estimate(**sampling), format_name)]
            else:
                pieces = [_count(taken, taken.figures(), format_name)]
        for piece in pieces:
            output.write(piece)
        output.write("")  # an empty result replaces an old file too
    return ANSWERED


def _require_writable(path: Path | None) -> None:
    """To be found out now, and not at the end of a long run."""
    if path and not os.access(path if path.exists() else path.parent, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def _list(taken: Census, format_name: str, progress: Progress) -> Iterable[Text]:
    def arrays() -> Iterator[Grid]:
        with progress:
            for grids in taken.grids():
                yield grids
                progress.advance(len(grids))

    if record := taken.job.filled_record:
        return square_pieces(arrays(), format_name, record)
    return map(PuzzleWriter(format_name).text_of, (list(map(taken.job.puzzle, grids)) for grids in arrays()))


def _count(taken: Census, figures: Record, format_name: str) -> str:
    if format_name == "jsonl":
        return _as_data(figures, format_name)
    flat = dict(_flattened(figures))
    if format_name != "text":
        return _as_data(flat, format_name)
    named = {taken.job.description: flat.pop("count"), **flat}
    return "".join(f"{name}: {count:,}\n" for name, count in named.items())


def _flattened(figures: Record) -> Iterator[tuple[str, int]]:
    """A table of counts such as `by_centre` becomes `centre 1`, `centre 2` and so on."""
    for name, figure in figures.items():
        if isinstance(figure, dict):
            yield from ((f"{name.removeprefix('by_')} {key}", count) for key, count in figure.items())
        else:
            yield name, figure


def _estimate(taken: Census, found: Estimate, format_name: str) -> str:
    low, high = found.interval
    sample = f"{found.samples:,} of {found.shard_count:,} shards"
    cost = f"sampled {sample}; the projected cost is {duration(found.seconds)} on one core"
    if format_name == "text":
        return f"{taken.job.description}: about {found.estimate:,}\n95% interval: {low:,} to {high:,}\n{cost}\n"
    notice(cost)
    interval = {"interval": [low, high]} if format_name == "jsonl" else {"low": low, "high": high}
    return _as_data({"estimate": found.estimate, **interval}, format_name)


def _as_data(figures: Record, format_name: str) -> str:
    if format_name == "jsonl":
        return json_line(figures) + "\n"
    if format_name == "csv":
        return csv_rows([figures, figures.values()])
    return "\t".join(map(str, figures.values())) + "\n"


class _ShardProgress(Progress, Watcher):
    _seconds_left = 0.0

    def notice(self, message: str) -> None:
        notice(message)

    def progress(self, done: int, total: int, seconds_left: float) -> None:
        self._total, self._seconds_left = total, seconds_left
        self.advance(done - self._done)

    def _status(self, seconds: float) -> str:
        return f"{self._done:,} of {self._total:,} shards, about {duration(self._seconds_left)} left"
