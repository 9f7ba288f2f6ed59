"""A record's fields as the controls of a form. Each value is a line of text there: `5`, `1 2 3` or `1 2, 3 4`."""

import json
import re
from typing import Any

from gridwright.constraints.fields import MOST_ITEMS, REQUIRED, CellList, Choice, Field, Flag, ListOf, Optional, Whole
from gridwright.core.errors import InvalidInput
from gridwright.core.values import sized
from gridwright.core.words import quoted

JOINTS = ("", " ", ", ")  # between the items of a list, by its depth
LONGEST_TEXT = 40_000
_CONTROLS = {Whole: "number", Choice: "choice", Flag: "flag", CellList: "cells"}


def innermost(field: Field[Any]) -> tuple[Field[Any], int]:
    """The field of its items, and how many lists lie round them."""
    if isinstance(field, Optional | ListOf):
        item, depth = innermost(field.inner[0])
        return item, depth + isinstance(field, ListOf)
    return field, int(isinstance(field, CellList))


def control_of(field: Field[Any]) -> str:
    """`number`, `numbers`, `choice`, `flag` or `cells`; any other field is written as `json`."""
    item, depth = innermost(field)
    control = next((name for kind, name in _CONTROLS.items() if isinstance(item, kind)), "json")
    if depth >= len(JOINTS) or (depth and control not in ("number", "cells")):
        return "json"
    return "numbers" if depth and control == "number" else control


def control(key: str, field: Field[Any], value: Any) -> dict[str, Any]:
    (item, depth), kind = innermost(field), control_of(field)
    text = "" if value is None else json.dumps(value) if kind in ("json", "flag") else _joined(value, depth)
    choices = list(item.choices) if isinstance(item, Choice) else []
    required = field.default is REQUIRED
    return {"key": key, "control": kind, "depth": depth, "choices": choices, "required": required, "text": text}


def _joined(value: Any, depth: int) -> str:
    if depth and isinstance(value, list):
        return JOINTS[depth].join(_joined(item, depth - 1) for item in value)
    return str(value)


def parsed(key: str, field: Field[Any], text: Any) -> Any:
    """As a record has it, or None for a blank. Only its form is checked: 1 may be on the way to 12."""
    if not isinstance(text, str) or len(text) > LONGEST_TEXT:
        raise InvalidInput(f"the {key} must be a text of at most {LONGEST_TEXT:,} characters")
    kind, depth, text = control_of(field), innermost(field)[1], text.strip()
    if not text or kind == "choice":
        return text or None
    if kind in ("json", "flag"):
        try:
            return json.loads(text, parse_constant=str)
        except (ValueError, RecursionError):
            raise InvalidInput(f"the {key} is {quoted(text)}, which is not JSON") from None
    if not depth:
        return _number(key, text)
    lists = [part.replace(",", " ").split() for part in (text.split(",") if depth > 1 else [text]) if part.strip()]
    items = lists if kind == "cells" else [_numbers(key, words) for words in lists]
    return items if depth > 1 else items[0]


def _number(key: str, word: str) -> int:
    if not re.fullmatch("-?[0-9]{1,15}", word):
        raise InvalidInput(f"the {key} has {quoted(word)}, which is not a whole number of up to 15 digits")
    return int(word)


def _numbers(key: str, words: list[str]) -> list[int]:
    """`11-26` is a range."""
    numbers: list[int] = []
    for word in words:
        ends = [_number(key, end) for end in re.split("(?<=[0-9])-", word, maxsplit=1)]
        numbers += sized(range(min(ends), max(ends) + 1), f"the {key}", MOST_ITEMS)
        sized(numbers, f"the {key}", MOST_ITEMS)
    return numbers
