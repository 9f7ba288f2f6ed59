"""`gridwright solve`."""

import click

from gridwright.bulk.registry import kinds
from gridwright.cli import options
from gridwright.cli.usage import command, option
from gridwright.core.words import listed

METHODS = (*(method.name for kind in kinds() for method in kind.methods), "backtrack")
WHOSE_METHODS = "; ".join(
    f"for {kind.plural}, {listed((method.name for method in kind.methods), 'or')}"
    for kind in kinds(lambda kind: kind.methods)
)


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
    type=click.Choice(["auto", *METHODS]),
    default="auto",
    help=f"By default the fastest. For groups and sums alone, the textbook's backtrack; {WHOSE_METHODS}.",
)
@option("--show-work", is_flag=True, help="Show the method's stages, swaps or first moves.")
@options.seed
@options.common(options.threads_and_timeout)
def solve(
    common: options.Common, limit: int | None, every: bool, method: str, show_work: bool, seed: int | None
) -> None:
    if every and limit:
        raise click.UsageError("--all and --limit cannot go together")
    if show_work and (method == "auto" or common.format_name not in ("text", "jsonl")):
        raise click.UsageError(f"--show-work needs --method {listed(METHODS, 'or')}, and the format text or jsonl")
    from gridwright.cli.work.solve import Solving

    listing = every or (limit or 0) > 1
    limit = None if every else limit or 2
    solving, job = Solving(common.format_name, limit, listing, common.timeout), common.job()
    if method == "auto":
        solving.run(job)
    from gridwright.cli.work.methods import ByMethod

    ByMethod(method, limit, seed or 0, common.timeout, show_work).run(job, solving)
