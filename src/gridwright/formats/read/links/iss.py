"""The text form of Interactive Sudoku Solver: `.Thermo~R1C1~R1C2.~R5C5_7`, with a full stop before each constraint."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import combinations, groupby, product
from string import ascii_lowercase, ascii_uppercase, digits
from urllib.parse import unquote

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.words import quoted
from gridwright.families.family import Record
from gridwright.families.text.squares import Place, constraint, names
from gridwright.formats.read.links.draft import Draft, regions_by_label
from gridwright.formats.read.options import Options
from gridwright.formats.read.rows import apart_from_comment

_TEXT = re.compile(r"(?:\.++(?:[A-Z][A-Za-z]*+)?+(?:~[^.,;]*+)?+)++")
_PIECE = r"\.[A-Z~](?:[^\s~,;]{0,200}~)*+[\w.%-]*+"
_AMONG_WORDS = re.compile(rf"(?<![\w./]){_PIECE}(?: +{_PIECE})*+")
_TELLING = re.compile(r"\.(?:[A-Za-z]*+~|[A-Z][a-z]{3})")
_ADDRESS = re.compile(r"Interactive-Sudoku-Solver/?\?(?:[^\s?]*&)?q=([^&#\s]*)")
_CELL = re.compile(r"R([1-9a-z])C([1-9a-z])")
_BASE64 = ascii_uppercase + ascii_lowercase + digits + "-_"
_OLDER_KEYS = str.maketrans("-_", "_-")

_WHOLE_GRID = {
    "AntiKnight": "anti_knight",
    "AntiKing": "anti_king",
    "AntiTaxicab": "anti_taxicab",
    "DisjointSets": "disjoint_groups",
    "GlobalEntropy": "global_entropy",
    "GlobalMod": "global_mod",
    "DutchFlatmates": "dutch_flatmates",
}
# A name's type, and the field that its first argument is, if it has one before the cells.
_ON_CELLS = {
    "AllDifferent": ("all_different", None),
    "Between": ("between", None),
    "Cage": ("cage", "sum"),
    "CountDistinct": ("count_distinct", None),
    "CountingCircles": ("counting_circles", None),
    "DoubleArrow": ("double_arrow", None),
    "Entropic": ("entropic", None),
    "EqualityCage": ("equality_cage", None),
    "Lockout": ("lockout", "difference"),
    "Lunchbox": ("lunchbox", "sum"),
    "Modular": ("modular", "modulus"),
    "Palindrome": ("palindrome", None),
    "RegionSumLine": ("region_sum", None),
    "RellikCage": ("rellik", "sum"),
    "Renban": ("renban", None),
    "Thermo": ("thermo", None),
    "ValueIndexing": ("value_index", None),
    "Whisper": ("whisper", "difference"),
    "Zipper": ("zipper", None),
}
_ON_NEIGHBOURS: dict[str, Record] = {
    "WhiteDot": {"type": "difference", "value": 1},
    "BlackDot": {"type": "ratio", "value": 2},
    "X": {"type": "xv", "sum": 10},
    "V": {"type": "xv", "sum": 5},
    "GreaterThan": {"type": "greater_than"},
}
_FROM_BOTH_ENDS = {
    "XSum": ("x_sum", "sum"),
    "Skyscraper": ("skyscraper", "count"),
    "HiddenSkyscraper": ("hidden_skyscraper", "value"),
    "NumberedRoom": ("numbered_room", "value"),
}
_PAIR_SCOPES = {"Pair": "adjacent", "Binary": "adjacent", "PairX": "all", "BinaryX": "all"}
_BANS: dict[str, list[tuple[str, int, tuple[str, ...]]]] = {
    "AntiConsecutive": [("difference", 1, ())],
    "StrictKropki": [("difference", 1, ("difference", "ratio")), ("ratio", 2, ("difference", "ratio"))],
    "StrictXV": [("sum", 5, ("xv",)), ("sum", 10, ("xv",))],
}
_READ_APART = ("Shape", "NoBoxes", "Jigsaw", "SearchPriority", *_BANS)


def is_text(text: str) -> bool:
    is_one_field = text.lstrip().startswith(".") and not re.search(r"\S\t+\S", text)
    return is_one_field and bool(_TELLING.search(text) and _TEXT.fullmatch("".join(text.split())))


def read_text(text: str, options: Options) -> list[Record] | None:
    if "q=" in text and (addresses := _ADDRESS.findall(text)):
        texts = [within[0] if len(within := _texts_within(each)) == 1 else each for each in map(unquote, addresses)]
    else:
        texts = [text] if is_text(text) else _texts_within(text)
    return [_read(each, options) for each in texts if is_text(each)] or None


def _texts_within(line: str) -> list[str]:
    """Those among words or other fields. There are none if a part of one would be left out."""
    line = apart_from_comment(line)[0] if "~R" in line else ""
    texts = [text.rstrip(".") for text in _AMONG_WORDS.findall(line) if "~" in text]
    is_whole = "".join(texts).count("~") == line.count("~") and "…" not in line and "..." not in line
    return list(dict.fromkeys(texts)) if is_whole else []


def _read(text: str, options: Options) -> Record:
    items = [item.split("~") for item in "".join(text.split()).split(".") if item]
    draft = _empty_draft(items)
    for name, *arguments in items:
        try:
            draft.extend(() if name in _READ_APART else _constraints(name, arguments, draft))
        except TooLarge:
            raise
        except (ValueError, IndexError, KeyError, ZeroDivisionError):
            raise InvalidInput(f"{quoted('.' + '~'.join([name, *arguments]))} is cut off or not well formed") from None
    draft.extend(draft.ban(*ban) for name in dict.fromkeys(item[0] for item in items) for ban in _BANS.get(name, ()))
    return draft.finished(options)


def _empty_draft(items: list[list[str]]) -> Draft:
    shape = next(("~".join(arguments) for name, *arguments in items if name == "Shape"), "") or "9x9"
    if not (square := re.fullmatch(r"([0-9]{1,3})x\1", shape)):
        raise InvalidInput(f"the shape {quoted(shape)} is not a square on the numbers from 1, so this is no Sudoku")
    draft = Draft(int(square[1]))
    draft.regions *= ["NoBoxes"] not in items
    for layout in (item[-1] for item in items if item[0] == "Jigsaw"):
        if len(layout) != draft.size**2:
            raise InvalidInput(f"the jigsaw's layout has {len(layout)} cells, but the grid has {draft.size**2}")
        draft.regions += [region for region in regions_by_label(layout, draft.size) if len(region) == draft.size]
    return draft


def _places(cells: list[str]) -> list[Place]:
    """A loop goes back to its first cell."""
    found = [_CELL.fullmatch(cells[0] if cell == "LOOP" else cell) for cell in cells]
    if not cells or None in found:
        raise ValueError
    return [(int(match[1], 36) - 1, int(match[2], 36) - 1) for match in found if match]


def _whole_line(name: str, size: int) -> list[Place]:
    index = int(name[1:], 36) - 1
    return [{"R": (index, step), "C": (step, index)}[name[0]] for step in range(size)]


def _runs(arguments: list[str]) -> list[list[Place]]:
    """Lists of cells, parted by anything else."""
    return [_places(list(run)) for are_cells, run in groupby(arguments, lambda each: each.startswith("R")) if are_cells]


def _constraints(name: str, arguments: list[str], draft: Draft) -> Iterator[Record]:
    if name in ("", "Given"):
        yield from _givens(arguments, draft)
    elif name in _WHOLE_GRID:
        yield constraint(_WHOLE_GRID[name])
    elif name in _ON_CELLS:
        type, field = _ON_CELLS[name]
        if name == "Whisper" and arguments[0].startswith("R"):
            arguments = ["5", *arguments]
        fields = {field: int(arguments[0]) or (None if name == "Cage" else 0)} if field else {}
        yield constraint(type, _places(arguments[len(fields) :]), **fields)
    elif name in _ON_NEIGHBOURS:
        for first, second in combinations(dict.fromkeys(_places(arguments)), 2):
            if abs(first[0] - second[0]) + abs(first[1] - second[1]) == 1:
                yield _ON_NEIGHBOURS[name] | {"cells": names((first, second))}
    elif name in _FROM_BOTH_ENDS:
        (type, field), line = _FROM_BOTH_ENDS[name], _whole_line(arguments[0], draft.size)
        for places, clue in zip((line, line[::-1]), arguments[1:], strict=False):
            yield from [constraint(type, places, **{field: int(clue)})] if clue else ()
    elif name in _PAIR_SCOPES:
        allowed = _allowed_pairs(arguments[0].translate(_OLDER_KEYS if "Binary" in name else {}), draft.size)
        for places in _runs(arguments[1:]):
            yield constraint("pair_table", places, allowed=allowed, scope=_PAIR_SCOPES[name])
    else:
        yield from _of_its_own_form(name, arguments, draft)


def _givens(arguments: list[str], draft: Draft) -> Iterator[Record]:
    for cell, *values in (argument.split("_") for argument in arguments):
        (place,) = _places([cell])
        if len(values) == 1 and place not in draft.givens and draft.number_in(values[0]):
            draft.set_given(place, values[0])
        else:
            yield constraint("candidates", [place], values=list(map(int, values)))


def _allowed_pairs(key: str, size: int) -> list[list[int]]:
    """The key has a bit for each pair, six to a character and the lowest first."""
    bits = sum(_BASE64.index(character) << 6 * place for place, character in enumerate(key[: size * size]))
    return [list(pair) for place, pair in enumerate(product(range(1, size + 1), repeat=2)) if bits >> place & 1]


def _of_its_own_form(name: str, arguments: list[str], draft: Draft) -> Iterator[Record]:
    size, first, rest = draft.size, "".join(arguments[:1]), arguments[1:]
    match name:
        case "Diagonal":
            yield constraint("diagonal", direction={"1": "up", "-1": "down"}[first])
        case "Windoku":
            side = round(size**0.5)
            starts = [range(start, start + side) for start in range(1, size - side, side + 1)]
            yield from (constraint("all_different", product(rows, columns)) for rows in starts for columns in starts)
        case "Arrow":
            yield constraint("arrow", _places(rest), bulb=names(_places([first])))
        case "PillArrow":
            yield constraint("arrow", _places(rest[int(first) :]), bulb=names(sorted(_places(rest[: int(first)]))))
        case "Sum":
            total, *weights = map(int, first.replace("_=_", "_").split("_"))
            yield constraint("sum", _places(rest), sum=total, coefficients=weights or None)
        case "SumLine":
            loop = rest[-1] == "LOOP"
            yield constraint("sum_line", _places(rest)[loop:], sum=int(first), loop=loop)
        case "EqualSum":
            yield constraint("equal_sum", segments=list(map(names, _runs(arguments))))
        case "SameValues":
            cells, length = names(_places(rest)), len(rest) // int(first)
            yield constraint(
                "same_values", groups=[cells[start : start + length] for start in range(0, len(cells), length)]
            )
        case "Indexing":
            yield constraint({"R": "row_index", "C": "column_index"}[first], _places(rest))
        case "Quad":
            ((row, column),) = _places([first])
            yield constraint("quadruple", product((row, row + 1), (column, column + 1)), values=list(map(int, rest)))
        case "ContainAtLeast":
            yield constraint("quadruple", _places(rest), values=list(map(int, first.split("_"))))
        case "ContainExact":
            times_of = Counter(map(int, first.split("_")))
            yield constraint("counts", _places(rest), counts=sorted(map(list, times_of.items())))
        case "LookAndSay":
            counts = [[int(value), int(times)] for times, value in zip(first[::2], first[1::2], strict=True)]
            yield constraint("counts", _places(rest), counts=counts)
        case "Sandwich":
            yield constraint("sandwich", _whole_line(rest[0], size), sum=int(first))
        case "LittleKiller":
            ((row, column),) = _places(rest)
            step = (1, 1) if not column else (1, -1) if not row else (-1, -1) if column == size - 1 else (-1, 1)
            yield constraint("little_killer", [(row, column), *draft.ray((row, column), step)], sum=int(first))
        case "Or" | "Replicate" | "Var" | "RegionSize":  # these change what the others mean
            raise InvalidInput(f"the constraint {name} cannot be read, and the others cannot be read without it")
        case _:
            draft.unread.append(f"the constraint {quoted(name)}")
