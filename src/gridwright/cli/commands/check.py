"""`gridwright check`."""

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option


@command(
    examples=[
        "check '0 0 3 / 0 0 7 / 4 6' '1 2 / 3 4'",
        "check '2 7 6 / 9 5 1 / 4 3 8'",
        "check replies.jsonl --answer-column reply --format line",
    ]
)
@options.common(options.timeout_for("the search behind a wrong answer's credit"))
@click.argument("answer", required=False)
@option("--answer-column", metavar="NAME", help="The column or key that holds each reply, which may be any text.")
def check(common: options.Common, answer: str | None, answer_column: str | None) -> None:
    """ANSWER holds the answers, in the puzzles' order or with their ids. Of each, the last grid counts. Without it or
    --answer-column, a record's solution is judged, or else the grid as it is filled in.
    """
    if common.source == answer == "-":
        raise click.UsageError("INPUT and ANSWER cannot both be standard input")
    from gridwright.cli.sources import Source
    from gridwright.cli.work.check import check_all
    from gridwright.cli.work.grading import grade_all

    if answer is None and answer_column is None:
        check_all(common.job(), common.format_name)
    answers = None if answer is None else Source(answer)
    grade_all(common.job(), answers, answer_column, common.format_name, common.timeout)
