"""Puzzles in links, and in other programs' strings and JSON. Each such format is one module here, listed below."""

from collections.abc import Callable

from gridwright.families.family import Record
from gridwright.formats.read.links import addresses, iss, killers, programs, tatham
from gridwright.formats.read.options import Options

# A reader gives None for what is not its format, and raises `InvalidInput` for what is but cannot be read.
TEXT_READERS: tuple[Callable[[str, Options], list[Record] | None], ...] = (
    programs.read_text,
    iss.read_text,
    killers.read_text,
    tatham.read_text,
    addresses.read_text,  # keep that last
)


def records_in_text(text: str, options: Options) -> list[Record] | None:
    """From a whole line, with any comment, or from a cell or a JSON string."""
    return next((found for read in TEXT_READERS if (found := read(text, options)) is not None), None)
