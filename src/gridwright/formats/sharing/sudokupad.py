"""Any puzzle as SudokuPad's JSON: its cells, regions and cages, and what its constraints draw."""

import json
from collections.abc import Iterator, Mapping
from string import ascii_uppercase, digits

from gridwright.constraints.pen import Pen, Style
from gridwright.constraints.types.cages import Cage
from gridwright.constraints.types.groups import Box
from gridwright.core.drawing import (
    CELL,
    DIGIT_MIDDLE,
    DIGIT_WIDTH,
    INK,
    PENCIL,
    Circle,
    Label,
    Path,
    Point,
    Shape,
    centred,
)
from gridwright.core.errors import TooLarge
from gridwright.core.values import Grid
from gridwright.families.family import Family, Record
from gridwright.formats.read.links.fingerprint import fingerprint
from gridwright.formats.read.links.sudokupad import OUR_RECORD, USUAL_CELL
from gridwright.formats.sharing.words import title_and_author

STYLE = Style(thick=3, cage_inset=4, corner_size=14)
SUM_SIZE = 26
_LETTERS = ascii_uppercase + digits[0]  # for the numbers above 9, since a cell takes one character
_NO_COLOUR, _ANYTHING = "#ffffff00", "?"


def as_sudokupad(puzzle: Family, solution: Grid | None) -> Record:
    rules, symbols, (title, author) = puzzle.rules, _symbols(puzzle), title_and_author(puzzle)
    frame, legend = rules.frame, [f"{symbol} for {number}" for number, symbol in symbols.items() if number > 9]
    metadata: Record = {"title": title, "author": author, "rules": puzzle.instructions}
    metadata["rules"] += f" Write {', '.join(legend)}." * bool(legend)
    metadata |= {} if frame.is_latin else {"norowcol": True}
    if solution is not None:
        metadata["solution"] = "".join(symbols.get(number, _ANYTHING) for number in solution.ravel().tolist()).lower()
    value = {
        "id": "",
        "cellSize": USUAL_CELL,
        "cells": [
            [{"value": _typed(symbols[given])} if given else {} for given in row] for row in puzzle.givens.tolist()
        ],
        "regions": [[list(frame.position(cell)) for cell in box] for box in frame.boxes if frame.has_boxes],
        "cages": list(_cages(puzzle)),
        **_drawing(puzzle),
        "metadata": metadata,
    }
    record = {key: each for key, each in puzzle.record().items() if key in (*puzzle.own_keys, "title", "author")}
    record |= {"kind": puzzle.kind} | (
        {"candidates": puzzle.candidates} if puzzle.marks_are_puzzle else {"givens": puzzle.givens.tolist()}
    )
    value["id"] = f"gridwright{fingerprint(value)}"  # under which the player's browser keeps the game
    metadata[OUR_RECORD] = json.dumps(
        [record | puzzle.settings(), fingerprint(value)], separators=(",", ":"), default=str
    )
    return value


def _symbols(puzzle: Family) -> Mapping[int, str]:
    large = [number for number in puzzle.rules.numbers if number > 9]
    if len(large) > len(_LETTERS):
        raise TooLarge(
            f"SudokuPad has one character for a cell, and so only {len(_LETTERS)} for numbers above 9; "
            f"this puzzle has {len(large)} such numbers"
        )
    return {number: str(number) for number in puzzle.rules.numbers} | dict(zip(large, _LETTERS, strict=False))


def _typed(symbol: str) -> int | str:
    return int(symbol) if symbol.isdigit() else symbol


def _cages(puzzle: Family) -> Iterator[Record]:
    """Killer cages are SudokuPad's own. Other groups are hidden cages, so that it marks their repeats."""
    rules, frame = puzzle.rules, puzzle.rules.frame
    for cage in rules.constraints:
        if isinstance(cage, Cage):
            clue = {} if cage.sum is None else {"value": str(cage.sum), "sum": cage.sum}
            yield {"cells": [list(frame.position(cell)) for cell in cage.cells], "unique": True, **clue}
    shown = (Cage.type, Box.type, *("row", "column") * frame.is_latin)
    for group in rules.groups:
        if group.kind not in shown:
            yield {"cells": [list(frame.position(cell)) for cell in group.cells], "unique": True, "hidden": True}


def _drawing(puzzle: Family) -> Record:
    rules = puzzle.rules
    pen = Pen(rules.frame, STYLE)
    pen.shade(rules.blocks, PENCIL)
    pen.border(range(rules.size))
    for constraint in rules.constraints:
        if not isinstance(constraint, Cage) and getattr(constraint, "type", "") != Box.type:
            constraint.draw(pen)
    for cell, marks in enumerate(rules.candidates or ()):
        if 0 < len(marks) < len(rules.numbers):
            pen.note(cell, ",".join(map(str, marks)))
    pen.finish()
    drawing: Record = {"lines": [], "underlays": [], "overlays": []}
    for layer, shapes in (
        ("underlay", pen.ground),
        ("arrows", pen.under),
        ("overlay", [*pen.over, *_sums(puzzle, pen)]),
    ):
        for shape in shapes:
            key, element = _element(shape, layer)
            drawing[key].append(element)
    return drawing


def _sums(puzzle: Family, pen: Pen) -> Iterator[Shape]:
    rows, columns = (puzzle.sums_are_clues and puzzle.rules.rows_and_columns) or ([], [])
    for index, line in enumerate(rows):
        yield centred(pen.point(index + 0.5, len(columns) + 0.5), line.sum, SUM_SIZE, INK)
    for index, line in enumerate(columns):
        yield centred(pen.point(len(rows) + 0.5, index + 0.5), line.sum, SUM_SIZE, INK)


def _element(shape: Shape, layer: str) -> tuple[str, Record]:
    """The list that it goes in, and its entry. Lines are drawn before the circles and text of their layer."""
    spots = "underlays" if layer == "underlay" else "overlays"
    match shape:
        case Path(points, stroke, width, fill, dash, rounded):
            line = {"wayPoints": list(map(_point, points)), "color": stroke or _NO_COLOUR, "thickness": _pixels(width)}
            line |= {"target": layer, "stroke-linecap": "round" if rounded and not dash else "butt"}
            line |= {"fill": fill} if fill else {}
            line |= {"stroke-dasharray": str(_pixels(dash))} if dash else {}
            return "lines", line
        case Circle(centre, radius, stroke, width, fill):
            colours = {"backgroundColor": fill or _NO_COLOUR, "borderColor": stroke or _NO_COLOUR}
            ring = {"rounded": True, "thickness": _pixels(width), "target": layer}
            return spots, _square(centre, 2 * radius) | ring | colours
        case Label((x, y), text, size, colour, _, is_centred):
            middle = x + (not is_centred) * DIGIT_WIDTH * size * len(text) / 2, y - DIGIT_MIDDLE * size
            return spots, _square(middle, size) | {"text": text, "fontSize": _pixels(size), "color": colour}


def _square(centre: Point, side: float) -> Record:
    return {"center": _point(centre), "width": round(side / CELL, 3), "height": round(side / CELL, 3)}


def _point(at: Point) -> list[float]:
    return [round(at[1] / CELL, 3), round(at[0] / CELL, 3)]


def _pixels(length: float) -> float:
    return round(length * USUAL_CELL / CELL, 1)
