"""CSV with one puzzle a row, under a header with `kind` and `puzzle`, as the commands write it."""

import json
from typing import NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.family import GAME_KEYS, Record
from gridwright.formats.read import sudoku_lines
from gridwright.formats.read.rows import DELIMITERS, Row, Table, delimited_fields, normalised, without_comment
from gridwright.formats.read.tables import puzzle_record
from gridwright.formats.records import FAMILIES, checked_kind
from gridwright.sudoku.symbols import grid_from


class Header(NamedTuple):
    columns: tuple[str, ...]
    delimiter: str

    def finds_kind_in(self, line: str) -> bool:
        column = self.columns.index("kind")
        return "".join(_fields(line, self.delimiter)[column : column + 1]).lower() in FAMILIES

    def fields_of(self, line: str) -> dict[str, str]:
        """Those that are not empty. An id is the user's own text, and stays as it is."""
        pairs = zip(self.columns, _fields(line, self.delimiter), strict=False)
        return {key: text for key, field in pairs if (text := field if key == "id" else _bare(field))}


def header_in(line: str) -> Header | None:
    """None unless the line is such a header."""
    lowered = line.lower()
    for delimiter in DELIMITERS if "puzzle" in lowered else "":
        if {"kind", "puzzle"} <= set(columns := _fields(lowered, delimiter)):
            return Header(tuple(columns), delimiter)
    return None


def _fields(line: str, delimiter: str) -> list[str]:
    return [field.strip() for field in delimited_fields(line, delimiter)]


def _bare(field: str) -> str:
    return normalised(without_comment(field) or "").strip()


def record(place: str, header: Header, line: str) -> Record:
    fields = header.fields_of(line)
    kind = checked_kind(fields.get("kind", "").lower())
    if "puzzle" not in fields:
        raise InvalidInput("this row has no puzzle")
    if kind == "sudoku":
        found = sudoku_lines.record(fields["puzzle"]) or {"kind": kind, "givens": fields["puzzle"]}
    else:
        found = puzzle_record(_table(place, fields["puzzle"]), kind, sdx=False)
    if "id" in fields:
        found["id"] = fields["id"]
    if solution := fields.get("solution"):
        is_sudoku = kind == "sudoku"
        found["solution"] = (
            grid_from(solution).tolist() if is_sudoku else list(map(Row.numbers, _table(place, solution)))
        )
    keys = FAMILIES[kind].own_keys + GAME_KEYS
    further = _rules(fields.get("rules", "{}"), keys)
    if "candidates" in further:
        found.pop("givens", None)  # the candidates are the puzzle
    return found | further | {key: _value(fields[key]) for key in keys if key in fields}


def _rules(text: str, keys: tuple[str, ...]) -> Record:
    rules = _value(text)
    if not isinstance(rules, dict) or not rules.keys() <= set(keys):
        raise InvalidInput(f"the rules are {quoted(text)}, but must be a JSON object with keys of this kind's records")
    return rules


def _table(place: str, text: str) -> Table:
    table = [Row(place, part.split()) for part in text.split("/") if part.strip()]
    if not table:
        raise InvalidInput("this row has an empty grid")
    return table


def _value(text: str) -> object:
    """Lists and flags are written as JSON, and words as they are."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
