"""`gridwright generate`."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option

GRADES = ("easy", "medium", "hard", "expert", "extreme")
BOOK, PARQUET = "book", "parquet"
OWN_FORMAT_OF_SUFFIX = {**dict.fromkeys(options.PICTURE_SUFFIXES, BOOK), ".parquet": PARQUET}

# A family hears only of the options that were given.
_sudoku, _survo, _magic = (
    partial(option, section=f"For {family}", default=None) for family in ("Sudoku", "Survo puzzles", "magic squares")
)


@command(
    examples=[
        "generate sudoku -n 12 --grade easy -o book.pdf",
        "generate sudoku -n 100 --seed 1 -o rated.csv",
        "generate sudoku --technique x-wing --practice",
        "generate survo --size 3x4 --open",
    ]
)
@click.argument("kind", type=click.Choice(options.KINDS))
@option("-n", type=click.IntRange(0), default=1, metavar="N", help="How many puzzles; by default one.")
@option("--size", metavar="9|4x4", help="The side, or the rows and columns. By default 9 for Sudoku, and else 4.")
@option("--grade", type=click.Choice(GRADES), help="The grade that `rate` will give each puzzle.")
@option("--givens", metavar="N|A-B", help="How many cells are given.")
@options.seed
@option("--rating/--no-rating", default=True, help="Each puzzle comes with its rating; without is quicker.")
@option("--steps", is_flag=True, help="Add the steps of each solution.")
@option("--exclude", metavar="FILE", multiple=True, help="Make no puzzle that is equivalent to one of these.")
@option("--tries", type=click.IntRange(1), metavar="N", help="Give up after this many in a row bring nothing.")
@options.format_among([*options.FORMATS, PARQUET])
@options.output_to("Write to this file instead. A name that ends in .pdf makes a book.")
@options.threads
@options.timeout
@_sudoku("--box", metavar="HxW", help="The shape of a box.")
@_sudoku("--diagonals", is_flag=True, help="Both diagonals hold each number once.")
@_sudoku("--windows", is_flag=True, help="So do extra boxes, set one cell in.")
@_sudoku("--jigsaw", is_flag=True, help="Irregular regions replace the boxes.")
@_sudoku("--killer", is_flag=True, help="Cages with sums.")
@_sudoku("--er", metavar="X|A-B", help="The rating on Sudoku Explainer's scale; for classic 9×9 only.")
@_sudoku(
    "--symmetry",
    metavar="LIST",
    help="\b\nOf the givens' pattern: half-turn, quarter-turn,\nleft-right-mirror, top-bottom-mirror,\n"
    "diagonal-mirror or anti-diagonal-mirror.",
)
@_sudoku("--minimal", is_flag=True, help="No given can be spared.")
@_sudoku("--technique", metavar="NAME", help="The hardest technique that the puzzle needs.")
@_sudoku("--practice", is_flag=True, help="Play each puzzle up to that technique.")
@_survo("--open", is_flag=True, help="No givens at all.")
@_magic("--type", metavar="T", help="magic, semi-magic, pandiagonal or associative.")
@options.book
def generate(format_name: str | None, output: Path | None, book: dict[str, Any], **request: Any) -> None:
    """Make puzzles that have one solution each and all differ."""
    own_format = OWN_FORMAT_OF_SUFFIX.get(output.suffix.lower() if output else "")
    if format_name if own_format == BOOK else book:
        raise click.UsageError("a book's options, such as --title, go with -o NAME.pdf and without --format")
    format_name = options.chosen_format(format_name or own_format, output)
    from gridwright.cli.work.generate import generate_all

    generate_all({name: value for name, value in request.items() if value is not None}, format_name, output, book)
