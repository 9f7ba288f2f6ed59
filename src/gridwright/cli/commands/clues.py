"""A clue is spare if the solution stays unique without it. Two spare clues cannot always both go."""

from gridwright.cli import options
from gridwright.cli.usage import command, option


@command(examples=["clues draft.json", "clues draft.json --minimize -o lean.jsonl"])
@option("--minimize", is_flag=True, help="Take clues out, givens first, until none is spare.")
@options.common(options.threads_and_timeout)
def clues(common: options.Common, minimize: bool) -> None:
    from gridwright.cli.work.clues import list_clues

    list_clues(common.job(), common.format_name, common.timeout, minimize)
