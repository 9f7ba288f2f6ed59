"""Puzzles in links, and in other programs' strings and JSON. Each such format is one module here, listed below."""

from collections.abc import Callable

from gridwright.families.family import Record
from gridwright.formats.read.links import addresses, tatham
from gridwright.formats.read.options import Options

# A reader gives None for what is not its format, and raises `InvalidInput` for what is but cannot be read.
TEXT_READERS: tuple[Callable[[str, Options], list[Record] | None], ...] = (
    tatham.read_text,
    addresses.read_text,  # keep that last
)
OBJECT_READERS: tuple[Callable[[Record, Options], Record | None], ...] = (addresses.refuse_object,)  # likewise


def records_in_text(text: str, options: Options) -> list[Record] | None:
    """From a whole line, with any comment, or from a cell or a JSON string."""
    return next((found for read in TEXT_READERS if (found := read(text, options)) is not None), None)


def record_in_object(value: Record, options: Options) -> Record | None:
    """From a JSON object that has no `kind`."""
    return next((found for read in OBJECT_READERS if (found := read(value, options)) is not None), None)
