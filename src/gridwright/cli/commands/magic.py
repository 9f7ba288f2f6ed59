"""`gridwright magic`."""

from pathlib import Path
from typing import Any

import click

from gridwright.cli import options
from gridwright.cli.kind_options import options_of
from gridwright.cli.usage import command


@command(examples=["magic 5", "magic 8 --type most-perfect --seed 1 -o square.csv"])
@click.argument("order", type=click.IntRange(1))
@options_of(lambda kind: kind.construction)
@options.seed
@options.format_and_output
def magic(order: int, seed: int | None, format_name: str | None, output: Path | None, **request: Any) -> None:
    """ORDER is its number of rows. By default the square is MATLAB's, and with --seed a random one. For one with
    empty cells to fill in, see generate.
    """
    format_name = options.chosen_format(format_name, output)
    from gridwright.cli.exits import exit_after
    from gridwright.cli.work.magic import construct

    exit_after(lambda: construct(order, seed, request, format_name, output), output)
