"""Which puzzle a table of cells holds."""

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.family import Record
from gridwright.formats.read import listings, pencil_marks, survo_tables
from gridwright.formats.read.labels import without_heading, without_row_labels
from gridwright.formats.read.padding import square
from gridwright.formats.read.rows import Table
from gridwright.formats.read.shapes import compact, require_equal_rows, unpacked
from gridwright.formats.records import kinds_of_square, likeliest_kind, only_kind
from gridwright.sudoku.symbols import NUMBER_OF


def puzzle_record(table: Table, kind: str | None, sdx: bool) -> Record:
    """The record of the table, as the kind asked for or else as the only kind that it fits."""
    if sdx and (game := pencil_marks.record(square(table), certainly_sudoku=True, single_digits_are_givens=True)):
        return game
    if listed := listings.record(compact(table)):
        return listed
    if kind in (None, "survo") and (evident := survo_tables.evident(compact(table))):
        return evident.record()
    table = _without_labels(table)
    if packed := unpacked(table):
        return {"kind": kind or "sudoku", "givens": sudoku_numbers(packed)}
    survo = survo_tables.reading(compact(table)) if kind != "sudoku" else None
    if survo and survo.could_be_magic and kind != "survo":
        return _square_record(survo.body, kind or only_kind(["survo", "magic"]))
    if survo and kind != "magic" and (kind or _is_survo(survo, table)):
        return survo.record()
    if kind == "survo":
        require_equal_rows(compact(table)[:-1])
        raise InvalidInput("a Survo table needs a sum after each row and under each column")
    return _square_record(square(table), kind)


def _without_labels(table: Table) -> Table:
    """Those of a square grid. A Survo table keeps its row labels, since its totals help to tell them from givens."""
    headless = without_heading(table)
    return without_row_labels(headless, certain=headless is not table) or headless


def _is_survo(survo: survo_tables.Reading, table: Table) -> bool:
    if not survo.is_plausible or not survo.is_square:
        return survo.is_plausible
    rivals = kinds_of_square([row.numbers() for row in compact(table)])
    return not rivals or (survo.has_right_total and bool(only_kind(["survo", *rivals])))


def _square_record(table: Table, kind: str | None) -> Record:
    if kind != "magic" and (marked := pencil_marks.record(table, certainly_sudoku=kind == "sudoku")):
        return marked
    has_letters = any(cell.isalpha() and NUMBER_OF.get(cell) for row in table for cell in row.cells)
    if kind != "magic" and len(table) > 9 and has_letters:
        return {"kind": "sudoku", "givens": sudoku_numbers(table)}
    if len(table) == 1 and not kind:
        raise InvalidInput(f"{quoted(table[0].packed)} is not a puzzle")
    grid = [row.numbers() for row in table]
    record: Record = {"kind": kind or only_kind(kinds_of_square(grid) or [likeliest_kind(grid)]), "givens": grid}
    numbers, size = sorted({number for row in grid for number in row if number}), len(grid) ** 2
    # A full square on other numbers names them itself. One stray number that spoils its row is only a typing error.
    if record["kind"] == "magic" and len(numbers) == size < numbers[-1]:
        mistyped = numbers[-2:-1] <= [size] and len(set(map(sum, grid))) > 1
        return record if mistyped else record | {"numbers": numbers}
    return record


def sudoku_numbers(table: Table) -> list[list[int]]:
    return [[NUMBER_OF[cell] if cell in NUMBER_OF else row.number(cell) for cell in row.cells] for row in table]
