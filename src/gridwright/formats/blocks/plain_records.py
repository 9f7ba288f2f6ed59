"""JSON Lines in bulk: a run of records with the same keys, which are classic Sudoku or small Survo tables.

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

from gridwright.families.family import GAME_KEYS
from gridwright.formats.blocks.block import CLASSIC_SHAPE, Block, Column
from gridwright.formats.blocks.stencils import numbers_in
from gridwright.formats.read.json_text import MAX_DEPTH
from gridwright.formats.records import FAMILIES
from gridwright.formats.write.lines import json_stencil
from gridwright.search.join.tables import fits
from gridwright.sudoku.symbols import classic_grids
from gridwright.survo.puzzle import Survo

Texts = dict[str, list[Raw]]  # for each key, its value in each record, as it was written
Arrays = dict[str, NDArray[Any]]  # each ends before the first record that is not plain

_PUZZLE_KEYS = {*GAME_KEYS, *(key for family in FAMILIES.values() for key in family.own_keys)}
_UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)  # NaN and lone surrogates are among them
_ALL_BUT_OPENINGS = bytes(set(range(256)) - set(b"[{\n"))

_decode_keys = msgspec.json.Decoder(dict[str, Raw]).decode
_decode = msgspec.json.Decoder()


def read_block(lines: list[bytes], first_line: int) -> Block | None:
    """The block of the first lines, one record each."""
    texts = _first_run(lines)
    try:
        arrays = _puzzles(texts)
        count = min(map(len, arrays.values()), default=0)
        if not count:
            return None
        givens = arrays["givens"][:count].astype(np.uint8)
        extra = {
            key: arrays[key][:count] if key in arrays else _carried(column[:count], givens.shape[1:])
            for key, column in texts.items()
            if key != "givens"
        }
    except _UNREADABLE:
        return None
    block = Block(givens, np.arange(first_line, first_line + count), extra)
    stated = extra.get("kind", block.kind)
    return block if isinstance(stated, str) and stated == block.kind else None


def _first_run(lines: list[bytes]) -> Texts:
    records: list[dict[str, Raw]] = []
    with suppress(*_UNREADABLE):
        records += next(groupby(map(_decode_keys, lines), tuple))[1]  # what came before an error stays
    return {key: list(map(itemgetter(key), records)) for key in records[0]} if records else {}


def _puzzles(texts: Texts) -> Arrays:
    keys = texts.keys() & _PUZZLE_KEYS
    if keys == {"givens"}:
        return {"givens": _sudoku_givens(texts["givens"])}
    return _survo_tables(texts) if keys - {"givens"} == set(Survo.own_keys) else {}


def _sudoku_givens(texts: list[Raw]) -> NDArray[Any]:
    if isinstance(_decode.decode(texts[0]), str):
        return classic_grids(_decode.decode_lines(b"\n".join(texts)))
    return _up_to(CLASSIC_SHAPE[0], _arrays(texts, CLASSIC_SHAPE))


def _survo_tables(texts: Texts) -> Arrays:
    height, width = (bytes(texts[key][0]).count(b",") + 1 for key in Survo.own_keys)
    if not fits(height, width):
        return {}
    row_sums, column_sums = _arrays(texts["row_sums"], (height,)), _arrays(texts["column_sums"], (width,))
    if "givens" in texts:
        givens = _up_to(height * width, _arrays(texts["givens"], (height, width)))
    else:
        givens = np.zeros((len(row_sums), height, width), np.uint8)
    return {"row_sums": row_sums, "column_sums": column_sums, "givens": givens}


def _arrays(texts: list[Raw], shape: tuple[int, ...]) -> NDArray[Any]:
    return numbers_in(texts, json_stencil(shape)).reshape(-1, *shape)


def _up_to(largest: int, grids: NDArray[Any]) -> NDArray[Any]:
    """The grids before the first with a larger number."""
    too_large = grids > largest
    return grids[: too_large.argmax() // math.prod(grids.shape[1:])] if too_large.any() else grids


def _carried(texts: list[Raw], shape: tuple[int, ...]) -> Column:
    """The values of a key that is not part of the puzzle. Those of a `solution` make an array."""
    if bytes(texts[0]).startswith(b"[[") and len(grids := _arrays(texts, shape)) == len(texts):
        return grids
    lines = b"\n".join(texts)
    if b"[" * (MAX_DEPTH - 1) in lines.translate(None, _ALL_BUT_OPENINGS).replace(b"{", b"["):
        raise RecursionError  # perhaps; the general reader will tell
    values: list[Any] = _decode.decode_lines(lines)
    return values[0] if isinstance(values[0], str) and values.count(values[0]) == len(values) else values
