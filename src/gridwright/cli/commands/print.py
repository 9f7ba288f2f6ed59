"""`gridwright print`."""

from pathlib import Path
from typing import Any

import click

from gridwright.cli import options
from gridwright.cli.usage import command


@command(
    "print",
    examples=["print puzzles.txt survo.txt -o book.pdf --title 'Week 1' --sort", "print sudoku.txt -o sudoku.svg"],
)
@click.argument("sources", metavar="INPUT...", nargs=-1, required=True)
@options.output_to("A name that ends in .pdf, or in .svg for one puzzle.", required=True)
@options.reading
@options.threads_and_timeout
@options.book
def print_book(
    sources: tuple[str, ...],
    output: Path | None,
    kind: str | None,
    column: str | None,
    labels: bool | None,
    ignore_unread: bool,
    threads: int | None,
    timeout: float,
    book: dict[str, Any],
) -> None:
    if not output or output.suffix.lower() not in options.PICTURE_SUFFIXES:
        raise click.UsageError("the name after -o must end in .pdf or .svg")
    from gridwright.cli.exits import exit_after
    from gridwright.cli.sources import read_all
    from gridwright.cli.work.print import Printing
    from gridwright.formats.read.options import Options

    reading = Options(kind, column, labels, ignore_unread)
    exit_after(lambda: Printing(output, book, threads, timeout).run(read_all(sources, reading, output)), output)
