"""The JSON of f-puzzles, with the keys that its common user scripts add."""

import re
from collections.abc import Iterator
from typing import Any

from gridwright.core.words import quoted, row_and_column
from gridwright.families.family import Record
from gridwright.families.text.squares import (
    Place,
    constraint,
    names,
    outside_clue,
    region_of,
)
from gridwright.formats.read.links.draft import Draft, regions_by_label
from gridwright.formats.read.links.drawings import interpreted
from gridwright.formats.read.links.marks import Mark, Outline, Spot, Stroke, colour_name, point
from gridwright.formats.read.links.sudokupad import metadata_in
from gridwright.formats.read.options import Options

# Each key, and the constraint that it stands for. The writer reads these tables backwards.
FLAGS: dict[str, Record] = {
    "diagonal+": constraint("diagonal", direction="up"),
    "diagonal-": constraint("diagonal", direction="down"),
    "antiknight": constraint("anti_knight"),
    "antiking": constraint("anti_king"),
    "disjointgroups": constraint("disjoint_groups"),
}
PATHS = {
    "thermometer": "thermo",
    "palindrome": "palindrome",
    "betweenline": "between",
    "renban": "renban",
    "whispers": "whisper",
    "regionsumline": "region_sum",
    "entropicline": "entropic",
    "modularline": "modular",
    "nabner": "nabner",
    "doublearrow": "double_arrow",
    "zipperline": "zipper",
    "slowthermometer": "slow_thermo",
    "lockout": "lockout",
}
SINGLE_CELLS = ("odd", "even", "minimum", "maximum")
SETS = {"extraregion": "all_different", "rowindexer": "row_index", "columnindexer": "column_index"}
OUTSIDE = {"sandwichsum": "sandwich", "xsum": "x_sum", "skyscraper": "skyscraper"}
DOTS = {"difference": 1, "ratio": 2}  # with their usual values
SIGNS = {"X": 10, "V": 5}
DIRECTIONS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}

_COSMETIC = ("line", "circle", "rectangle", "text", "cage")
_READ_APART = ("size", "title", "author", "ruleset", "grid", "solution", "negative", "nonconsecutive")
_NO_RULES = (
    "disabledlogic truecandidatesoptions successMessage metadata foglight fogofwar triggereffect highlightConflicts"
)


def usual_difference(type: str, size: int) -> int:
    return (size + 1) // 2 if type == "whisper" else size // 2


def is_puzzle(value: Record) -> bool:
    rows = value.get("grid")
    return isinstance(rows, list) and any(isinstance(row, list) and dict in map(type, row) for row in rows)


def read(value: Record, options: Options) -> Record:
    draft, metadata = Draft(value.get("size", len(value["grid"]))), metadata_in(_without_cells(value.get("cage") or []))
    rules = "\n".join(filter(None, (value.get("ruleset"), metadata.get("rules"))))
    draft.set_words(value.get("title") or metadata.get("title"), value.get("author") or metadata.get("author"), rules)
    filled_in = [cell.get("value") for row in value["grid"] for cell in row]  # setters often leave their solution there
    draft.set_solution(value.get("solution") or metadata.get("solution") or (filled_in if rules else ""))
    _read_grid(value["grid"], draft)
    for key, items in value.items():
        if items and key not in (*_COSMETIC, *_READ_APART, *_NO_RULES.split()):
            draft.extend(_constraints(key, items, draft))
    _read_bans(value, draft)
    marks = [mark for key in _COSMETIC for item in value.get(key) or [] for mark in _marks(key, item)]
    return interpreted(draft, marks, options)


def _without_cells(cages: list[Record]) -> list[Record]:
    return [{"value": cage.get("value")} for cage in cages]


def _place(name: str) -> Place:
    row, column = re.split("[cC]", name[1:])
    return int(row) - 1, int(column) - 1


def _places(cells: list[str]) -> list[Place]:
    return list(map(_place, cells))


def _read_grid(rows: list[list[Record]], draft: Draft) -> None:
    """A value that is not given is a player's, or the solution."""
    cells = {(row, column): cell for row, cells in enumerate(rows) for column, cell in enumerate(cells)}
    if {len(rows), *map(len, rows)} != {draft.size}:
        raise ValueError("the grid is not of the stated size")
    usual = region_of(draft.regions)
    draft.regions = regions_by_label([cell.get("region", usual[place]) for place, cell in cells.items()], draft.size)
    for place, cell in cells.items():
        if cell.get("given"):
            draft.set_given(place, cell.get("value"))
        if marks := cell.get("givenPencilMarks"):
            draft.add("candidates", [place], values=marks)


def _constraints(key: str, items: Any, draft: Draft) -> Iterator[Record]:
    if key in FLAGS:
        yield FLAGS[key]
    elif key in SINGLE_CELLS:
        yield constraint(key, [_place(item["cell"]) for item in items])
    elif key in (*PATHS, *SETS, *OUTSIDE, *DOTS, "xv", "killercage", "littlekillersum", "arrow", "quadruple", "clone"):
        for item in items:
            try:
                yield from _of_item(key, item, draft)
            except ValueError:
                draft.unread.append(f"the {key} with the value {quoted(item.get('value'))}")
    else:
        draft.unread.append(f"the key {quoted(key)}")


def _of_item(key: str, item: Record, draft: Draft) -> Iterator[Record]:
    """Raises `ValueError` for a value that is no number. A clue with none says nothing."""
    places = _places(item.get("cells") or [])
    lines = [_places(line) for line in item.get("lines") or [] if len(line) > 1]
    text = "" if item.get("value") is None else str(item["value"]).strip()
    if key in PATHS:
        has_difference = PATHS[key] in ("whisper", "lockout")
        fields = {"difference": int(text or usual_difference(PATHS[key], draft.size))} if has_difference else {}
        yield from (constraint(PATHS[key], line, **fields) for line in lines)
    elif key in SETS:
        yield constraint(SETS[key], places)
    elif key in OUTSIDE and text:
        yield outside_clue(OUTSIDE[key], draft.seen_from(_place(item["cell"])), int(text))
    elif key in DOTS:
        yield constraint(key, places, value=int(text or DOTS[key]))
    elif key == "xv":
        yield constraint(key, places, sum=SIGNS.get(text.upper()) or int(text))
    elif key == "killercage":
        yield constraint("cage", places, sum=int(text) if text else None)
    elif key == "littlekillersum" and text:
        places = places or draft.ray(_place(item["cell"]), DIRECTIONS[item["direction"]])
        yield constraint("little_killer", places, sum=int(text))
    elif key == "arrow":
        draft.unread += [f"the arrow's circle at {row_and_column(places[0])}, which has no shaft"] * (not lines)
        yield from (constraint(key, line[1:], bulb=names(sorted(places))) for line in lines)
    elif key == "quadruple" and item.get("values"):
        yield constraint(key, places, values=list(map(int, item["values"])))
    elif key == "clone":
        yield constraint(key, groups=[names(places), names(_places(item["cloneCells"]))])


def _read_bans(value: Record, draft: Draft) -> None:
    banned = value.get("negative") or []
    ratios = sorted({each["value"] for each in draft.constraints if each["type"] == "ratio"}) or [DOTS["ratio"]]
    bans = [draft.ban("difference", 1, list(DOTS))] * bool(value.get("nonconsecutive"))
    bans += [draft.ban("ratio", ratio, list(DOTS)) for ratio in ratios if "ratio" in banned and ratio <= draft.size]
    bans += [draft.ban("sum", total, ["xv"]) for total in sorted(SIGNS.values()) if "xv" in banned]
    draft.constraints += bans
    draft.unread += [
        f"the negative constraint {quoted(name)}" for name in banned if name not in ("ratio", "xv", "foglight")
    ]


def _marks(key: str, item: Record) -> Iterator[Mark]:
    """Scripts draw their constraints with these keys too, and say so."""
    if any(item[name] and (name == "fromConstraint" or re.fullmatch(r"is\w+Constraint", name)) for name in item):
        return
    places, text = _places(item.get("cells") or []), str(item.get("value") or "").strip()
    for line in item.get("lines") or []:
        middles, code = [point((row + 0.5, column + 0.5)) for row, column in _places(line)], str(item.get("outlineC"))
        yield Stroke(middles, colour_name(code), float(item.get("width", 0.1)) / 2, shade=code)
    if key == "cage" and places and not re.match(r"\w+:|(?i:foglight|fow)$", text):
        yield Outline(places, text)
    elif key != "cage" and places:
        down, across = (sum(side) / len(places) + 0.5 for side in zip(*places, strict=True))
        height, width, angle = (float(item.get(name) or 0) for name in ("height", "width", "angle"))
        colours = colour_name(item.get("baseC")), colour_name(item.get("outlineC"))
        yield Spot(point((down, across)), height, width, key == "circle", *colours, text, angle)
