"""How puzzles get onto paper, for `print` and for `generate`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from gridwright.cli.output import Output, notice
from gridwright.cli.progress import Progress
from gridwright.cli.report import ANSWERED, UNANSWERED, WRONG_INPUT
from gridwright.core.errors import GridwrightError, InvalidInput, Unprintable
from gridwright.families.family import Family
from gridwright.formats.items import Problem
from gridwright.kernels.pool import available_cores, ordered_map
from gridwright.render.book.binding import Book, few_enough
from gridwright.render.book.entries import Entry
from gridwright.render.print_pictures import to_svg


class Printing:
    def __init__(self, path: Path, options: dict[str, Any], threads: int | None, timeout: float) -> None:
        self._path, self._threads = path, threads or available_cores()
        self._is_picture, self._solved = path.suffix.lower() == ".svg", bool(options.get("answers"))
        for name in options.keys() - {"answers"} if self._is_picture else ():
            raise InvalidInput(f"--{name.replace('_', '-')} is for a PDF, not for an SVG picture")
        self._book = Book(timeout=timeout, **options)

    def require_room(self, count: int) -> None:
        """Refuse too many puzzles before any is made."""
        if self._is_picture and count > 1:
            raise InvalidInput("an SVG picture holds one puzzle; for several, name a .pdf")
        few_enough(range(count))

    def run(self, items: Iterable[Family | Problem]) -> int:
        """Write the file, leaving out what cannot be printed. Returns the exit status."""
        status, data = self._picture(iter(items)) if self._is_picture else self._pdf(few_enough(items))
        if data:
            with Output(self._path) as output:
                output.write(data)
        return status

    def _picture(self, items: Iterator[Family | Problem]) -> tuple[int, bytes]:
        first = next(items, None)
        if isinstance(first, Problem):
            raise first.error
        self.require_room(1 + bool(next(items, None)))
        try:
            return (ANSWERED, to_svg(first, self._solved).encode()) if first else (UNANSWERED, b"")
        except Unprintable as error:
            notice(str(error))
            return UNANSWERED, b""

    def _pdf(self, items: list[Family | Problem]) -> tuple[int, bytes]:
        status, entries = ANSWERED, []
        with Progress(True, len(items)) as progress:
            for outcome in ordered_map(self._entry, items, self._threads):
                progress.advance(1)
                if isinstance(outcome, Entry):
                    entries.append(outcome)
                else:
                    notice(f"{outcome} (left out)")
                    status = max(status, UNANSWERED if isinstance(outcome, Unprintable) else WRONG_INPUT)
        return status, self._book.pdf(entries) if entries else b""

    def _entry(self, item: Family | Problem) -> Entry | GridwrightError:
        if isinstance(item, Problem):
            return item.error
        try:
            return self._book.entry(item)
        except (Unprintable, InvalidInput) as error:
            return type(error)(f"{item.place}: {error}")
