"""JSON Lines in bulk: a run of records with the same keys, of a kind that has a `BlockForm`.

Whatever is unusual ends the run. It is left to the general reader, which alone words errors.
"""

import math
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

import msgspec
import numpy as np
from msgspec import Raw
from numpy.typing import NDArray

from gridwright.bulk.registry import kind_named
from gridwright.families.text.form import BlockForm
from gridwright.families.text.symbols import classic_grids
from gridwright.formats.blocks.block import LARGEST_CELL, PACKED_SHAPE, Block, Column
from gridwright.formats.blocks.stencils import numbers_in
from gridwright.formats.keys import is_doubtful, puzzle_keys
from gridwright.formats.write.lines import json_stencil

Texts = dict[str, list[Raw]]  # for each key, its value in each record, as it was written
Arrays = dict[str, NDArray[Any]]  # each ends before the first record that is not plain

DEEPEST = 30  # lists within lists; the general reader has the limit
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)  # NaN and lone surrogates are among them
_ALL_BUT_OPENINGS = bytes(set(range(256)) - set(b"[{\n"))

_decode_keys = msgspec.json.Decoder(dict[str, Raw]).decode
_decode = msgspec.json.Decoder()


def read_block(lines: list[bytes], first_line: int, forms: dict[str, BlockForm]) -> Block | None:
    """The block of the first lines, one record each."""
    texts = _first_run(lines)
    keys = texts.keys() & puzzle_keys()
    kind = next((kind for kind, form in forms.items() if keys and keys - {"givens"} == set(form.sum_keys)), None)
    if not kind or any(
        is_doubtful(key, kind_named(kind).puzzle_class.own_keys) for key in texts.keys() - keys - {"kind"}
    ):
        return None
    try:
        arrays = _with_sums(texts, forms[kind]) if forms[kind].sum_keys else {"givens": _packed(texts["givens"])}
        count = min(map(len, arrays.values()))
        if not count:
            return None
        givens = arrays["givens"][:count].clip(max=LARGEST_CELL).astype(np.uint8)
        extra = {
            key: arrays[key][:count] if key in arrays else _carried(column[:count], givens.shape[1:])
            for key, column in texts.items()
            if key != "givens"
        }
    except _UNREADABLE:
        return None
    stated = extra.get("kind", kind)
    if not isinstance(stated, str) or stated != kind or ("givens" not in texts and _may_hold_givens(extra)):
        return None
    return Block(kind, givens, np.arange(first_line, first_line + count), extra).while_plain()


def _may_hold_givens(extra: dict[str, Column]) -> bool:
    """Whether a grid with blanks could stand under another key."""
    grids = (column for key, column in extra.items() if key != "solution" and not isinstance(column, str))
    return any(
        column.ndim > 2 and not column.all() if isinstance(column, np.ndarray) else " / " in str(column[0])
        for column in grids
    )


def _first_run(lines: list[bytes]) -> Texts:
    records: list[dict[str, Raw]] = []
    with suppress(*_UNREADABLE):
        records += next(groupby(map(_decode_keys, lines), tuple))[1]  # what came before an error stays
    return {key: list(map(itemgetter(key), records)) for key in records[0]} if records else {}


def _packed(texts: list[Raw]) -> NDArray[Any]:
    if isinstance(_decode.decode(texts[0]), str):
        return classic_grids(_decode.decode_lines(b"\n".join(texts)))
    return _arrays(texts, PACKED_SHAPE)


def _with_sums(texts: Texts, form: BlockForm) -> Arrays:
    shape = tuple(bytes(texts[key][0]).count(b",") + 1 for key in form.sum_keys)
    if math.prod(shape) > LARGEST_CELL:
        return {"givens": np.empty(0)}
    sums = {key: _arrays(texts[key], (length,)) for key, length in zip(form.sum_keys, shape, strict=True)}
    blank = np.zeros((len(texts[form.sum_keys[0]]), *shape), np.uint8)
    return sums | {"givens": _arrays(texts["givens"], shape) if "givens" in texts else blank}


def _arrays(texts: list[Raw], shape: tuple[int, ...]) -> NDArray[Any]:
    return numbers_in(texts, json_stencil(shape)).reshape(-1, *shape)


def _carried(texts: list[Raw], shape: tuple[int, ...]) -> Column:
    """The values of a key that is not part of the puzzle. Those of a `solution` make an array."""
    if bytes(texts[0]).startswith(b"[[") and len(grids := _arrays(texts, shape)) == len(texts):
        return grids
    lines = b"\n".join(texts)
    if b"[" * DEEPEST in lines.translate(None, _ALL_BUT_OPENINGS).replace(b"{", b"["):
        raise RecursionError  # perhaps; the general reader will tell
    values: list[Any] = _decode.decode_lines(lines)
    return values[0] if isinstance(values[0], str) and values.count(values[0]) == len(values) else values
