"""JSON in a stream of lines: where a value starts and ends. Lists that a program has printed are taken too."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.families.text.cells import FaultyRow
from gridwright.formats.items import Found, Problem
from gridwright.formats.read.objects import items_in
from gridwright.formats.read.options import Options
from gridwright.formats.read.values import puzzles_in_value

MAX_DOCUMENT = 16 << 20  # characters
MAX_PARTS = 2_000_000  # lists and objects, each of which takes far more room in memory than in the text
MAX_DEPTH = 32

_TOO_DEEP = f"the JSON is nested more than {MAX_DEPTH} deep"
_BEFORE_LIST = r"(?:\w+ ?= ?)?(?:(?:np\.|numpy\.)?(?:array|matrix)\(|tensor\()?"  # as a program prints it
OPENING = re.compile(rf"""\s*(\{{(?!\s*\d)|{_BEFORE_LIST}\[\s*([{{\[\]]|$|["'][^"']{{4}}))""")
_PRINTED_LIST = re.compile(r"(?s)\[\s*\[.*?\][\s,]*\]|\[\s*'.*\]")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


class Document:
    """The lines of one JSON value, gathered until its brackets close."""

    def __init__(self, first_line: int) -> None:
        self._first_line, self._lines, self._length, self._open = first_line, list[str](), 0, 0
        self._parts = 0

    def is_cut_short_by(self, line: str) -> bool:
        """Whether a new puzzle starts here, where JSON would need a comma or a colon first."""
        return line[:1] not in ' \xa0\t"[]},:' and not self._lines[-1].rstrip().endswith(("[", ",", ":"))

    def give_back_whole_lines(self) -> list[tuple[int, str]]:
        """If the value never closed, its last line may be the next puzzle. Returns it with its number."""
        last = self._lines[-1].rstrip()
        is_whole = (last[:1], last[-1:]) == ("{", "}") or last.replace(".", "").isalnum()
        if self._open <= 0 or len(self._lines) != 2 or not is_whole:
            return []
        return [(self._first_line + 1, self._lines.pop())]

    def add(self, line: str) -> bool:
        """True once the value is complete."""
        self._length, self._parts = self._length + len(line) + 1, self._parts + line.count("[") + line.count("{")
        if self._length > MAX_DOCUMENT or self._parts > MAX_PARTS:
            limit = f"a JSON document may have {MAX_DOCUMENT >> 20} MB and {MAX_PARTS:,} nested lists and objects"
            raise TooLarge(f"line {self._first_line}: {limit}; write one record per line instead")
        if min(self._open, len(self._lines)) > MAX_DEPTH:  # one such line is only a bad line, but this has no end
            raise TooLarge(f"line {self._first_line}: {_TOO_DEEP}")
        if "\xa0" in line:  # as a web page indents it
            line = re.sub(f"({_STRING.pattern})|\xa0", lambda match: match[1] or " ", line)
        self._lines.append(line)
        bare = _STRING.sub("", line)
        self._open += bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")
        return self._open <= 0

    def items(self, options: Options) -> Iterator[Found | Problem]:
        place, text = f"line {self._first_line}", "\n".join(self._lines)
        try:
            yield from items_in(place, decoded(text, self._first_line), options)
        except InvalidInput as error:
            printed = _PRINTED_LIST.findall(text) if self._open <= 0 and "{" not in text else []
            items = [item for grid in printed for item in _printed(place, grid, options)]
            yield from items or [Problem.at(place, error)]


def _printed(place: str, text: str, options: Options) -> Iterable[Found | Problem]:
    """A list of rows or of strings, as NumPy or Python prints it."""
    if text.count("[") > 1:
        return puzzles_in_value(place, text, options)
    return items_in(place, re.findall("'([^']*)'", text), options)


def _with_one_list(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Of two equal keys only the last would count."""
    if sum(key == "constraints" for key, _ in pairs) > 1:
        raise InvalidInput('the key "constraints" comes twice; put all the constraints in one list')
    return dict(pairs)


def decoded(text: str, first_line: int = 1) -> Any:
    try:
        value = json.loads(text, object_pairs_hook=_with_one_list if text.count('"constraints"') > 1 else None)
    except InvalidInput:
        raise
    except RecursionError:
        raise TooLarge(_TOO_DEEP) from None
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        advice = '; use straight double quotes (")' * text.startswith(tuple("“”„‘’'"), error.pos)
        raise FaultyRow(place, f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:]}{advice}") from None
    except ValueError:
        raise TooLarge("a number has thousands of digits") from None
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(MAX_DEPTH):  # a record is written out again, and that must not overflow the stack
        inner = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in inner if not {list, dict}.isdisjoint(map(type, items)) for item in items]
        level = [item for item in level if isinstance(item, list | dict)]
        if not level:
            return value
    raise TooLarge(_TOO_DEEP)
