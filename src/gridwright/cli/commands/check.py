"""`gridwright check`."""

import click

from gridwright.cli import options
from gridwright.cli.usage import command


@command(examples=["check '0 0 3 / 0 0 7 / 4 6' '1 2 / 3 4'", "check '2 7 6 / 9 5 1 / 4 3 8'"])
@options.common()
@click.argument("answer", required=False)
def check(common: options.Common, answer: str | None) -> None:
    """ANSWER holds a grid for each puzzle. Without it, a record's solution is judged, or else the grid as it is
    filled in.
    """
    if common.source == answer == "-":
        raise click.UsageError("INPUT and ANSWER cannot both be standard input")
    from gridwright.cli.sources import Source
    from gridwright.cli.work.check import check_all

    check_all(common.job(), None if answer is None else Source(answer), common.format_name)
