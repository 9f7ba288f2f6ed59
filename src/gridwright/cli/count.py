"""`gridwright count`."""

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option


@command(examples=["count puzzles.txt --limit 1000", 'count \'{"kind": "magic", "order": 4, "type": "pandiagonal"}\''])
@option("--limit", type=click.IntRange(1), metavar="N", help="Stop at N solutions.")
@options.common(options.threads, options.timeout)
def count(common: options.Common, limit: int | None) -> None:
    """Count each puzzle's solutions."""
    from gridwright.cli.report import ANSWERED, UNANSWERED, Answer, Report
    from gridwright.core.errors import TimedOut
    from gridwright.family import Family

    def answer(puzzle: Family) -> Answer:
        try:
            found = puzzle.count(limit, common.timeout)
            stopped, status = "the limit" if found == limit else None, ANSWERED
        except TimedOut as timed_out:
            found, stopped, status = timed_out.count, "the time-out", UNANSWERED
        solutions = f"{found} solution{'' if found == 1 else 's'}"
        text = f"at least {solutions}; {stopped} stopped the count" if stopped else solutions
        row = [found, "at least" if stopped else "exact"]
        return Answer({"count": found, "exact": not stopped}, lambda: text, lambda: [row], status)

    report = Report(common.format_name, ("count", "exact"), 2, ("", "invalid"), ("count", "exact"))
    common.job().answer_each(report, answer)
