"""How puzzles get onto paper, for `print`, `generate` and `book`."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from gridwright.cli.book_options import PICTURE
from gridwright.cli.output import Output, notice
from gridwright.cli.progress import Progress
from gridwright.cli.report import ANSWERED, UNANSWERED, WRONG_INPUT
from gridwright.core.errors import GridwrightError, InvalidInput, Unprintable
from gridwright.core.values import Grid
from gridwright.core.words import listed
from gridwright.families.family import Family
from gridwright.formats.items import Problem
from gridwright.kernels.pool import available_cores, ordered_map
from gridwright.render.book.binding import bound, few_enough, sections_of
from gridwright.render.book.design import SMALLEST_CLUE, Design
from gridwright.render.book.entries import Entry, Section, prepared, solved
from gridwright.render.book.single import Single

NUMBER = re.compile(r"\{n(?::0([1-9])d?)?\}")  # in a file's name: {n}, or {n:03} for three digits
FOR_BOTH = ("answers", "black_only", "language", "font")

Items = Iterable[Family | Problem]


def printing_to(path: Path, options: dict[str, Any], threads: int | None, timeout: float) -> "Printing | Picturing":
    """Either checks its options at once. Its `run` leaves out what cannot be printed, and returns the exit status."""
    is_picture = path.suffix.lower() != ".pdf" or NUMBER.search(path.name) or options.get("picture")
    for name in (name for name in options if name not in FOR_BOTH and (name in PICTURE) != bool(is_picture)):
        purpose = "a PDF book, not for a picture" if is_picture else "a picture; add --picture, or name a .png"
        raise InvalidInput(f"--{name.replace('_', '-')} is for {purpose}")
    return Picturing(path, options, timeout) if is_picture else Printing(path, options, threads, timeout)


def write_book(path: Path, sections: Sequence[Section], design: Design) -> None:
    book = bound(sections, design)
    with Output(path) as output:
        output.write(book.pdf)
    if book.too_small:
        which = f"puzzle{'s' * (len(book.too_small) > 1)} {listed(book.too_small)}"
        notice(f"{which}: some clues are under {SMALLEST_CLUE:g} pt even at one to a page; choose larger paper")


def _left_out(error: GridwrightError) -> int:
    notice(f"{error} (left out)")
    return UNANSWERED if isinstance(error, Unprintable) else WRONG_INPUT


class Printing:
    def __init__(self, path: Path, options: dict[str, Any], threads: int | None, timeout: float) -> None:
        self._path, self._threads = path, threads or available_cores()
        self._design = Design(timeout=timeout, **options)

    def require_room(self, count: int) -> None:
        """Refuse too many puzzles before any is made."""
        few_enough(range(count))

    def run(self, items: Items) -> int:
        status, entries, items = ANSWERED, [], few_enough(items)
        with Progress(True, len(items)) as progress:
            for outcome in ordered_map(self._entry, items, self._threads):
                progress.advance(1)
                if isinstance(outcome, Entry):
                    entries.append(outcome)
                else:
                    status = max(status, _left_out(outcome))
        if entries:
            write_book(self._path, sections_of(entries, self._design), self._design)
        return status

    def _entry(self, item: Family | Problem) -> Entry | GridwrightError:
        if isinstance(item, Problem):
            return item.error
        try:
            return prepared(item, self._design)
        except (Unprintable, InvalidInput) as error:
            return type(error)(f"{item.place}: {error}")


class Picturing:
    """One file or, if the name has {n}, one for each puzzle and one for its answer."""

    def __init__(self, path: Path, options: dict[str, Any], timeout: float) -> None:
        self._path, self._timeout, self._is_series = path, timeout, bool(NUMBER.search(path.name))
        self._answers = options.get("answers", self._is_series)
        drawing = {name: value for name, value in options.items() if name not in ("answers", "picture")}
        self._single = Single(path.suffix.lower(), **drawing)

    def require_room(self, count: int) -> None:
        if count > 1 and not self._is_series:
            series = f"{self._path.stem}-{{n}}{self._path.suffix}"
            raise InvalidInput(f"a picture holds one puzzle; for several, name a .pdf, or a series such as '{series}'")
        few_enough(range(count))

    def run(self, items: Items) -> int:
        status, items = ANSWERED, few_enough(items)
        self.require_room(len(items))
        with Progress(True, len(items)) as progress:
            for number, item in enumerate(items, 1):
                status = max(status, _left_out(item.error) if isinstance(item, Problem) else self._draw(number, item))
                progress.advance(1)
        return status if items else UNANSWERED

    def _draw(self, number: int, puzzle: Family) -> int:
        path = self._path.with_name(NUMBER.sub(lambda field: str(number).zfill(int(field[1] or 0)), self._path.name))
        try:
            solution = self._answer(puzzle) if self._answers else None
        except Unprintable as error:
            return _left_out(Unprintable(f"{puzzle.place}: {error}"))
        files = {path: None, path.with_stem(f"{path.stem}-answer"): solution}
        for name, shown in (files if self._is_series and self._answers else {path: solution}).items():
            data = self._single.file(puzzle, shown)
            with Output(name) as output:
                output.write(data)
        return ANSWERED

    def _answer(self, puzzle: Family) -> Grid:
        solution, is_unique = solved(puzzle, self._timeout)
        if not is_unique:
            raise Unprintable("there is no one answer to draw: it has several")
        return solution
