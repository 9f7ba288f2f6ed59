"""Tables with one puzzle a row, under a header. Every other column is carried along."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gridwright.bulk.forms import form_named
from gridwright.bulk.registry import kind_named
from gridwright.core.errors import InvalidInput
from gridwright.core.words import counted, quoted
from gridwright.families.family import GAME_KEYS, Record
from gridwright.families.origin import Header, Origin
from gridwright.formats.items import Found, Problem
from gridwright.formats.keys import OWN_COLUMNS, puzzle_keys
from gridwright.formats.read import rows
from gridwright.formats.read.columns import PUZZLE_NAMES, SOLUTION_NAMES, asked_column, named_column, puzzle_column
from gridwright.formats.read.notes import rules_in, with_stated
from gridwright.formats.read.options import Options
from gridwright.formats.read.tables import read_table
from gridwright.formats.read.values import grid_in, puzzles_in_value, table_in
from gridwright.formats.write.lines import unguarded, unique_names


class DataSet:
    def __init__(self, names: Sequence[str], options: Options) -> None:
        known = {*OWN_COLUMNS, *puzzle_keys()}
        self.names, self._options = tuple(names), options
        self.keys = unique_names(
            name.strip().lower() if name.strip().lower() in known and name != options.answers else name.strip()
            for name in names
        )
        self.header: Header | None = None  # once the puzzle's column is known
        self.companions: list[str] = []  # other columns that turned out to be part of the puzzle
        self._is_settled = False  # whether a row has shown which those are
        self._is_of_records = len({"kind", *puzzle_keys()}.intersection(self.keys) - {*GAME_KEYS}) > 1
        column = asked_column(self.keys, options)
        if column is None and "kind" in self.keys:  # as we write them
            column = named_column(self.keys, "puzzle") or named_column(self.keys, "givens")
        if column is not None:
            self._choose(column)

    @property
    def names_a_puzzle(self) -> bool:
        return self.header is not None or self._is_of_records or any(key.lower() in PUZZLE_NAMES for key in self.keys)

    def _choose(self, column: str) -> None:
        others = [key for key in self.keys if key not in (column, self._options.answers)]
        solution = next(filter(None, (named_column(others, name) for name in SOLUTION_NAMES)), None)
        self.header = Header(
            self.names, self.keys.index(column), None if solution is None else self.keys.index(solution)
        )

    def has_puzzle_in(self, cells: Sequence[Any]) -> bool:
        if self._gridless_record(dict(zip(self.keys, cells, strict=False))):
            return True
        if self.header is None:
            try:
                return puzzle_column(dict(zip(self.keys, cells, strict=False)), self._options) is not None
            except InvalidInput:
                return True
        cell = cells[self.header.puzzle] if self.header.puzzle < len(cells) else ""
        return bool(puzzles_in_value("", cell, self._options.silenced()))

    def read(self, place: str, cells: Sequence[Any]) -> Found | Problem:
        cells = [unguarded(cell) if isinstance(cell, str) else cell for cell in cells]
        row, spare = [*cells, *[""] * len(self.keys)][: len(self.keys)], any(cells[len(self.keys) :])
        fields = dict(zip(self.keys, row, strict=True))
        try:
            if spare:
                raise InvalidInput(f"this row has {counted(len(cells), 'field')}, but the header has {len(row)}")
            if record := self._gridless_record(fields):
                return Found(place, record)
            if self.header is None and (column := puzzle_column(fields, self._options)) is not None:
                self._choose(column)
            if self.header is None:
                raise InvalidInput("this row has no puzzle")
            found = self._found(place, fields, self.header)
        except InvalidInput as error:
            carried = {key: value for key, value in fields.items() if value != ""}
            return Problem.at(place, error, carried, Origin("", self.header or Header(self.names, -1), row))
        return Found(place, found.record, found.origin._replace(header=self.header, row=row))

    def _gridless_record(self, fields: dict[str, Any]) -> Record:
        """A row whose lists are a whole puzzle without a grid, as a Survo table's sums or a Kakuro's runs are."""
        filled = {key: cell for key, cell in fields.items() if cell not in ("", None)}
        if not self._is_of_records or self._options.column or any(key.lower() in PUZZLE_NAMES for key in filled):
            return {}
        if not (own := filled.keys() & puzzle_keys()) or any(
            grid_in(filled[key]) for key in filled.keys() - own - {"solution", self._options.answers}
        ):
            return {}
        for key in own:
            filled |= _part_of_puzzle(key, filled.pop(key))
        return filled

    def _found(self, place: str, fields: dict[str, Any], header: Header) -> Found:
        value, kind = fields.pop(self.keys[header.puzzle]), str(fields.pop("kind", None) or "").strip().lower()
        options = self._options._replace(kind=kind_named(kind).name) if kind else self._options
        stated = self._stated(fields, kind)
        if self.keys[header.puzzle] == "givens" and kind and (grid := _as_rows(value)) is not None:
            found = Found(place, {"kind": options.kind, "givens": grid})
        else:
            found = _one_puzzle(place, value, options._replace(kind=stated.get("kind", options.kind)))
        record = found.record | ({"kind": options.kind} if kind else {})
        own_keys = (*GAME_KEYS, *kind_named(record["kind"]).puzzle_class.own_keys) if "kind" in record else GAME_KEYS
        for key, cell in fields.items():
            if key in own_keys and key != self._options.answers:
                record |= _part_of_puzzle(key, cell)
            elif cell not in ("", None) or key not in (*OWN_COLUMNS, *puzzle_keys()) or key == self._options.answers:
                record[key] = _from_json(cell) if key == "steps" else cell
        if header.solution is not None:
            record = _with_solution(record, fields[self.keys[header.solution]])
        return found._replace(record=with_stated(self._with_companions(record, fields), stated))

    def _stated(self, fields: dict[str, Any], kind: str) -> Record:
        """Our own column `rules`. Another table's may be prose, and is then carried like any other."""
        text = fields.get("rules")
        is_ours = isinstance(text, str) and text.strip() and (kind or text.lstrip().startswith("{"))
        return rules_in(fields.pop("rules")) if is_ours and self._options.answers != "rules" else {}

    def _with_companions(self, record: Record, fields: dict[str, Any]) -> Record:
        """A solution or a map of regions may stand under any name. The first row shows where."""
        names = self.companions if self._is_settled else [key for key in fields if key != self._options.answers]
        self._is_settled = True
        for key in names:
            grid = grid_in(fields.get(key)) if key not in puzzle_keys() and "kind" in record else None
            if grid and (both := form_named(record["kind"]).joined(record, {"givens": grid})):
                record, self.companions = both, list(dict.fromkeys([*self.companions, key]))
        return record


def _one_puzzle(place: str, value: Any, options: Options) -> Found:
    if value in ("", None):
        raise InvalidInput("this row has no puzzle")
    items = puzzles_in_value("", value, options)
    if not items and options.kind and (table := table_in("", value)):  # a grid of one row
        items = [read_table(table, options).item]
    first, *others = items or [Problem(InvalidInput(f"{quoted(value)} is not a puzzle"))]
    if isinstance(first, Problem):
        raise first.error
    if others:
        raise InvalidInput("this row has more than one puzzle in its cell")
    return first._replace(place=place)


def _from_json(cell: Any) -> Any:
    """Lists and flags are written as JSON, and words as they are."""
    if not isinstance(cell, str):
        return cell
    text = rows.normalised(rows.apart_from_comment(cell)[0]).strip()
    with suppress(ValueError, RecursionError):
        return json.loads(text.lower() if text.isalpha() else text)
    with suppress(
        ValueError, SyntaxError, TypeError, MemoryError, RecursionError
    ):  # pandas saves lists as Python prints them
        return json.loads(json.dumps(ast.literal_eval(text))) if text.startswith("[") else text
    return text


def _as_rows(cell: Any) -> Any:
    """None unless the cell holds a grid as a record has it."""
    if not isinstance(cell, str):
        return cell
    value = _from_json(cell) if re.fullmatch(r"\[\[[][0-9, ]*", cell) else None
    return value if isinstance(value, list) else None


def _part_of_puzzle(key: str, cell: Any) -> Record:
    if cell in ("", None):
        return {}
    if key.endswith(("numbers", "sums")) and re.fullmatch("[0-9]{1,16}([,; ]+[0-9]{1,16})+", str(cell)):
        return {key: list(map(int, re.findall("[0-9]+", cell)))}
    value = _from_json(cell) if len(str(cell)) < 16 or str(cell).lstrip()[:1] in "[{" else grid_in(cell) or cell
    is_count = key in GAME_KEYS and isinstance(value, int | float)  # of the givens, say
    return {f"{key} (2)": cell} if is_count else {key: value}


def _with_solution(record: Record, cell: Any) -> Record:
    """Even a wrong one, which is for `check` to tell."""
    if (solution := grid_in(cell)) is None or "kind" not in record:
        return record
    bare: Record = {key: record[key] for key in ("kind", "givens") if key in record}
    return record | (form_named(record["kind"]).joined(bare, {"givens": solution}) or {"solution": solution})
