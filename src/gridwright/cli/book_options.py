"""The options of a book and of a picture, for `print`, `generate` and `book`."""

import functools
from typing import Any

import click

from gridwright.cli.options import Command, Decorator, together
from gridwright.cli.usage import option

LANGUAGES = ("en", "fi", "de", "fr", "es", "ro", "ja")

_book = functools.partial(option, section="For a PDF book", default=None)
_picture = functools.partial(option, section="For pictures", default=None)

PAGE: dict[str, Decorator] = {
    "title": _book("--title", metavar="TEXT", help="The book's title."),
    "subtitle": _book("--subtitle", metavar="TEXT", help="For the title page."),
    "author": _book("--author", metavar="TEXT", help="For the title page."),
    "copyright": _book("--copyright", metavar="TEXT", help="For the back of the title page."),
    "paper": _book("--paper", metavar="SIZE", help="Such as letter, a5, 6x9in or 170x240mm; by default a4."),
    "margin": _book("--margin", metavar="LENGTH", help="At the outer edges, such as 0.5in or 12mm."),
    "gutter": _book("--gutter", metavar="LENGTH", help="The margin at the spine; by default it suits the page count."),
    "per_page": _book("--per-page", type=click.Choice([1, 2, 4, 6]), help="The most puzzles to a page."),
    "answers_per_page": _book("--answers-per-page", type=int, metavar="N", help="1, 2, 4, 6, 9, 12, 16 or 20."),
    "large_print": _book("--large-print", is_flag=True, help="Large puzzles, and answers and text of 16 pt."),
    "black_only": _book("--black-only", is_flag=True, help="Use black ink alone."),
    "language": _book(
        "--language", type=click.Choice(LANGUAGES, case_sensitive=False), help="Of all but explanations; model-made."
    ),
    "answers": _book("--answers/--no-answers", help="A book has its answers by default."),
    "hints": _book("--hints", is_flag=True, help="Add a first hint for each puzzle, before the answers."),
    "worked": _book("--worked", is_flag=True, help="Add worked solutions at the back."),
    "font": _book("--font", type=click.Path(exists=True, dir_okay=False), help="A TrueType font for other letters."),
}
ORDER: dict[str, Decorator] = {
    "sort": _book("--sort", is_flag=True, help="Put the easiest grade first."),
    "sections": _book("--sections", is_flag=True, help="Add front matter, and a section for each kind of puzzle."),
}
PICTURE: dict[str, Decorator] = {
    "picture": _picture("--picture", is_flag=True, help="Make a PDF of one puzzle alone, with no page around it."),
    "width": _picture("--width", metavar="WIDTH", help="In pixels, or a length such as 8cm."),
    "dpi": _picture("--dpi", type=int, metavar="N", help="Pixels to an inch; by default 300."),
}


def _gathering(options: dict[str, Decorator]) -> Decorator:
    """Adds the options. The command gets those that were given, as the dict `book`."""

    def decorator(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(**given: Any) -> Any:
            taken = {name: value for name in options if (value := given.pop(name)) is not None}
            return command(book=taken, **given)

        return together(*options.values())(gathered)

    return decorator


for_pages, for_pages_and_pictures = _gathering(PAGE), _gathering(PAGE | ORDER | PICTURE)
