"""SudokuPad's puzzles. Only their givens, regions and cages have a meaning; the rest is a drawing."""

import json
import re
from collections.abc import Iterator
from typing import Any

from gridwright.core.errors import InvalidInput
from gridwright.core.values import sized
from gridwright.core.words import quoted, row_and_column
from gridwright.families.family import Record
from gridwright.families.text.squares import (
    Place,
)
from gridwright.formats.read.links.draft import Draft
from gridwright.formats.read.links.drawings import interpreted
from gridwright.formats.read.links.fingerprint import fingerprint
from gridwright.formats.read.links.marks import Mark, Outline, Spot, Stroke, colour_name, place_of, point
from gridwright.formats.read.options import Options

OUR_RECORD = "gridwright"  # in the metadata of a link that we wrote
USUAL_CELL = 64  # pixels

_RULE_FLAGS = {"antiknight": "anti_knight", "antiking": "anti_king"}
_KNOWN_KEYS = (
    "id cellSize cells regions cages lines arrows underlays overlays metadata global "
    "solution settings videos foglight triggereffect"
)
_NO_RULES = ("foglight", "fow")  # as a cage's value


def is_puzzle(value: Record) -> bool:
    rows = value.get("cells")
    return isinstance(rows, list) and any(isinstance(row, list) and dict in map(type, row) for row in rows)


def read(value: Record, options: Options) -> Record:
    stated = {name: each for name, each in (value.get("metadata") or {}).items() if each}
    metadata = metadata_in(value.get("cages") or []) | stated
    if OUR_RECORD in metadata:
        return _our_own(metadata, value)
    rows = value["cells"]
    if any(len(row) != len(rows) for row in rows):
        raise InvalidInput("this link's grid is not square, so it is no Sudoku")
    draft = Draft(len(rows))
    draft.set_words(metadata.get("title"), metadata.get("author"), metadata.get("rules"))
    draft.set_solution(metadata.get("solution") or value.get("solution") or "")
    draft.regions = [_places(region) for region in sized(value.get("regions") or [], "regions", draft.size**2)]
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if (given := (cell or {}).get("value")) not in (None, ""):
                draft.set_given((row, column), given)
            if (cell or {}).keys() & {"pencilMarks", "centremarks"}:
                draft.unread.append(f"the pencil marks in {row_and_column((row, column))}")
    for flag, type in _RULE_FLAGS.items():
        if metadata.get(flag) in (True, "true") or flag in value.get("global", ()):
            draft.add(type)
    draft.unread += ["rows and columns that may repeat"] * (metadata.get("norowcol") in (True, "true"))
    draft.unread += ["the background picture"] * bool(metadata.get("bgimage"))
    draft.unread += [f"the rule {quoted(name)}" for name in value.get("global", ()) if name not in _RULE_FLAGS]
    draft.unread += [f"the key {quoted(key)}" for key in value if value[key] and key not in _KNOWN_KEYS.split()]
    return interpreted(draft, [*_cages(value, draft), *_drawing(value)], options)


def metadata_in(cages: list[Record]) -> Record:
    """Older links keep it in cages that have no cells, as `name: text`."""
    texts = [str(cage.get("value")) for cage in cages if not cage.get("cells")]
    pairs = [(match[1], match[2]) for text in texts if (match := re.fullmatch(r"(\w+):\s*(.*)", text, re.DOTALL))]
    return dict(pairs) | {"rules": "\n".join(text for name, text in pairs if name == "rules")}


def _our_own(metadata: Record, value: Record) -> Record:
    record, drawn = json.loads(metadata[OUR_RECORD])
    if drawn != fingerprint(value):
        raise InvalidInput("this link was written by Gridwright, but its drawing has been changed since")
    return dict(record)


def _places(cells: list[Any]) -> list[Place]:
    return [place_of(point(cell)) for cell in cells]


def _cages(value: Record, draft: Draft) -> Iterator[Mark]:
    """A hidden cage only tells SudokuPad's checker that its cells differ."""
    for cage in value.get("cages") or []:
        places, text = _places(cage.get("cells") or []), str(cage.get("value", "")).strip()
        if not places or text.lower() in _NO_RULES:
            continue
        if not cage.get("hidden"):
            yield Outline(places, "" if text in ("None", "?") else text)
        elif cage.get("unique") and not _is_a_group(places, draft):
            draft.add("all_different", places)


def _is_a_group(places: list[Place], draft: Draft) -> bool:
    rows, columns = map(set, zip(*places, strict=True))
    is_diagonal = all(row == column for row, column in places) or set(map(sum, places)) == {draft.size - 1}
    return 1 in (len(rows), len(columns)) or sorted(places) in map(sorted, draft.regions) or is_diagonal


def _drawing(value: Record) -> Iterator[Mark]:
    for key in ("lines", "arrows"):
        for line in value.get(key) or []:
            points, code = list(map(point, line.get("wayPoints") or [])), str(line.get("color")).lower()
            width = float(line.get("thickness", 1)) / USUAL_CELL
            if points or line.get("d"):  # the latter is a curve, which we cannot follow
                yield Stroke(points, colour_name(code), width, key == "arrows", code)
    for spot in [*(value.get("underlays") or []), *(value.get("overlays") or [])]:
        yield Spot(
            point(spot["center"]),
            float(spot.get("height") or 0),
            float(spot.get("width") or 0),
            bool(spot.get("rounded")),
            colour_name(spot.get("backgroundColor")),
            colour_name(spot.get("borderColor")),
            str(spot.get("text", "")).strip(),
            float(spot.get("angle") or 0),
        )
