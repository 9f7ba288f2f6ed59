"""A Sudoku or a Latin square as the JSON of f-puzzles, in which a setter can go on with it."""

import math
from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from gridwright.constraints.bases import Path
from gridwright.constraints.constraint import Constraint
from gridwright.constraints.geometry import clue_direction
from gridwright.constraints.looks import HUES
from gridwright.constraints.registry import constraint_types
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Frame, default_box
from gridwright.core.values import Grid
from gridwright.families.family import Family, Record
from gridwright.families.text.squares import OUTSIDE_FIELDS, boxes, region_of
from gridwright.formats.read.links.fpuzzles import DIRECTIONS, DOTS, FLAGS, OUTSIDE, PATHS, SETS, SIGNS, SINGLE_CELLS
from gridwright.formats.sharing.words import title_and_author

MAX_SIZE = 16
_PATH_KEYS, _SET_KEYS, _OUTSIDE_KEYS = ({type: key for key, type in table.items()} for table in (PATHS, SETS, OUTSIDE))
_NATIVE_PATHS = ("thermo", "palindrome", "between")  # the others need a user script, and are drawn for those with none


def as_fpuzzles(puzzle: Family, solution: Grid | None) -> Record:
    frame, (title, author) = puzzle.rules.frame, title_and_author(puzzle)
    if not frame.is_latin or frame.width > MAX_SIZE:
        raise InvalidInput(
            f"f-puzzles holds only a Sudoku or Latin square of up to {MAX_SIZE} rows; try --format sudokupad"
        )
    value: Record = {
        "size": frame.width,
        "title": title,
        "author": author,
        "ruleset": _ruleset(puzzle),
        "grid": _grid(puzzle),
    }
    constraints = [each for each in puzzle.rules.constraints if isinstance(each, Constraint)]
    for constraint in constraints:
        _write(constraint, value, [each.record() for each in constraints] if constraint.type == "negative" else [])
    _require_apart(constraints)
    return value if solution is None else value | {"solution": solution.ravel().tolist()}


def _ruleset(puzzle: Family) -> str:
    """f-puzzles has no sign for `greater_than`, which is drawn as a short thermometer and must be described so."""
    sign, thermometer = (str(constraint_types()[type].sentence) for type in ("greater_than", "thermo"))
    said = puzzle.instructions
    return said.replace(f" {sign}", "" if thermometer in said else f" {thermometer}")


def _require_apart(constraints: list[Constraint]) -> None:
    """f-puzzles takes all maxima as one set, whose cells are not compared with each other; and minima likewise."""
    for first, second in combinations([each for each in constraints if each.type in ("minimum", "maximum")], 2):
        beside = {other for cell in vars(first)["cells"] for other in first.frame.around(cell)}
        if first.type == second.type and beside.intersection(vars(second)["cells"]):
            raise InvalidInput(f"f-puzzles cannot hold {first.name} beside {second.name}; try --format sudokupad")


def _grid(puzzle: Family) -> list[list[Record]]:
    frame, marks = puzzle.rules.frame, puzzle.rules.candidates
    usual = region_of(boxes(*default_box(frame.width)))
    grid = [[dict[str, Any]() for _ in row] for row in puzzle.givens]
    for cell, (row, column) in enumerate(product(range(frame.width), repeat=2)):
        if given := int(puzzle.givens[row, column]):
            grid[row][column] |= {"value": given, "given": True}
        if (region := frame.box_of[cell] if frame.has_boxes else None) != usual[row, column]:
            grid[row][column]["region"] = region
        if marks and marks[cell]:
            grid[row][column]["givenPencilMarks"] = list(marks[cell])
    return grid


def _write(constraint: Constraint, value: Record, others: list[Record]) -> None:
    record = constraint.record()
    if flags := [key for key, meant in FLAGS.items() if meant == record]:
        value[flags[0]] = True
    elif constraint.type == "negative" and (ban := _ban(record, others)):
        value |= {ban: True} if ban == "nonconsecutive" else {"negative": sorted({*value.get("negative", ()), ban})}
    elif constraint.type == "candidates":
        for row, column in map(constraint.frame.position, vars(constraint)["cells"]):
            cell = value["grid"][row][column]
            cell["givenPencilMarks"] = [
                number for number in record["values"] if number in cell.get("givenPencilMarks", [number])
            ]
    elif constraint.type != "box":
        if not (items := list(_items(constraint, record))):
            raise InvalidInput(f"f-puzzles cannot hold {constraint.name} ({constraint.type}); try --format sudokupad")
        for key, item in items:
            if item not in value.setdefault(key, []):  # a cell that is marked twice could not be read back
                value[key].append(item)


def _ban(record: Record, others: list[Record]) -> str | None:
    """f-puzzles lifts a ban just where a mark is drawn, bans every ratio that is drawn, and bans X and V together."""

    def pairs(*types: str) -> set[frozenset[str]]:
        return {frozenset(each["cells"]) for each in others if each["type"] in types}

    relation, exempt = record["relation"], set(map(frozenset, record["except"]))
    banned = {each["value"] for each in others if each["type"] == "negative" and each["relation"] == relation}
    ratios = {each["value"] for each in others if each["type"] == "ratio"} or {DOTS["ratio"]}
    key, values, marks = {
        "difference": ("nonconsecutive", {DOTS["difference"]}, tuple(DOTS)),
        "ratio": ("ratio", ratios, tuple(DOTS)),
        "sum": ("xv", set(SIGNS.values()), ("xv",)),
    }[relation]
    return key if banned == values and exempt == pairs(*marks) else None


def _items(constraint: Constraint, record: Record) -> Iterator[tuple[str, Record]]:
    type, cells = constraint.type, [name.upper() for name in record.get("cells", ())]
    if isinstance(constraint, Path) and type in _PATH_KEYS and record.get("modulus", 3) == 3:
        key, amount = _PATH_KEYS[type], {"value": str(record["difference"])} if "difference" in record else {}
        yield key, {"lines": [cells]} | amount
        if type not in _NATIVE_PATHS:
            yield "line", {"lines": [cells], "outlineC": HUES[constraint.look.hue], "width": 0.3, "fromConstraint": key}
    elif type in _SET_KEYS or type == "window":
        yield _SET_KEYS.get(type, "extraregion"), {"cells": cells}
    elif type in SINGLE_CELLS:
        yield from ((type, {"cell": cell}) for cell in cells)
    elif type in (*_OUTSIDE_KEYS, "little_killer"):
        yield from _outside(constraint.frame, vars(constraint)["cells"], record)
    elif type in DOTS:
        yield type, {"cells": cells} | ({} if record["value"] == DOTS[type] else {"value": str(record["value"])})
    elif type == "xv":
        yield from ((type, {"cells": cells, "value": sign}) for sign, total in SIGNS.items() if total == record["sum"])
    elif type == "greater_than":
        yield "thermometer", {"lines": [cells[::-1]]}
    elif type == "cage":
        yield "killercage", {"cells": cells} | ({} if record["sum"] is None else {"value": str(record["sum"])})
    elif type == "quadruple" and len(cells) == 4:
        yield type, {"cells": cells, "values": record["values"]}
    elif type == "arrow" and list(vars(constraint)["bulb"]) == sorted(vars(constraint)["bulb"]):
        bulb = [name.upper() for name in record["bulb"]]
        start = min(bulb, key=lambda name: _distance(constraint.frame, name, cells[0]))
        yield type, {"cells": bulb, "lines": [[start, *cells]]}
    elif type == "clone":
        first, *copies = ([name.upper() for name in group] for group in record["groups"])
        yield from ((type, {"cells": first, "cloneCells": copy}) for copy in copies)


def _distance(frame: Frame, *cells: str) -> float:
    first, second = (frame.position(frame.by_spelling[name.lower()]) for name in cells)
    return math.dist(first, second)


def _outside(frame: Frame, cells: tuple[int, ...], record: Record) -> Iterator[tuple[str, Record]]:
    down, right, is_straight = clue_direction(frame, cells, record["type"] == "little_killer")
    row, column = frame.position(cells[0])
    clue = {"cell": f"R{row + 1 - down}C{column + 1 - right}"}
    if is_straight and record["type"] in _OUTSIDE_KEYS:
        yield _OUTSIDE_KEYS[record["type"]], clue | {"value": str(record[OUTSIDE_FIELDS[record["type"]]])}
    for name, step in DIRECTIONS.items() if is_straight else ():
        if step == (down, right):
            along = {"direction": name, "cells": [cell.upper() for cell in record["cells"]]}
            yield "littlekillersum", clue | along | {"value": str(record["sum"])}
