"""`gridwright hint`."""

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option


@command(examples=["hint sudoku.txt --reveal 1", "hint survo.txt"])
@option(
    "--reveal",
    type=click.IntRange(1, 3),
    default=3,
    metavar="1|2|3",
    help="1 says where to look, 2 adds the technique, and 3, the default, adds the move.",
)
@options.techniques
@options.notation
@options.common(options.threads_and_timeout, formats=options.WITH_PARQUET)
def hint(common: options.Common, reveal: int, techniques: str | None, notation: str) -> None:
    """To paste a grid of pencil marks, give - as INPUT. In a one-line Sudoku, + before a digit makes it your
    own entry.
    """
    from gridwright.cli.work.teaching import hint_answer, hint_report

    report = hint_report(common.format_name)
    common.job().answer_each(
        report, lambda puzzle: hint_answer(puzzle.hint(techniques, common.timeout).in_notation(notation), reveal)
    )
