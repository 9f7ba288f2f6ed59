"""The strings in which forums pass killers and jigsaws: JSudoku's, SumoCue's, and the short form with arrows."""

import re
from collections.abc import Sequence
from string import ascii_uppercase, digits

from gridwright.core.errors import InvalidInput
from gridwright.core.words import counted, row_and_column
from gridwright.families.family import Record
from gridwright.formats.read.links.draft import Draft, regions_by_label
from gridwright.formats.read.options import Options

SIZE, CELLS = 9, 81
IDS = 256  # JSudoku writes a cage's sum times this, plus its id

_JSUDOKU = re.compile(r"3x3:(d?):k:(\S*)")
_SUMOCUE = re.compile(r"SumoCueV1(\S*)")
_SUMOCUE_CELL = re.compile(r"([=+])([0-9]{1,2})(?:J([0-9]))?")
_SHORT = re.compile(r"(?=.*[<^`].*[<^`].*[<^`])[0-9A-Za-j^<v>`',.]{81}")
_SUMS = digits + ascii_uppercase + "abcdefghij"
_STEPS = dict(zip("`^'<>,v.", ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)), strict=True))


def read_text(text: str, options: Options) -> list[Record] | None:
    draft, text = None, text.strip()
    if match := _JSUDOKU.fullmatch(text):
        draft = _jsudoku(match[2].rstrip(":").split(":"), has_diagonals=bool(match[1]))
    elif match := _SUMOCUE.fullmatch(text):
        draft = _sumocue(match[1])
    elif len(text) == CELLS and _SHORT.fullmatch(text):
        draft = _short(text)
    return None if draft is None else [draft.finished(options)]


def _require_whole(cells: Sequence[object], what: str) -> None:
    if len(cells) != CELLS:
        raise InvalidInput(f"this {what} string has {counted(len(cells), 'cell')}, but needs {CELLS}")


def _killer(cages: Sequence[tuple[int, int]]) -> Draft:
    """From each cell's cage, as its sum and anything that tells it from others. A sum of 0 is no cage."""
    draft = Draft(SIZE)
    for places in regions_by_label([cage if cage[0] else None for cage in cages], SIZE):
        draft.add("cage", places, sum=cages[places[0][0] * SIZE + places[0][1]][0])
    return draft


def _jsudoku(codes: list[str], has_diagonals: bool) -> Draft:
    if not all(re.fullmatch("[0-9]{1,6}", code) for code in codes):
        raise InvalidInput("this JSudoku string has something other than numbers between its colons")
    _require_whole(codes, "JSudoku")
    draft = _killer([divmod(int(code), IDS) for code in codes])
    if has_diagonals:
        draft.add_diagonals()
    return draft


def _sumocue(text: str) -> Draft:
    """= starts a cage with its sum, + joins the cage of an earlier cell, and J gives a region.

    A cage of one cell is a given.
    """
    cells = _SUMOCUE_CELL.findall(text)
    if (rest := _SUMOCUE_CELL.sub("", text)) not in ("", "D"):
        raise InvalidInput(f"this SumoCue string has {rest[:10]!r}, which is not part of a cell")
    _require_whole(cells, "SumoCue")
    cages: list[tuple[int, int]] = []
    for index, (sign, number, _) in enumerate(cells):
        if sign == "+" and int(number) >= index:
            raise InvalidInput(f"{row_and_column(divmod(index, SIZE))} joins the cage of a cell that is not before it")
        cages.append(cages[int(number)] if sign == "+" else (int(number), index))
    draft = _killer([cage if cages.count(cage) > 1 else (0, 0) for cage in cages])
    for total, index in cages:
        if total and cages.count((total, index)) == 1:
            draft.set_given(divmod(index, SIZE), total)
    if any(region for _, _, region in cells):
        draft.regions = regions_by_label([region for _, _, region in cells], SIZE)
    if rest:
        draft.add_diagonals()
    return draft


def _short(text: str) -> Draft:
    """A cell has its cage's sum, or points to a neighbour in the same cage."""

    def head(start: int) -> int:
        row, column = divmod(start, SIZE)
        for _ in range(CELLS):
            if text[cell := row * SIZE + column] not in _STEPS:
                return cell
            row, column = row + _STEPS[text[cell]][0], column + _STEPS[text[cell]][1]
            if not (0 <= row < SIZE and 0 <= column < SIZE):
                break
        raise InvalidInput(f"the arrows from {row_and_column(divmod(start, SIZE))} of this killer lead to no sum")

    return _killer([(_SUMS.index(text[cell]), cell) for cell in map(head, range(CELLS))])
