"""Puzzles in links, and in other programs' strings and JSON. Each such format is one module here, listed below."""

import functools
import re
from collections.abc import Callable
from urllib.parse import unquote

from gridwright.families.family import Record
from gridwright.formats.read.options import Options

_ONLY_CELLS = re.compile(r"[0-9.,\s]*+")  # as in most input, which need not wait for these modules to be imported
_REDIRECT = re.compile(
    r"https?://[^\s?]{1,200}\?(?:url|q|u)=(https?(?::|%3A)[^&\s<>]*)[^\s<>]*"
)  # as mail services add
_LINK_AS_ITS_LABEL = re.compile(r"\[https?://[^][\s]*+\](?=\(http)")  # in Markdown
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")  # which web pages put into long words


@functools.cache
def _text_readers() -> tuple[Callable[[str, Options], list[Record] | None], ...]:
    """A reader gives None for what is not its format, and raises `InvalidInput` for what is but cannot be read."""
    from gridwright.formats.read.links import addresses, iss, killers, programs, tatham

    return tuple(each.read_text for each in (programs, iss, killers, tatham, addresses))  # the last takes any link


def records_in_text(text: str, options: Options) -> list[Record] | None:
    """From a whole line, with any comment, or from a cell or a JSON string."""
    if _ONLY_CELLS.fullmatch(text):
        return None
    text = _LINK_AS_ITS_LABEL.sub("", _INVISIBLE.sub("", text))
    text = _REDIRECT.sub(lambda redirect: unquote(redirect[1]), text)
    return next((found for read in _text_readers() if (found := read(text, options)) is not None), None)


def is_iss_text(text: str) -> bool:
    """Whether it is in the text form of Interactive Sudoku Solver, which may run over several lines."""
    if not text.lstrip().startswith(".") or _ONLY_CELLS.fullmatch(text):
        return False
    from gridwright.formats.read.links import iss

    return iss.is_text(text)
