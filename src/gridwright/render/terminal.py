"""Grids as plain text, in a form that Gridwright can read again."""

from gridwright.bulk.forms import form_of
from gridwright.core.values import Grid
from gridwright.families.family import Family


def draw(puzzle: Family, grid: Grid | None = None) -> str:
    """The puzzle with this grid in it, or with its givens."""
    return form_of(puzzle).draw(puzzle, grid)
