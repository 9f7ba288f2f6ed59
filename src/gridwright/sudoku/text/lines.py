"""Whole Sudoku on one line, among ids, ratings and other fields."""

import re
from collections.abc import Iterator

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.family import Record
from gridwright.families.text.cells import BLANKS, number_in
from gridwright.families.text.form import givens_of
from gridwright.families.text.shapes import in_rows
from gridwright.families.text.symbols import MAX_SIZE, NUMBER_OF, other_alphabet, size_with
from gridwright.sudoku.text.codes import CELLS, FIELD_CODES, LINE_CODES, MOVE, SIZE
from gridwright.sudoku.text.grids import has_clash, with_lost_zeros, with_regions

FEWEST_GIVENS = 17
LONGEST_ID = 40  # digits; a longer run beside a puzzle is a damaged grid

_FIELD = re.compile(r"""[^\s,;:="'\[\]()]+""")
_RUN = re.compile(r"[^\s,;]{16}|[eE]\+")
_ROUNDED = re.compile(r"\d([.,]\d+)?[eE]\+(3[5-9]|[4-9]\d|\d{3})\b")
_SMALL = re.compile(f"[1-4{re.escape(BLANKS)}]{{16}}|[1-5{re.escape(BLANKS)}]{{25}}")  # as long as a large grid's row
_NOT_PLAIN = re.compile(f"[^0-9{re.escape(BLANKS)}]")


def records_on(line: str, is_alone: bool) -> list[Record]:
    if size_with(len(line)) and len(line) > MAX_SIZE and not _NOT_PLAIN.search(line):  # as most lines are
        return [{"givens": line}]
    if not _RUN.search(line) and len(line) < CELLS:  # as most rows of grids are
        return [{"givens": line.strip()}] if MOVE.fullmatch(line.strip()) else []
    if record := next(filter(None, (read(line.strip()) for read in LINE_CODES)), None):
        return [record]
    fields = _FIELD.findall(line)
    if cells := _spread_cells(line, fields):
        return [{"givens": cells}]
    records = [record for field in fields if len(field) > MAX_SIZE for record in _records_in(field)]
    before_grids = line[: min((line.find(field) for field in fields if len(field) >= CELLS), default=None)]
    if (rounded := _ROUNDED.search(before_grids)) and all(map(_is_full, records)):
        raise InvalidInput(f"{quoted(rounded[0])} is a grid that a spreadsheet has rounded; import it as text")
    if records:
        return _paired(records)
    small = list(filter(_SMALL.fullmatch, fields))
    could_be_a_row = len(fields) == 1 and not re.search(r"([1-5]).*\1", line)
    return _paired([{"givens": cells} for cells in small]) if small and (is_alone or not could_be_a_row) else []


def _spread_cells(line: str, fields: list[str]) -> str:
    """A 9×9 grid as 81 fields or as nine rows, or with spaces for its blanks."""
    if len(line) == CELLS and re.fullmatch("[1-9 ]+", line) and line.count(" ") <= CELLS - FEWEST_GIVENS:
        cells = line.replace(" ", ".")
        if "  " in line and not has_clash(in_rows([NUMBER_OF[cell] for cell in cells])):
            return cells
    rows = [field for field in fields if field != "/"]
    if len(rows) == SIZE and {len(row) for row in rows} == {SIZE} and not _NOT_PLAIN.search("".join(rows)):
        cells = "".join(rows)
        is_marks = all(list(row) == sorted(set(row)) for row in rows)
        return "" if is_marks else cells
    if len(fields) != CELLS:
        fields = re.split("[,;\t]", line.strip(" []"))
    numbers = [number_in(field.strip()) for field in fields] if len(fields) == CELLS else [None]
    return "".join(map(str, numbers)) if all(number is not None and number <= SIZE for number in numbers) else ""


def _records_in(field: str) -> Iterator[Record]:
    if record := next(filter(None, (read(field) for read in FIELD_CODES)), None):
        yield record
        return
    run = field.replace("|", "").replace("/", "")
    if len(run) > MAX_SIZE and _looks_like_cells(run):
        parts = re.findall(f".{{{CELLS}}}", run) if len(run) == 2 * CELLS else [run]
        yield from ({"givens": part} for part in parts)


def _looks_like_cells(run: str) -> bool:
    others, size = _NOT_PLAIN.findall(run), size_with(len(run))
    if size and ((size > SIZE and NUMBER_OF.keys() >= set(run)) or other_alphabet(run, size)):
        return True
    is_digest = len(others) > 2 and run.replace("-", "").isalnum() and len(run) < CELLS
    return 4 * len(others) <= len(run) and not is_digest


def _is_full(record: Record) -> bool:
    givens = givens_of(record)
    return record.keys() == {"givens"} and givens is not None and bool(givens.all())


def _paired(records: list[Record]) -> list[Record]:
    """A map of regions or a full grid goes with the puzzle beside it, even as a wrong solution."""
    if len(records) == 1:
        return records
    if any(givens_of(record) is not None and not _is_full(record) for record in records):
        records = [record for record in records if givens_of(record) is not None or not _is_id(record)]
    if len(records) == 2 and _is_full(records[0]) and not with_regions(*records):
        records = records if _is_full(records[1]) else records[::-1]
    puzzles = records[:1]
    for record in records[1:]:
        if both := with_regions(puzzles[-1], record) or _with_solution(puzzles[-1], record):
            puzzles[-1] = both
        else:
            puzzles.append(record)
    return puzzles


def _is_id(record: Record) -> bool:
    return "givens" in record and len(record["givens"]) <= LONGEST_ID


def _with_solution(record: Record, following: Record) -> Record | None:
    solution = givens_of(following)
    if (
        "solution" in record
        or solution is None
        or not _is_full(following)
        or (_is_full(record) and record != following)
    ):
        return None
    record = with_lost_zeros(record, solution)
    givens = givens_of(record)
    return record | {"solution": solution.tolist()} if givens is None or givens.shape == solution.shape else None
