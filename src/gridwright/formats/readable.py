"""Puzzles as grids and lines that read back. What a bare grid does not show goes in a comment."""

import json

import numpy as np

from gridwright.bulk.forms import form_of
from gridwright.core.errors import InvalidInput
from gridwright.core.words import FURTHER_RULES, listed
from gridwright.families.family import Family
from gridwright.families.text.cells import as_table
from gridwright.formats.items import Found
from gridwright.formats.read.options import Options
from gridwright.formats.write.lines import json_line


def comment_on(puzzle: Family) -> str:
    """Its further rules, or its kind if the grid could be taken for another, or else nothing."""
    if rules := form_of(puzzle).further_rules(puzzle):
        return f"{FURTHER_RULES} {json_line({'kind': puzzle.kind} | rules)}"
    return "" if _shows_its_kind(puzzle) else puzzle.kind


def _shows_its_kind(puzzle: Family) -> bool:
    form = form_of(puzzle)
    if form.block and puzzle.quick_key:
        sums = [total for key in form.block.sum_keys for total in puzzle.settings()[key]]
        if form.block.are_plain(puzzle.givens[None], np.array([sums]) if sums else None).all():
            return True
    from gridwright.formats.read.tables import read_table

    item = read_table(as_table(form.rows(puzzle)), Options(labels=False)).item
    return isinstance(item, Found) and item.record["kind"] == puzzle.kind


def as_line(puzzle: Family) -> str:
    """Other programs read such lines too, and would pass over a comment with further rules."""
    form = form_of(puzzle)
    if lost := list(form.further_rules(puzzle)):
        raise InvalidInput(f"the line format cannot hold this puzzle's {listed(lost)}; use --format jsonl")
    line = form.line(puzzle)
    is_own_form = " " not in line and len(line) > 1
    return line if is_own_form or _shows_its_kind(puzzle) else f"{line} # {puzzle.kind}"


def as_text(puzzle: Family, grid: str) -> str:
    """The drawing of its grid, with any comment where the reader looks for it."""
    comment = comment_on(puzzle)
    if not comment.startswith(FURTHER_RULES):
        return f"# {comment}\n{grid}" if comment and not form_of(puzzle).has_drawings else grid
    return "\n".join([grid, *(f"# {line}" for line in (comment, *form_of(puzzle).rules_in_words(puzzle)))])


def under_heading(label: object, text: str) -> str:
    """A record's id is a comment line. Control characters are escaped, so that it cannot drive the terminal."""
    if label is None:
        return f"{text}\n"
    heading = str(label)
    return f"# {heading if heading.isprintable() else json.dumps(heading)}\n{text}\n"
