"""The game IDs of Solo, Keen, Unequal and Towers, from Simon Tatham's Portable Puzzle Collection."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from urllib.parse import unquote

from gridwright.core.errors import InvalidInput
from gridwright.core.frame import SIDES
from gridwright.core.words import counted
from gridwright.families.family import Record
from gridwright.families.text.shapes import in_rows
from gridwright.families.text.squares import Edge, Place, boxes, cages, constraint, edges, views
from gridwright.formats.read.links.draft import Draft
from gridwright.formats.read.options import Options
from gridwright.formats.read.rows import apart_from_comment

LONGEST_RUN = 25  # of open edges in Keen; no wall follows one so long

_ID = re.compile(r"([3-9]|[12][0-9])(a?)(?:d[a-z])?m?:(\S+)")
_SOLO = re.compile(r"([1-9][0-9]?)(?:x([1-9])|j)?([xk]*)(?:[rm][1248]?d?|a|d[tbiaeu])*:([0-9a-z_,]+)")
_ADDRESS = r"/(?:keen|unequal|towers|solo)\.html#"
_IN_ADDRESS, _SEED = re.compile(rf"{_ADDRESS}(\w+:[\w,/]+)"), re.compile(rf"{_ADDRESS}\w+#")
_TORN = re.compile(r"((?:/[0-9]{0,2}){11})[\t;](?=\w)")  # a sheet cuts Towers at the comma before its givens
_AMONG_WORDS = re.compile(r"(?<![\w:.#/])[0-9]\w{0,9}:(?=[\w,/]{8})[0-9,]*+[a-zURDL_/][\w,/]*+")
_OPS = {"a": "+", "s": "-", "m": "*", "d": "/"}
_STEPS = dict(zip("URDL", SIDES, strict=True))


def read_text(text: str, options: Options) -> list[Record] | None:
    """An ID stands alone, among words, or at the end of its game's address."""
    if ":" not in text and "%3" not in text:
        return None
    text = unquote(apart_from_comment(text)[0].strip().rstrip(",;"))
    if _SEED.search(text):
        raise InvalidInput("this link has only a random seed; copy the game's link by game ID instead")
    with suppress(InvalidInput):
        if _TORN.search(text) and (records := _records_in(_TORN.sub(r"\1,", text), options)):
            return records
    return _records_in(text, options)


def _records_in(text: str, options: Options) -> list[Record] | None:
    if record := _read(text, options):
        return [record]
    ids = dict.fromkeys(_IN_ADDRESS.findall(text) or _AMONG_WORDS.findall(text))
    return [record for each in ids if (record := _read(each, options))] or None


def _read(game_id: str, options: Options) -> Record | None:
    if (match := _SOLO.fullmatch(game_id)) and (match[2] or "j" in game_id.partition(":")[0]):
        return _solo(int(match[1]), int(match[2] or 0), match[3], match[4].split(",")).finished(options)
    if match := _ID.fullmatch(game_id):
        for pattern, read in _GAMES:
            if pattern.fullmatch(match[3]):
                return read(int(match[1]), match[3], bool(match[2]))
    return None


def _require(count: int, needed: int, noun: str) -> None:
    if count != needed:
        raise InvalidInput(f"this game ID has {counted(count, noun)}, but its size needs {needed}")


def _letter(code: str) -> int:
    return 0 if code == "_" else ord(code) - ord("a") + 1


def _numbers(runs: str, size: int) -> list[int]:
    """A grid, with a letter for each run of blanks."""
    parts = re.findall("[0-9]{1,9}|[a-z]", runs)
    numbers = [number for part in parts for number in ([int(part)] if part.isdigit() else [0] * _letter(part))]
    _require(len(numbers), size * size, "cell")
    return numbers


def _rooms(layout: str, size: int, longest_run: int = LONGEST_RUN) -> list[list[Place]]:
    """Each letter is a run of open edges and then a wall: in the order of `edges`."""
    is_open = []
    for code, times in re.findall(r"([_a-z])([0-9]{0,3})", layout[: 4 * size * size]):
        is_open += ([True] * _letter(code) + [False] * (_letter(code) != longest_run)) * int(times or 1)
    _require(len(is_open) - 1, len(edges(size)), "edge")
    return cages(size, [edge for edge, is_gap in zip(edges(size), is_open, strict=False) if is_gap])


def _solo(height: int, width: int, flags: str, parts: list[str]) -> Draft:
    """The givens; a jigsaw's regions, if it has no width; and a killer's cages and their sums."""
    draft = Draft(size := height * (width or 1))
    _require(len(parts), 1 + (not width) + 2 * ("k" in flags), "part")
    for cell, number in enumerate(_numbers(parts[0], size)):
        if number:
            draft.set_given(divmod(cell, size), number)
    draft.regions = boxes(height, width) if width else _rooms(parts[1], size, LONGEST_RUN + 1)
    if "x" in flags:
        draft.add_diagonals()
    sums = _numbers(parts[-1], size) if "k" in flags else []
    for places in _rooms(parts[-2], size, LONGEST_RUN + 1) if sums else ():
        draft.add("cage", places, sum=sum(sums[row * size + column] for row, column in places) or None)
    return draft


def _keen(size: int, description: str, _: bool) -> Record:
    layout, clues = description.split(",")
    rooms = _rooms(layout, size)
    results = re.findall("([asmd])([0-9]+)", clues)
    _require(len(results), len(rooms), "clue")
    constraints = [
        constraint("arithmetic", cells, op=_OPS[op], value=int(value))
        for cells, (op, value) in zip(rooms, results, strict=True)
    ]
    return {"kind": "calcudoku", "givens": [[0] * size] * size, "constraints": constraints}


def _unequal(size: int, description: str, is_adjacent: bool) -> Record:
    """Each cell is its number, and the directions of the neighbours that it exceeds or, in `a` games, adjoins."""
    cells = re.findall("([0-9]+)([URDL]*)", description)
    _require(len(cells), size * size, "cell")
    givens, pairs = in_rows([int(number) for number, _ in cells]), list(_marked_pairs(size, cells))
    if not is_adjacent:
        signs = [constraint("greater_than", pair) for pair in pairs]
        return {"kind": "futoshiki", "givens": givens, "constraints": signs}
    dots = [constraint("difference", pair, value=1) for pair in pairs if pair[0] < pair[1]]
    ban = {"type": "negative", "relation": "difference", "value": 1, "except": [dot["cells"] for dot in dots]}
    return {"kind": "latin", "givens": givens, "constraints": [*dots, ban]}


def _marked_pairs(size: int, cells: list[tuple[str, str]]) -> Iterator[Edge]:
    for cell, (_, directions) in enumerate(cells):
        row, column = divmod(cell, size)
        for down, right in map(_STEPS.__getitem__, directions):
            yield (row, column), (row + down, column + right)


def _towers(size: int, description: str, _: bool) -> Record:
    """The clues above, below, left and right; then the givens, with a letter for each run of blanks."""
    clues, _comma, grid = description.partition(",")
    _require(len(counts := clues.split("/")), 4 * size, "clue")
    givens = _numbers(grid, size) if grid else [0] * size**2
    constraints = [
        constraint("skyscraper", cells, count=int(count))
        for cells, count in zip(views(size), counts, strict=True)
        if count
    ]
    return {"kind": "skyscrapers", "givens": in_rows(givens), "constraints": constraints}


_GAMES: tuple[tuple[re.Pattern[str], Callable[[int, str, bool], Record]], ...] = (
    (re.compile(r"(?:[_a-z][0-9]{0,3}){1,1800},(?:[asmd][0-9]{1,18})+"), _keen),
    (re.compile(r"(?:[0-9]{1,2}[URDL]{0,4},){8,}(?:[0-9]{1,2}[URDL]{0,4})?"), _unequal),
    (re.compile(r"(?:[0-9]{0,2}/){11,}[0-9]{0,2}(?:,(?:[a-z_]|[0-9]{1,2}(?![0-9]))+)?"), _towers),
)
