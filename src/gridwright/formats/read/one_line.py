"""Whole puzzles on one line: in a link, in a family's own form, or as rows with slashes between them."""

import re

from gridwright.bulk.forms import form_named, forms
from gridwright.bulk.registry import kinds
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.families.text.cells import Numbers, Row, Table, number_in
from gridwright.families.text.form import Reading, givens_of
from gridwright.families.text.symbols import MAX_SIZE
from gridwright.formats.items import Found, Problem
from gridwright.formats.read import rows
from gridwright.formats.read.links import records_in_text
from gridwright.formats.read.notes import holds_a_grid, names_a_kind, stated_in, with_stated
from gridwright.formats.read.options import Options
from gridwright.formats.read.tables import read_table

MAX_LINE = 1 << 16  # characters in each row that a line holds

_KIND_AND_COLON = re.compile(r"(?i)\b([a-z]++):(?=[^\s:])")
_FIRST_FIELD = re.compile(rf"\s*[^\s,;]{{{MAX_SIZE + 1},}}+(?:\t|\s*$)")  # too long for a row
_ROW_BREAK = re.compile(r"\s/\s")


def read_one_line(place: str, line: str, options: Options, is_alone: bool = False) -> list[Found | Problem]:
    """Nothing if it has no whole puzzle. Unless it `is_alone`, the line may be a row of a grid."""
    try:
        if len(line) <= rows.MAX_FIELD and (linked := records_in_text(line, options)) is not None:
            return [Found(place, record) for record in linked]
        text, comment = rows.apart_from_comment(line) if len(line) <= rows.MAX_FIELD else (line, "")
        if len(text) > rows.MAX_FIELD or (len(text) > MAX_LINE and max(map(len, _ROW_BREAK.split(text))) > MAX_LINE):
            limit = f"{MAX_LINE:,} characters, or {rows.MAX_FIELD:,} with ' / ' between a grid's rows"
            raise TooLarge(f"a line may have {limit}")
        if holds_a_grid(comment):
            options.remark(f"{place}: a comment holds what looks like a grid, which was not read")
        text = rows.normalised(text)
        named = _named(place, text, comment, options)
        return named or _in_own_forms(place, text, comment, is_alone) or _slashed(place, text, comment, options)
    except InvalidInput as error:
        return [Problem.at(place, error)]


def _named(place: str, text: str, comment: str, options: Options) -> list[Found | Problem]:
    """By a word such as `latin:` before it, or by an option."""
    word = next((each for each in _KIND_AND_COLON.finditer(text) if names_a_kind(each[1].lower())), None)
    name = word[1].lower() if word else options.kind if _FIRST_FIELD.match(text) else None
    if not name:
        return []
    records = form_named(name).read_named(text[word.end() if word else 0 :])
    return [Found(place, with_stated({"kind": name} | record, stated_in(comment))) for record in records]


def _in_own_forms(place: str, text: str, comment: str, is_alone: bool) -> list[Found | Problem]:
    for kind in kinds() if text and not rows.is_ruling(text) else ():
        if records := form_named(kind.name).read_line(text, is_alone):
            stated = stated_in(comment)
            return [Found(place, with_stated({"kind": kind.name} | record, stated), is_bare=True) for record in records]
    return []


def _slashed(place: str, text: str, comment: str, options: Options) -> list[Found | Problem]:
    """Tabs part the fields of such a line. A second grid of the puzzle's shape is its solution."""
    items: list[Found | Problem] = []
    for field in text.split("\t") if "/" in text else ():
        table = [Row(place, rows.split(part), note=comment) for part in _ROW_BREAK.split(field)]
        if len(table) < 2 or not all(row.filled and not rows.is_prose(row.cells) for row in table):
            continue
        if items and isinstance(puzzle := items[-1], Found) and (solution := _solution_of(puzzle, table)):
            items[-1] = puzzle._replace(record=puzzle.record | {"solution": solution})
        elif not items or isinstance(items[-1], Found):
            items.append(read_table(table, options).item)
    return items


def _solution_of(puzzle: Found, table: Table) -> Numbers | None:
    grid, record = givens_of({"givens": [list(map(number_in, row.cells)) for row in table]}), puzzle.record
    if grid is None or grid.shape != Reading(record).shape or "solution" in record:
        return None
    return grid.tolist() if forms()[record["kind"]].is_filled(record, grid) else None
