"""The game IDs of Keen, Unequal and Towers, from Simon Tatham's Portable Puzzle Collection."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import unquote

from gridwright.core.errors import InvalidInput
from gridwright.core.frame import SIDES
from gridwright.core.words import counted
from gridwright.families.family import Record
from gridwright.families.text.shapes import in_rows
from gridwright.families.text.squares import Edge, cages, edges, record_of, views
from gridwright.formats.read.options import Options
from gridwright.formats.read.rows import apart_from_comment

LONGEST_RUN = 25  # of open edges in Keen; no wall follows one so long

_ID = re.compile(r"(?:\S+/(?:keen|unequal|towers)\.html#)?([3-9]|[12][0-9])(a?)(?:d[a-z])?m?:(\S+)")
_OPS = {"a": "+", "s": "-", "m": "*", "d": "/"}
_STEPS = dict(zip("URDL", SIDES, strict=True))


def read_text(text: str, options: Options) -> list[Record] | None:
    """An ID stands alone, or ends the address of its game's page."""
    if ":" not in text and "%3" not in text:
        return None
    text = unquote(text.strip())
    if match := _ID.fullmatch(text) or _ID.fullmatch(apart_from_comment(text)[0].strip()):
        for pattern, read in _GAMES:
            if pattern.fullmatch(match[3]):
                return [read(int(match[1]), match[3], bool(match[2]))]
    return None


def _require(count: int, needed: int, noun: str) -> None:
    if count != needed:
        raise InvalidInput(f"this game ID has {counted(count, noun)}, but its size needs {needed}")


def _letter(code: str) -> int:
    return 0 if code == "_" else ord(code) - ord("a") + 1


def _keen(size: int, description: str, _: bool) -> Record:
    """Each letter is a run of open edges and then a wall: in the order of `edges`."""
    layout, clues = description.split(",")
    is_open = []
    for code, times in re.findall(r"([_a-z])([0-9]*)", layout):
        is_open += ([True] * _letter(code) + [False] * (_letter(code) != LONGEST_RUN)) * int(times or 1)
    _require(len(is_open) - 1, len(edges(size)), "edge")
    rooms = cages(size, [edge for edge, is_gap in zip(edges(size), is_open, strict=False) if is_gap])
    results = re.findall("([asmd])([0-9]+)", clues)
    _require(len(results), len(rooms), "clue")
    constraints = [
        record_of("arithmetic", cells, op=_OPS[op], value=int(value))
        for cells, (op, value) in zip(rooms, results, strict=True)
    ]
    return {"kind": "calcudoku", "givens": [[0] * size] * size, "constraints": constraints}


def _unequal(size: int, description: str, is_adjacent: bool) -> Record:
    """Each cell is its number, and the directions of the neighbours that it exceeds or, in `a` games, adjoins."""
    cells = re.findall("([0-9]+)([URDL]*)", description)
    _require(len(cells), size * size, "cell")
    givens, pairs = in_rows([int(number) for number, _ in cells]), list(_marked_pairs(size, cells))
    if not is_adjacent:
        return {
            "kind": "futoshiki",
            "givens": givens,
            "constraints": [record_of("greater_than", pair) for pair in pairs],
        }
    dots = [record_of("difference", pair, value=1) for pair in pairs if pair[0] < pair[1]]
    ban = {"type": "negative", "relation": "difference", "value": 1, "except": [dot["cells"] for dot in dots]}
    return {"kind": "latin", "givens": givens, "constraints": [*dots, ban]}


def _marked_pairs(size: int, cells: list[tuple[str, str]]) -> Iterator[Edge]:
    for cell, (_, directions) in enumerate(cells):
        row, column = divmod(cell, size)
        yield from (
            ((row, column), (row + down, column + right)) for down, right in map(_STEPS.__getitem__, directions)
        )


def _towers(size: int, description: str, _: bool) -> Record:
    """The clues above, below, left and right; then the givens, with a letter for each run of blanks."""
    clues, _comma, grid = description.partition(",")
    _require(len(counts := clues.split("/")), 4 * size, "clue")
    runs = re.findall("[0-9]+|[a-z]", grid)
    givens = [number for run in runs for number in ([int(run)] if run.isdigit() else [0] * _letter(run))]
    _require(len(givens := givens or [0] * size**2), size * size, "cell")
    constraints = [
        record_of("skyscraper", cells, count=int(count))
        for cells, count in zip(views(size), counts, strict=True)
        if count
    ]
    return {"kind": "skyscrapers", "givens": in_rows(givens), "constraints": constraints}


_GAMES: tuple[tuple[re.Pattern[str], Callable[[int, str, bool], Record]], ...] = (
    (re.compile(r"(?:[_a-z][0-9]{0,3}){1,1800},(?:[asmd][0-9]{1,18})+"), _keen),
    (re.compile(r"(?:[0-9]{1,2}[URDL]{0,4},){8,}(?:[0-9]{1,2}[URDL]{0,4})?"), _unequal),
    (re.compile(r"(?:[0-9]{0,2}/){11,}[0-9]{0,2}(?:,(?:[a-z_]|[0-9]{1,2}(?![0-9]))+)?"), _towers),
)
