"""SudokuMaker's JSON, in which constraints, cells, edges and outside places are all numbered."""

from collections.abc import Iterator
from itertools import product

from gridwright.core.errors import InvalidInput
from gridwright.families.family import Record
from gridwright.families.text.squares import (
    Place,
    constraint,
    names,
    outside_clue,
)
from gridwright.formats.read.links.draft import Draft, regions_by_label
from gridwright.formats.read.links.drawings import interpreted
from gridwright.formats.read.links.fpuzzles import usual_difference
from gridwright.formats.read.options import Options

GIVENS, REGIONS, NON_CONSECUTIVE, GLOBAL_ENTROPY, SUDOKU_RULES = 0, 1, 15, 16, 2003
DIFFERENCE, RATIO, XV = 200, 201, 202
THERMO, KILLER, CLONE, QUADRUPLE, LOOK_AND_SAY = 300, 301, 302, 303, 304
WHISPER, LOCKOUT, ARROW, LITTLE_KILLER = 401, 407, 408, 500

_WHOLE_GRID = {
    10: constraint("diagonal", direction="down"),
    11: constraint("diagonal", direction="up"),
    12: constraint("anti_king"),
    13: constraint("anti_knight"),
    14: constraint("disjoint_groups"),
    GLOBAL_ENTROPY: constraint("global_entropy"),
}
_SETS = {
    100: "even",
    101: "odd",
    102: "maximum",
    103: "minimum",
    305: "all_different",
    600: "row_index",
    601: "column_index",
}
_PATHS = {
    400: "renban",
    WHISPER: "whisper",
    402: "palindrome",
    403: "between",
    404: "region_sum",
    406: "entropic",
    LOCKOUT: "lockout",
    409: "double_arrow",
}
_EDGES = {DIFFERENCE: ("difference", "value"), RATIO: ("ratio", "value"), XV: ("xv", "sum")}
_OUTSIDE = {501: "sandwich", 502: "x_sum", 503: "skyscraper", 504: "numbered_room"}
_FOG = (4000, 4001)  # which only hides clues for a time
_UNREAD = {
    405: "sequence lines",
    1000: "a rule in JavaScript",
    2000: "drawn lines",
    2001: "drawn cages",
    2002: "drawn symbols",
}
_THIRDS = [0b1110, 0b1110000, 0b1110000000]  # the usual sets of an entropy rule, with a bit for each number


def is_puzzle(value: Record) -> bool:
    return "formatVersion" in value and isinstance(value.get("puzzle"), dict)


def read(value: Record, options: Options) -> Record:
    puzzle = value["puzzle"]
    draft = Draft(puzzle.get("size") or puzzle.get("width") or 9)
    stated = [each for each in puzzle.get("constraints") or [] if not each.get("disabled")]
    size, types = draft.size, {each["type"] for each in stated}
    if (puzzle.get("height", size), puzzle.get("minDigit", 1), puzzle.get("maxDigit", size)) != (size, 1, size):
        raise InvalidInput(f"this link's grid is no square on the numbers 1 to {size}, so it is no Sudoku")
    if puzzle.get("type") == "custom" and not any(
        each["type"] == SUDOKU_RULES and not each.get("areas") for each in stated
    ):
        draft.unread.append("rows and columns that may repeat")
    draft.set_words(puzzle.get("name"), puzzle.get("author"), puzzle.get("comment"))
    cells = [cell or {} for cell in puzzle.get("cells") or []]
    for index, cell in enumerate(cells):
        if cell.get("given") and GIVENS in types:
            draft.set_given(divmod(index, size), cell.get("value"))
    draft.set_solution([cell.get("value") for cell in cells])
    draft.regions = []
    for each in stated:
        draft.extend(_constraints(each, draft))
    draft.extend(draft.ban(*ban) for ban in dict.fromkeys(ban for each in stated for ban in _bans(each)))
    return interpreted(draft, [], options)


def _constraints(stated: Record, draft: Draft) -> Iterator[Record]:
    type, size = stated["type"], draft.size

    def places(cells: list[int]) -> list[Place]:
        return [divmod(cell, size) for cell in cells]

    if stated.get("singleRegionTotals") or (type != CLONE and sorted(stated.get("groups", _THIRDS)) != _THIRDS):
        draft.unread.append(f"an unusual form of the constraint of type {type}")
    elif type == REGIONS:
        draft.regions += regions_by_label([None if label < 0 else label for label in stated["regions"]], size)
    elif type in _WHOLE_GRID:
        yield _WHOLE_GRID[type]
    elif type in _SETS:
        yield from [constraint(_SETS[type], places(stated["cells"]))] * bool(stated["cells"])
    elif type in _PATHS:
        fields = {"difference": stated.get("minDifference", usual_difference(_PATHS[type], size))}
        for line in stated["lines"]:
            yield constraint(_PATHS[type], places(line), **fields if type in (WHISPER, LOCKOUT) else {})
    elif type == THERMO:
        name = "slow_thermo" if stated.get("slow") else "thermo"
        yield from (constraint(name, places(line)) for line in stated["thermometers"])
    elif type == KILLER:
        yield from (
            constraint("cage", places(cage["cells"]), sum=cage.get("value") or None) for cage in stated["cages"]
        )
    elif type == LOOK_AND_SAY:
        for cage in stated["cages"]:
            digits = list(map(int, cage["value"]))
            yield constraint(
                "counts", places(cage["cells"]), counts=list(map(list, zip(digits[1::2], digits[::2], strict=True)))
            )
    elif type == CLONE:
        yield from (constraint("clone", groups=[[name] for name in names(places(cells))]) for cells in stated["groups"])
    elif type == ARROW:
        for arrow in stated["bulbsWithArrows"]:
            bulb = names(places(sorted(arrow["bulbCells"])))
            yield from (constraint("arrow", places(shaft[1:]), bulb=bulb) for shaft in arrow["arrows"])
    elif type in (*_EDGES, *_OUTSIDE, QUADRUPLE, LITTLE_KILLER):
        yield from (rule for clue in stated["clues"] if (rule := _of_clue(type, clue, draft)))
    elif type not in (GIVENS, NON_CONSECUTIVE, SUDOKU_RULES, *_FOG):
        draft.unread.append(_UNREAD.get(type, f"the constraint of type {str(type)[:20]}"))


def _of_clue(type: int, clue: Record, draft: Draft) -> Record | None:
    size = draft.size
    if type == QUADRUPLE:
        row, column = divmod(clue["corner"], size + 1)
        corner = filter(draft.is_inside, product((row - 1, row), (column - 1, column)))
        return constraint("quadruple", corner, values=clue["digits"]) if clue["digits"] else None
    if type in _EDGES:
        half_row, column = divmod(clue["edge"], size)
        row, is_below = divmod(half_row, 2)
        pair = [(row, column), (row + 1, column)] if is_below else [(row, column - 1), (row, column)]
        return constraint(_EDGES[type][0], pair, **{_EDGES[type][1]: clue["value"]})
    if clue.get("value") is None:
        return None
    row, column = divmod(clue["outerCell"], size + 2)
    if type == LITTLE_KILLER:
        rays = (draft.ray((row - 1, column - 1), (step, -step * clue["diagonal"])) for step in (1, -1))
        return constraint("little_killer", max(rays, key=len), sum=clue["value"])
    return outside_clue(_OUTSIDE[type], draft.seen_from((row - 1, column - 1)), clue["value"])


def _bans(stated: Record) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """The arguments of `Draft.ban`."""
    type = stated["type"]
    if type == NON_CONSECUTIVE:
        yield "difference", 1, ()
    for value in stated.get("negative", ()) if type in _EDGES else ():
        yield ("sum", value, ("xv",)) if type == XV else (_EDGES[type][0], value, ("difference", "ratio"))
