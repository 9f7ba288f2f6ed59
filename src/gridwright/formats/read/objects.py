"""The puzzles in a JSON value: records, bare grids, and grids under keys of someone else's choosing."""

from collections.abc import Iterator
from typing import Any

from gridwright.bulk.registry import kind_named
from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.family import GAME_KEYS, Record
from gridwright.families.text.cells import as_table
from gridwright.families.text.form import givens_of, symbol_grid
from gridwright.formats.items import Found, Problem
from gridwright.formats.keys import puzzle_keys, require_harmless
from gridwright.formats.read.columns import PUZZLE_NAMES, asked_column, named_column, puzzle_column
from gridwright.formats.read.links import records_in_text
from gridwright.formats.read.links.programs import read_object
from gridwright.formats.read.options import Options
from gridwright.formats.read.values import grid_in, numbered, puzzles_in_value, table_in
from gridwright.formats.records import kind_by_keys

LONGEST_CELL = 15  # characters; no puzzle is so short


def items_in(place: str, value: Any, options: Options) -> Iterator[Found | Problem]:
    could_be_table = isinstance(value, list) or (isinstance(value, dict) and "0" in value)
    if could_be_table and len(table_in(place, value)) > 1:
        yield from puzzles_in_value(place, value, options)
    elif isinstance(value, list):
        for index, element in enumerate(value, 1):
            yield from items_in(f"{place}, item {index}", element, options)
    elif isinstance(value, dict) and (rows := _data_set_rows(value)):
        yield from items_in(place, rows, options)
    elif isinstance(value, dict):
        try:
            yield from _in_object(place, value, options)
        except InvalidInput as error:
            yield Problem.at(place, error, value)
    elif isinstance(value, str):
        yield from puzzles_in_value(place, value, options) or [Found(place, {"givens": value})]
    else:
        yield Problem.at(place, InvalidInput(f"a record must be a JSON object, not {quoted(value)}"))


def _data_set_rows(value: Record) -> list[Record]:
    """A data set as pandas writes it: by column, by row number, or split into its names and its cells."""
    names, data = value.get("columns"), value.get("data")
    if isinstance(names, list) and isinstance(data, list) and value.keys() <= {"columns", "index", "data"}:
        rows = [row for row in data if isinstance(row, list) and len(row) == len(names)]
        is_grid = all(len(str(cell)) <= LONGEST_CELL for row in rows for cell in row)
        return [] if is_grid or rows != data else [dict(zip(map(str, names), row, strict=True)) for row in rows]
    if not all(isinstance(column, dict) for column in value.values()):
        return []
    by_column = [dict(zip(value, row, strict=True)) for row in zip(*map(numbered, value.values()), strict=False)]
    return by_column or numbered(value)


def _in_object(place: str, value: Record, options: Options) -> Iterator[Found | Problem]:
    asked = None if options.column is None else named_column(list(value), options.column)
    if "kind" not in value and (record := read_object(value, options)):
        yield Found(place, record)
    elif asked in (None, "givens") and _has_own_grid(value):
        asked_column(list(value), options)
        yield Found(place, _with_plain_givens(value, options))
    elif (key := asked or _key_of_puzzle(value, options)) is not None:
        asked_column(list(value), options)
        require_harmless({} if asked else {key: value[key]}, ())
        yield from _under_key(place, value, key, options)
    elif "kind" not in value and len(inner := [key for key in value if _holds_puzzles(value[key], options)]) == 1:
        require_harmless(value, ())
        yield from items_in(f"{place}, {quoted(inner[0])}", value[inner[0]], options)
    else:
        asked_column(list(value), options)
        yield Found(place, value)


def _has_own_grid(value: Record) -> bool:
    return any(isinstance(value.get(key), list | str) for key in GAME_KEYS)


def _with_plain_givens(record: Record, options: Options) -> Record:
    """They may be a link, or have strings for cells."""
    givens = record.get("givens")
    if isinstance(givens, str) and (linked := records_in_text(givens, options)):
        return {key: value for key, value in record.items() if key != "givens"} | linked[0]
    if isinstance(givens, list) and any(isinstance(row, str) or _has_odd_blanks(row) for row in givens):
        table = table_in("", givens)
        table = as_table([list(row.packed) for row in table]) if all(len(row.cells) == 1 for row in table) else table
        return record | {"givens": symbol_grid(table)[0]} if table else record
    return record


def _has_odd_blanks(row: Any) -> bool:
    return isinstance(row, list) and (str in map(type, row) or -1 in row)


def _key_of_puzzle(value: Record, options: Options) -> str | None:
    """In a record that is whole without a grid, only one that has blanks and a telling name can be meant."""
    if isinstance(kind := value.get("kind"), str) and value.keys() <= {"kind", *kind_named(kind).puzzle_class.own_keys}:
        return None  # which spares loading every family
    if puzzle_keys().isdisjoint(value):
        return puzzle_column(value, options)
    grids = {key: grid_in(value[key]) for key in value if key not in puzzle_keys()}
    named = (key for key, grid in grids.items() if grid and (key.lower() in PUZZLE_NAMES or not all(map(all, grid))))
    return next((key for key in named if key not in ("solution", options.answers, "order_grid")), None)


def _under_key(place: str, value: Record, key: str, options: Options) -> Iterator[Found | Problem]:
    rest = {name: each for name, each in value.items() if name != key}
    if "givens" in rest:  # their number, or a grid that --column has overruled
        rest["givens (2)"] = rest.pop("givens")
    kind = value.get("kind") or options.kind or kind_by_keys(rest)
    if kind and not puzzle_keys().isdisjoint(rest) and (grid := grid_in(value[key])):
        yield Found(place, rest | {"givens": grid})
        return
    items = puzzles_in_value(place, value[key], options._replace(kind=kind))
    for item in items or items_in(place, value[key], options):
        yield item._replace(record={**item.record, **rest})


def _holds_puzzles(value: Any, options: Options) -> bool:
    """Whether it is a record or a list of puzzles, in a wrapper."""
    first = value[0] if isinstance(value, list) and value else value
    if not isinstance(value, list | dict) or not isinstance(first, list | dict | str):
        return False
    item = next(items_in("", first, options.silenced()), None)
    return isinstance(item, Found) and (givens_of(item.record) is not None or "kind" in item.record)
