"""`gridwright book`."""

from pathlib import Path
from typing import Any

import click

from gridwright.cli import book_options, options
from gridwright.cli.usage import command, option


@command(examples=["book book.toml -o book.pdf", "book book.toml -o large.pdf --large-print --paper letter"])
@click.argument("recipe", metavar="RECIPE.toml", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.output_to("A name that ends in .pdf.", required=True)
@options.seed
@option("--exclude", metavar="FILE", multiple=True, help="An earlier volume: its recipe, or a file of its puzzles.")
@option("--puzzles", type=click.Path(dir_okay=False, path_type=Path), help="Also list the puzzles here, as JSON Lines.")
@options.threads_and_timeout
@book_options.for_pages
def book(
    recipe: Path,
    output: Path | None,
    seed: int | None,
    exclude: tuple[str, ...],
    puzzles: Path | None,
    threads: int | None,
    timeout: float,
    book: dict[str, Any],
) -> None:
    """The recipe has a title, a seed, any of the book's options, and a [[section]] for each run of puzzles, with its
    family, rules, size, grade and count, or its files. An option given here replaces the recipe's.
    """
    if not output or output.suffix.lower() != ".pdf":
        raise click.UsageError("the name after -o must end in .pdf")
    from gridwright.cli.exits import exit_after
    from gridwright.cli.work.book import Publishing

    publishing = Publishing(output, puzzles, threads, timeout)
    exit_after(lambda: publishing.run(recipe, seed, exclude, book), output)
