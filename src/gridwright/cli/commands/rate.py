"""`gridwright rate`."""

from gridwright.cli import options
from gridwright.cli.usage import command, option


@command(examples=["rate sudoku.txt", "rate puzzles.txt -o ratings.csv", "rate puzzles.txt -o rated.jsonl --resume"])
@option("--depth", is_flag=True, help="Give the depth of trial and error in every format.")
@options.common(options.threads_and_timeout, options.resume_and_scheduler, formats=options.WITH_PARQUET)
def rate(common: options.Common, depth: bool, **_: object) -> None:
    """The grade is easy, medium, hard, expert or extreme, by the hardest step, and the score is the effort of all the
    steps. ER/EP/ED are Sudoku Explainer's ratings, T&E is the depth of trial and error, and MD is Mustonen's for
    Survo puzzles.
    """
    from gridwright.cli.work.rate import rate_all

    run = options.long_run("parquet" if common.as_parquet else common.format_name, "source")
    rate_all(common.job(), run, common.format_name, common.timeout, depth)
