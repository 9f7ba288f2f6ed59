"""`gridwright magic`."""

from pathlib import Path

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option

TYPES = ("magic", "pandiagonal", "associative", "most-perfect", "bordered")


@command(examples=["magic 5", "magic 8 --type most-perfect --seed 1 -o square.csv"])
@click.argument("order", type=click.IntRange(1))
@option("--type", "type_name", type=click.Choice(TYPES), default="magic", help="What more it should be.")
@options.seed
@option("--frenicle", is_flag=True, help="Turn the square to Frénicle standard form.")
@option("--cube", is_flag=True, help="Build a magic cube, of odd or doubly even order.")
@options.format_name
@options.output
def magic(
    order: int,
    type_name: str,
    seed: int | None,
    frenicle: bool,
    cube: bool,
    format_name: str | None,
    output: Path | None,
) -> None:
    """Construct a magic square.

    ORDER is its number of rows. By default the square is MATLAB's, and with --seed a random one. For one with
    empty cells to fill in, see generate.
    """
    if cube and (frenicle or type_name != "magic"):
        raise click.UsageError("--type and --frenicle are for squares, not for --cube")
    from gridwright.cli.work.magic import Construction

    Construction(order, type_name, seed, frenicle, cube).run(options.chosen_format(format_name, output), output)
