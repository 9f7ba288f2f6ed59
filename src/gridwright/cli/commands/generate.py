"""`gridwright generate`."""

from pathlib import Path
from typing import Any

import click

from gridwright.cli import book_options, options
from gridwright.cli.kind_options import kind_argument, options_of
from gridwright.cli.usage import command, option
from gridwright.families.kind import GRADES

OWN_FORMAT_OF_SUFFIX = {**dict.fromkeys(options.PICTURE_SUFFIXES, options.BOOK), ".parquet": "parquet"}


@command(
    examples=[
        "generate sudoku -n 12 --grade easy -o book.pdf",
        "generate sudoku -n 100 --seed 1 -o rated.csv",
        "generate sudoku --technique x-wing --practice",
        "generate survo --size 3x4 --open",
    ]
)
@kind_argument(lambda kind: kind.recipe)
@option("-n", type=click.IntRange(0), default=1, metavar="N", help="How many puzzles; by default one.")
@option("--grade", type=click.Choice(GRADES), help="The grade that `rate` will give each puzzle.")
@option("--score", metavar="A-B", help="The score that `rate` will give; either end may be left out.")
@options_of(lambda kind: kind.recipe)
@options.seed
@option("--rating/--no-rating", default=True, help="Each puzzle comes with its rating; without is quicker.")
@option("--steps", is_flag=True, help="Add the steps of each solution.")
@option("--exclude", metavar="FILE", multiple=True, help="Make no puzzle that is equivalent to one of these.")
@option("--column", metavar="NAME", help="The column or key of those files that holds the puzzle, if several could.")
@option("--tries", type=click.IntRange(1), metavar="N", help="Give up after this many in a row bring nothing.")
@options.format_among([*options.FORMATS, "parquet"])
@options.output_to("Write to this file instead. A name that ends in .pdf makes a book, and .svg or .png a picture.")
@options.threads_and_timeout
@book_options.for_pages_and_pictures
def generate(format_name: str | None, output: Path | None, book: dict[str, Any], **request: Any) -> None:
    own_format = OWN_FORMAT_OF_SUFFIX.get(output.suffix.lower() if output else "")
    if format_name if own_format == options.BOOK else book:
        raise click.UsageError("a book's options, such as --title, go with -o NAME.pdf and without --format")
    format_name = options.chosen_format(format_name or own_format, output)
    from gridwright.cli.work.generate import generate_all

    generate_all({name: value for name, value in request.items() if value is not None}, format_name, output, book)
