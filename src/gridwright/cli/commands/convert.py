"""`gridwright convert`."""

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option


@command(
    examples=["convert puzzles.txt --format line", "convert puzzles.txt --dedupe --exclude sudoku.txt -o new.jsonl"]
)
@option("--canonical", is_flag=True, help="Write each puzzle in the form that all its equivalents share.")
@option("--dedupe", is_flag=True, help="Drop each puzzle that is equivalent to an earlier one.")
@option(
    "--exclude",
    type=click.Path(exists=True, dir_okay=False),
    multiple=True,
    help="Drop the puzzles that are equivalent to one in this file. May be repeated.",
)
@options.common(default_format="jsonl", formats=(*options.FORMATS, "sudokupad", "fpuzzles"))
def convert(common: options.Common, canonical: bool, dedupe: bool, exclude: tuple[str, ...]) -> None:
    """Only jsonl holds everything. A data set written as csv stays the same table. The formats sudokupad
    and fpuzzles give a link for each puzzle.
    """
    from gridwright.cli.work.convert import convert_all
    from gridwright.cli.work.sifting import Sieve

    convert_all(common.job(), common.format_name, Sieve(canonical, dedupe, exclude))
