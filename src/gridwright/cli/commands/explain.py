"""`gridwright explain`."""

from pathlib import Path

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option


@command(examples=["explain sudoku.txt", "explain sudoku.txt --techniques singles,subsets --pictures steps"])
@options.techniques
@options.notation
@option(
    "--ladder",
    type=click.Choice(["teaching", "rating"]),
    default="teaching",
    help="By default the easiest step first. rating follows Sudoku Explainer, on classic 9×9 Sudoku.",
)
@option("--show-work", is_flag=True, help="Show the candidate table, and the matrices of subsets and fish.")
@option(
    "--pictures",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Also draw each step there, as SVG.",
)
@options.common(options.threads_and_timeout, formats=options.WITH_PARQUET)
def explain(
    common: options.Common, techniques: str | None, notation: str, ladder: str, show_work: bool, pictures: Path | None
) -> None:
    from gridwright.cli.work.teaching import Explaining, explain_report

    explaining = Explaining(techniques, notation, ladder, show_work, pictures, common.timeout, common.format_name)
    job = (common._replace(threads=1) if pictures else common).job()  # pictures are numbered in order
    job.answer_each(explain_report(common.format_name), explaining.answer)
