"""Any other link. A plain grid in it is read, unless something in the link says that it has further rules."""

import re
from urllib.parse import unquote

from gridwright.bulk.forms import forms
from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.family import Record
from gridwright.formats.keys import rule_named_in
from gridwright.formats.read.options import Options
from gridwright.formats.read.rows import apart_from_comment

SHORTEST_GRID = 16  # characters

_LINK = re.compile(r"""(?:\b[a-z]{2,12}://|\bwww\.|[?&]bd=)[^\s"<>]+""")
_OF_VARIANTS = re.compile(r"penpa|Interactive-Sudoku-Solver|puzz\.link", re.IGNORECASE)
_SWITCHED_OFF = re.compile(r"(?<![^?&])[^?&]*=(0|false|no|off)?(?=&|$)")
_OWN_RULES = "holds a puzzle with rules of its own, which cannot be read; state them in a record's constraints"


def read_text(text: str, options: Options) -> list[Record] | None:
    if not any(sign in text for sign in ("N4", "://", "www.", "bd=")):
        return None
    text = apart_from_comment(text)[0]
    link = _LINK.search(text)
    if link and _OF_VARIANTS.search(link[0]):
        raise InvalidInput(f"this link {_OWN_RULES}")
    if not link or has_grid_beside_link(text, options):
        return None
    address = unquote(link[0])
    parts = re.split(r"[/?&=#]|\.[a-z]{3,4}\b", address)
    records = _records_in(" ".join(part for part in parts if len(part) >= SHORTEST_GRID), options)
    switched_on = _SWITCHED_OFF.sub("", address.partition("://")[2].partition("/")[2])
    if records and (rule := rule_named_in(switched_on)):
        raise InvalidInput(f"this link speaks of {quoted(rule)}, and so {_OWN_RULES}")
    return records or None


def has_grid_beside_link(text: str, options: Options) -> bool:
    return bool(_records_in(_LINK.sub(" ", apart_from_comment(text)[0]), options))


def _records_in(text: str, options: Options) -> list[Record]:
    readers = forms(options.kind).items()
    return [{"kind": kind, **record} for kind, form in readers for record in form.read_line(text, is_alone=False)]
