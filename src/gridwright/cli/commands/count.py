"""`gridwright count`."""

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option


@command(examples=["count puzzles.txt --limit 1000", 'count \'{"kind": "magic", "order": 4, "type": "pandiagonal"}\''])
@option("--limit", type=click.IntRange(1), metavar="N", help="Stop at N solutions.")
@option("--estimate", is_flag=True, help="Estimate a count that would take too long, with a 95% interval.")
@options.common(options.threads_and_timeout)
def count(common: options.Common, limit: int | None, estimate: bool) -> None:
    if estimate and limit:
        raise click.UsageError("--estimate has no use for --limit; leave one of them out")
    from gridwright.cli.work.count import Tallying, estimate_all

    job = common.job()
    if estimate:
        estimate_all(job, common.format_name, common.timeout)
    Tallying(common.format_name, limit, common.timeout, job.thread_count).run(job)
