"""Records as a Parquet file. They come as a file of JSON Lines, since a column's type depends on all of its rows."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, BinaryIO

import msgspec
import pyarrow
import pyarrow.parquet

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.family import Record
from gridwright.formats.keys import puzzle_keys
from gridwright.formats.write.lines import json_line

AS_JSON = ("constraints",)  # each type has fields of its own
BYTES_PER_GROUP = 1 << 19  # of JSON; the rows wait as Python lists, and more would take memory and save no space

_TEXT, _MOVES = pyarrow.string(), pyarrow.list_(pyarrow.list_(pyarrow.int64()))
_STEP = {"technique": _TEXT, "text": _TEXT, "placements": _MOVES, "eliminations": _MOVES, "eureka": _TEXT}
_BRANCHES = pyarrow.list_(pyarrow.list_(pyarrow.struct(_STEP | {"depth": pyarrow.int64()})))
# So that a column has one type in every file, even in one where it is always null or empty.
_USUAL_TYPES = {
    "steps": pyarrow.list_(pyarrow.struct(_STEP | {"branches": _BRANCHES})),
    "step": pyarrow.struct({"where": _TEXT, **_STEP, "branches": _BRANCHES}),
    **dict.fromkeys(["score", "er", "ep", "ed"], pyarrow.float64()),
    **dict.fromkeys(["md", "te_depth"], pyarrow.int64()),
    **dict.fromkeys(["grade", "level", "hardest"], _TEXT),
    "lower_bounds": pyarrow.list_(_TEXT),
}
_WITH_A_GRADE = ("level", "hardest", "lower_bounds")
_ARROW_ERRORS = (pyarrow.ArrowException, OverflowError, UnicodeError)


class _Misfit(InvalidInput):
    """A column's values are not all of its type."""


def write_parquet(lines: BinaryIO, file: BinaryIO) -> None:
    """A column whose values have no type in common holds them as text. As a rule, the first rows tell the types."""
    try:
        _write(lines, file, _column_types(islice(_groups(lines), 1)))
    except _Misfit:
        file.seek(0)
        file.truncate()
        _write(lines, file, _column_types(_groups(lines)))


def _write(lines: BinaryIO, file: BinaryIO, types: dict[str, Any]) -> None:
    schema = pyarrow.schema({_encodable(name): type_ or _TEXT for name, type_ in types.items()})
    with pyarrow.parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        for rows in _groups(lines):
            if any(row.keys() - types.keys() for row in rows):
                raise _Misfit
            columns = [_column(name, [row.get(name) for row in rows], type_) for name, type_ in types.items()]
            writer.write_table(pyarrow.Table.from_arrays(columns, schema=schema))


def _groups(lines: BinaryIO) -> Iterator[list[Record]]:
    lines.seek(0)
    while group := lines.readlines(BYTES_PER_GROUP):
        yield list(map(_row, group))


def _row(line: bytes) -> Record:
    try:
        record: Record = msgspec.json.decode(line)
    except msgspec.DecodeError:  # half a surrogate pair
        record = json.loads(line)
    if record.get("status") == "invalid":  # what is no puzzle must not cost the other rows their types
        record = {key: value for key, value in record.items() if key not in puzzle_keys()}
    if b'"branches"' in line:
        with suppress(TypeError, AttributeError):  # a user's own key of that name
            for step in record.get("steps") or [record.get("step")]:
                if "branches" in step:
                    step["branches"] = [list(_flattened(branch, 1)) for branch in step["branches"]]
    return record


def _flattened(branch: list[Record], depth: int) -> Iterator[Record]:
    """Case splits nest without limit, as no column type can. So inner cases follow their split, one level deeper."""
    for step in branch:
        yield {"depth": depth} | {key: value for key, value in step.items() if key != "branches"}
        for inner in step.get("branches") or ():
            yield from _flattened(inner, depth + 1)


def _column_types(groups: Iterable[list[Record]]) -> dict[str, Any]:
    """None stands for text."""
    types: dict[str, Any] = {}
    for rows in groups:
        for name in dict.fromkeys(key for row in rows for key in row):
            so_far = types.get(name, None if name in AS_JSON else pyarrow.null())
            types[name] = so_far and _common_type(so_far, _type_of([row.get(name) for row in rows]))
    if "grade" in types:
        types |= {name: pyarrow.null() for name in _WITH_A_GRADE if name not in types}
    return {name: _common_type(_USUAL_TYPES.get(name), type_) or type_ for name, type_ in types.items()}


def _type_of(values: list[Any]) -> Any:
    try:
        type_ = pyarrow.array(values).type
    except _ARROW_ERRORS:
        return None
    return None if "struct<>" in str(type_) else type_  # Parquet has no empty struct


def _common_type(*types: Any) -> Any:
    with suppress(*_ARROW_ERRORS):
        if None not in types:
            schemas = [pyarrow.schema({"column": each}) for each in types]
            return pyarrow.unify_schemas(schemas, promote_options="permissive").field(0).type
    return None


def _column(name: str, values: list[Any], type_: Any) -> Any:
    if type_ is None:
        return pyarrow.array(list(map(_as_text, values)), _TEXT)
    with suppress(*_ARROW_ERRORS):
        column = pyarrow.array(values)
        if _common_type(type_, column.type) == type_:
            return column if column.type == type_ else pyarrow.array(values, type_)
    raise _Misfit(f"Parquet has no type for all of {quoted(name)}; use --format jsonl")


def _as_text(value: Any) -> str | None:
    return None if value is None else _encodable(value) if isinstance(value, str) else json_line(value)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
