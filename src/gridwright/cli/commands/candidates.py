"""These are the true candidates: a number is listed only if a whole solution has it there."""

from gridwright.cli import options
from gridwright.cli.usage import command


@command(examples=["candidates draft.json", "candidates draft.json --format jsonl --timeout 10"])
@options.common(options.threads_and_timeout)
def candidates(common: options.Common) -> None:
    from gridwright.cli.work.candidates import list_candidates

    list_candidates(common.job(), common.format_name, common.timeout)
