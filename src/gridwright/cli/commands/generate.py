"""`gridwright generate`."""

from pathlib import Path
from typing import Any

import click

from gridwright.cli import book_options, options
from gridwright.cli.kind_options import kind_argument, options_of
from gridwright.cli.usage import command, option
from gridwright.families.kind import GRADES


@command(
    examples=[
        "generate sudoku -n 12 --grade easy -o book.pdf",
        "generate sudoku -n 100 --seed 1 -o rated.csv",
        "generate sudoku -n 1000 -o many.parquet --resume",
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
@options.format_among(options.WITH_PARQUET)
@options.output_to("Write to this file instead. A name that ends in .pdf makes a book, and .svg or .png a picture.")
@options.threads_and_timeout
@options.resume_and_scheduler
@book_options.for_pages_and_pictures
def generate(format_name: str | None, output: Path | None, book: dict[str, Any], **request: Any) -> None:
    is_book = output and output.suffix.lower() in options.PICTURE_SUFFIXES
    if format_name if is_book else book:
        raise click.UsageError("a book's options, such as --title, go with -o NAME.pdf and without --format")
    if is_book and request["resume"]:
        raise click.UsageError("a book cannot be resumed; generate a .jsonl file, and print that")
    format_name = options.BOOK if is_book else options.chosen_format(format_name, output, formats=options.WITH_PARQUET)
    from gridwright.cli.work.generate import generate_all

    run = options.long_run(format_name, "exclude", "timeout")  # a timeout can end the run, but changes no puzzle
    del request["resume"], request["scheduler"]
    generate_all({name: value for name, value in request.items() if value is not None}, run, book)
