"""`gridwright census`."""

from pathlib import Path
from typing import Any

import click

from gridwright.bulk.registry import kind_named
from gridwright.cli import options
from gridwright.cli.kind_options import kind_argument, options_of
from gridwright.cli.usage import command, option
from gridwright.families.kind import options_in

# Each of these replaces the plain count, and can be given only with these others of the options that choose the work.
MODES = {"list": (), "estimate": ("samples", "seed", "scheduler"), "shards": ("scheduler",)}
OF_A_COUNT = ("checkpoint", "scheduler")


@command(examples=["census magic 4", "census survo 3x3 --list -o open.jsonl", "census survo 3x4 --checkpoint done.txt"])
@kind_argument(lambda kind: kind.census)
@click.argument("size", metavar="ORDER|MxN")
@option("--list", is_flag=True, default=None, help="Write the squares or puzzles themselves, as records.")
@option("--estimate", is_flag=True, default=None, help="Sample, for a 95% interval and the projected cost.")
@option("--samples", type=int, metavar="N", help="How many shards an estimate counts at least.")
@options.seed
@option("--shards", metavar="N|A-B", help="Count only these afresh, and write them as a checkpoint's lines.")
@option(
    "--checkpoint",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Keep finished shards in this file, and resume from it.",
)
@options.scheduler
@options.format_and_output
@options.threads
@options_of(lambda kind: kind.census)
def census(format_name: str | None, output: Path | None, **request: Any) -> None:
    """The Survo puzzles are those with one solution. Those that differ only by a symmetry count as one."""
    given = {name: value for name, value in request.items() if value is not None}
    _refuse_clashes(given)
    if output and "checkpoint" in given and output.resolve() == given["checkpoint"].resolve():
        raise click.UsageError("-o would overwrite the checkpoint")
    if format_name and "shards" in given:
        raise click.UsageError("--shards writes a checkpoint's lines, and takes no --format")
    from gridwright.cli.work.census import take_census

    take_census(given, options.chosen_format(format_name, output, "jsonl" if "list" in given else "text"), output)


def _refuse_clashes(given: dict[str, Any]) -> None:
    mode = next(filter(given.__contains__, MODES), None)
    own_options = options_in(kind_named(given["kind"]).census)
    of_a_count = (*OF_A_COUNT, *(own.name for own in own_options if own.is_figure))
    allowed = (mode, *MODES[mode]) if mode else of_a_count
    for name in (*MODES, *MODES["estimate"], *of_a_count):
        if name in given and name not in allowed:
            fault = f"does not go with --{mode}" if mode else "goes with --estimate"
            raise click.UsageError(f"--{name.replace('_', '-')} {fault}")
