"""From a record to a puzzle, and which kind of puzzle a bare grid is."""

from collections import Counter
from typing import Any

from gridwright.core.errors import AmbiguousInput, InvalidInput
from gridwright.core.values import named_choice
from gridwright.core.words import listed
from gridwright.families.family import Family, Record
from gridwright.magic.puzzle import Magic
from gridwright.sudoku.layout import default_box
from gridwright.sudoku.puzzle import Sudoku
from gridwright.sudoku.symbols import MAX_SIZE
from gridwright.survo.puzzle import Survo

FAMILIES: dict[str, type[Family]] = {family.kind: family for family in (Sudoku, Survo, Magic)}
NOUNS = {"sudoku": "a Sudoku", "survo": "a Survo puzzle", "magic": "a magic square"}
FEW_REPEATS = 2  # as many as a typing error explains


def checked_kind(kind: object) -> str:
    return named_choice(kind, tuple(FAMILIES), "the kind")


def puzzle_from(record: Record, wanted: str | None) -> Family:
    stated = record.get("kind")
    kind = wanted or _implied_kind(record) if stated is None else checked_kind(stated)
    if wanted and kind != wanted:
        raise InvalidInput(f"this is {NOUNS[kind]}, not {NOUNS[wanted]}")
    return FAMILIES[kind].from_record(record)


def _implied_kind(record: Record) -> str:
    kinds = [kind for kind, family in FAMILIES.items() if not record.keys().isdisjoint(family.own_keys)]
    grid = record.get("givens")
    if kinds:
        return only_kind(kinds)
    if isinstance(grid, str):
        return Sudoku.kind
    if isinstance(grid, list) and all(isinstance(row, list) for row in grid):
        return only_kind(kinds_of_square(grid) or [likeliest_kind(grid)])
    raise InvalidInput('the record has neither a "kind" nor a grid of "givens"')


def only_kind(kinds: list[str]) -> str:
    if len(kinds) > 1:
        options = listed((f"--kind {kind}" for kind in kinds), "or")
        raise AmbiguousInput(f"this could be {listed((NOUNS[kind] for kind in kinds), 'or')}; say which with {options}")
    return kinds[0]


def _filled(grid: list[list[Any]]) -> Counter[float]:
    return Counter(cell for row in grid for cell in row if isinstance(cell, int | float) and cell)


def has_boxes(size: int) -> bool:
    return 0 < size <= MAX_SIZE and default_box(size)[0] > 1


def kinds_of_square(grid: list[list[Any]]) -> list[str]:
    """The kinds whose numbers the grid keeps to. A 9×9 grid that could be a Sudoku is one."""
    size, filled = len(grid), _filled(grid)
    sudoku = has_boxes(size) and max(filled, default=0) <= size
    magic = max(filled, default=0) <= size * size and filled.total() == len(filled) and not (sudoku and size == 9)
    return [kind for kind, fits in ((Sudoku.kind, sudoku), (Magic.kind, magic)) if fits]


def likeliest_kind(grid: list[list[Any]]) -> str:
    """For a faulty grid, the kind whose error message will make sense."""
    filled = _filled(grid)
    return Sudoku.kind if has_boxes(len(grid)) and filled.total() - len(filled) > FEW_REPEATS else Magic.kind
