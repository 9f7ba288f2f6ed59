"""`gridwright print`."""

from pathlib import Path
from typing import Any

import click

from gridwright.cli import book_options, options
from gridwright.cli.usage import command


@command(
    "print",
    examples=[
        "print puzzles.txt survo.txt -o book.pdf --title 'Week 1' --sort",
        "print puzzles.txt -o large.pdf --paper 6x9in --large-print --language fi",
        "print sudoku.txt survo.txt -o 'week-{n}.png' --width 8cm",
    ],
)
@click.argument("sources", metavar="INPUT...", nargs=-1, required=True)
@options.output_to("A name that ends in .pdf, .svg or .png. With {n} in it, a file for each puzzle.", required=True)
@options.reading
@options.threads_and_timeout
@book_options.for_pages_and_pictures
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
        raise click.UsageError("the name after -o must end in .pdf, .svg or .png")
    from gridwright.cli.exits import exit_after
    from gridwright.cli.sources import read_all
    from gridwright.cli.work.print import printing_to
    from gridwright.formats.read.options import Options

    reading = Options(kind, column, labels, ignore_unread)
    exit_after(lambda: printing_to(output, book, threads, timeout).run(read_all(sources, reading, output)), output)
