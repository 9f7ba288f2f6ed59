"""JSON: one record a line, or a record or a list of them spread over several lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.words import quoted
from gridwright.families.family import Record
from gridwright.formats.items import Found, Problem, attempt

MAX_DOCUMENT = 16 << 20  # characters
MAX_PARTS = 2_000_000  # lists and objects, each of which takes far more room in memory than in the text
MAX_DEPTH = 32

_TOO_DEEP = f"the JSON is nested more than {MAX_DEPTH} deep"
OPENING = re.compile(r"\s*(\{|\[\s*([{\[\]]|$))")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')
_UNDECODED = re.compile("[\udc80-\udcff]")


class Document:
    """The lines of one JSON value, gathered until its brackets close."""

    def __init__(self, first_line: int) -> None:
        self._first_line, self._lines, self._length, self._open = first_line, list[str](), 0, 0
        self._parts = 0

    def is_cut_short_by(self, line: str) -> bool:
        """Whether a new puzzle starts here, where JSON would need a comma or a colon first."""
        return line[:1] not in ' \t"[]},:' and not self._lines[-1].rstrip().endswith(("[", ",", ":"))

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
        self._lines.append(line)
        bare = _STRING.sub("", line)
        self._open += bare.count("{") + bare.count("[") - bare.count("}") - bare.count("]")
        return self._open <= 0

    def items(self) -> Iterator[Found | Problem]:
        place, text = f"line {self._first_line}", "\n".join(self._lines)
        try:
            value = _decode(text)
        except json.JSONDecodeError as error:
            place = f"line {self._first_line + error.lineno - 1}, column {error.colno}"
            yield Problem.at(place, InvalidInput(f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:]}"))
        except InvalidInput as error:
            yield Problem.at(place, error)
        else:
            if isinstance(value, list) and not _is_grid(value):
                for index, element in enumerate(value, 1):
                    yield attempt(f"{place}, item {index}", _as_record, element)
            else:
                yield attempt(place, _as_record, value)


def _decode(text: str) -> Any:
    if not text.isascii() and _UNDECODED.search(text):
        raise InvalidInput("this is not UTF-8 text; save the file as UTF-8")
    try:
        return json.loads(text)
    except RecursionError:
        raise TooLarge(_TOO_DEEP) from None
    except json.JSONDecodeError:
        raise
    except ValueError:
        raise TooLarge("a number has thousands of digits") from None


def _is_grid(value: list[Any]) -> bool:
    return bool(value) and all(isinstance(row, list) for row in value) and not any(map(_is_nested, value))


def _is_nested(row: list[Any]) -> bool:
    return bool(row) and isinstance(row[0], list)


def _as_record(value: Any) -> Record:
    record = {"givens": value} if isinstance(value, list | str) else value
    if not isinstance(record, dict):
        raise InvalidInput(f"a record must be a JSON object, not {quoted(value)}")
    level = [record]
    for _ in range(MAX_DEPTH):  # a record is written out again, and that must not overflow the stack
        inner = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in inner if not {list, dict}.isdisjoint(map(type, items)) for item in items]
        level = [item for item in level if isinstance(item, list | dict)]
        if not level:
            return record
    raise TooLarge(_TOO_DEEP)
