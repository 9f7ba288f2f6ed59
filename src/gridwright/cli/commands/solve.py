"""`gridwright solve`."""

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option

METHODS = ("auto", "matrix", "swap", "backtrack")


@command(
    examples=[
        "solve puzzles.txt -o solutions.csv",
        "solve '0 0 3 / 0 0 7 / 5 5' --all",
        "solve survo.txt --method matrix --show-work",
    ]
)
@option("--limit", type=click.IntRange(1), metavar="N", help="Stop at N solutions. 1 skips the proof of uniqueness.")
@option("--all", "every", is_flag=True, help="List every solution.")
@option(
    "--method",
    type=click.Choice(METHODS),
    default="auto",
    help="By default the fastest. matrix and swap are for Survo puzzles; backtrack is the textbook's, for any puzzle.",
)
@option("--show-work", is_flag=True, help="Show the method's stages, swaps or first moves.")
@options.seed
@options.common(options.threads, options.timeout)
def solve(
    common: options.Common, limit: int | None, every: bool, method: str, show_work: bool, seed: int | None
) -> None:
    """Solve puzzles, and say whether each solution is unique."""
    if every and limit:
        raise click.UsageError("--all and --limit cannot go together")
    if show_work and (method == "auto" or common.format_name not in ("text", "jsonl")):
        raise click.UsageError("--show-work needs --method matrix, swap or backtrack, and the format text or jsonl")
    from gridwright.cli.work.solve import Solving

    listing = every or (limit or 0) > 1
    limit = None if every else limit or 2
    solving, job = Solving(common.format_name, limit, listing, common.timeout), common.job()
    if method == "auto":
        solving.run(job)
    from gridwright.cli.work.methods import Method

    Method(method, limit, seed or 0, common.timeout, show_work).run(job, solving)
