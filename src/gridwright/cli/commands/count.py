"""`gridwright count`."""

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option


@command(examples=["count puzzles.txt --limit 1000", 'count \'{"kind": "magic", "order": 4, "type": "pandiagonal"}\''])
@option("--limit", type=click.IntRange(1), metavar="N", help="Stop at N solutions.")
@options.common(options.threads_and_timeout)
def count(common: options.Common, limit: int | None) -> None:
    from gridwright.cli.work.count import Tallying

    Tallying(common.format_name, limit, common.timeout).run(common.job())
