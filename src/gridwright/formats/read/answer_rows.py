"""Answers that say whose they are: by their puzzle's id or, if there is one puzzle, by their writer's name."""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.formats.keys import puzzle_keys
from gridwright.formats.read.answer_tables import tables_in
from gridwright.formats.read.columns import SOLUTION_NAMES, named_column

ID_NAMES = ("puzzle_id", "custom_id", "id")  # in a batch of a model's replies, `id` is the service's own

_RECORDS, _RECORD = msgspec.json.Decoder(list[dict[str, Any]]), msgspec.json.Decoder(dict[str, Any])


class Row(NamedTuple):
    reply: Any
    label: Any = None  # to be shown in place of the puzzle's id
    others: Mapping[str, Any] = {}  # its other cells, such as the name of a model, if it is one of several


def rows_by_puzzle(
    texts: list[str], ids: Sequence[Any], column: str | None, remark: Callable[[str], None]
) -> list[list[Row]] | None:
    """Each puzzle's answers, which may be several or none. None if it is the order that pairs them."""
    wanted, names = list(map(_as_id, ids)), [column] if column else SOLUTION_NAMES
    records = _records(texts, names) if len(ids) == 1 or any(wanted) else []
    keys = [_key_among(record, names) for record in records]
    known = set(wanted) - {""}
    found = _ids_of(records, known)
    if not records or found == wanted or (column and not any(keys)):
        return None
    replies = [
        record.pop(key) if key else None if column else record for record, key in zip(records, keys, strict=True)
    ]
    if known.issuperset(found) and len(known) == len(wanted):
        rows = defaultdict[str, list[Row]](list)
        are_several = len(set(found)) < len(found)
        for id_, reply, record in zip(found, replies, records, strict=True):
            rows[id_].append(Row(reply, others=_others(record, reply) if are_several else {}))
        return [rows[id_] for id_ in wanted]
    if known.intersection(found):
        stray = next((id_ for id_ in found if id_ not in known), None)
        fault = "the puzzles' ids do not all differ" if stray is None else f"no puzzle has the id {quoted(stray)}"
        if len(found) != len(wanted):
            raise InvalidInput(f"the answers cannot be matched by their ids, since {fault}")
        remark(f"the answers are taken in order, and not by their ids, since {fault}")
    elif len(ids) == 1 < len(records) and all(keys):
        labels = (id_ or next(iter(record.values()), None) for id_, record in zip(found, records, strict=True))
        return [list(map(Row, replies, labels))]
    return None


def _ids_of(records: list[dict[str, Any]], known: set[str]) -> list[str]:
    """Under the name that has most of the puzzles' ids."""
    columns = [[_as_id(record.get(_key_among(record, [name]) or name)) for record in records] for name in ID_NAMES]
    best = max(columns, key=lambda ids: sum(id_ in known for id_ in ids))
    return best if known.intersection(best) else columns[-1]


def _others(record: dict[str, Any], reply: Any) -> dict[str, Any]:
    names = (name for name in record if name.strip() and name.lower() not in (*ID_NAMES, "kind", *puzzle_keys()))
    return {} if reply is record else {name: record[name] for name in names}


def _key_among(record: dict[str, Any], names: Sequence[str]) -> str | None:
    return next(filter(None, (named_column(list(record), name) for name in names)), None)


def _as_id(value: Any) -> str:
    """A table has as text what JSON has as a number, and pandas writes 7.0 for 7 in a column with a gap."""
    return "" if value is None else re.sub(r"^(\d+)\.0$", r"\1", str(value).strip())


def _records(texts: list[str], names: Sequence[str]) -> list[dict[str, Any]]:
    for header, _, rows in tables_in(texts, names):
        cells = (row + [""] * len(header) for row in rows if "".join(row).strip() and row != ["```"])
        return [dict(zip(header, row, strict=False)) for row in cells]
    with suppress(msgspec.DecodeError, RecursionError):
        text = "\n".join(texts)
        return _RECORDS.decode(text) if text.lstrip().startswith("[") else _RECORD.decode_lines(text)
    return []
