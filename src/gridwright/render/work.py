"""The working of a backtracking search, as plain text."""

from collections.abc import Sequence

from gridwright.core.words import counted
from gridwright.families.family import Family
from gridwright.search.backtracking.search import Event

MOVES = {
    "accept": "= {}: go on",
    "reject": "= {}: rejected",
    "solution": "= {}: a solution",
    "back": "has no number left: go back",
}


def moves(puzzle: Family, trace: Sequence[Event], nodes: int) -> str:
    """The first moves of a backtracking search, and its size."""
    lines = [f"  {puzzle.cell_name(event.cell)} {MOVES[event.kind].format(event.value)}" for event in trace]
    return "\n".join(["The search begins:", *lines, f"In all it tried {counted(nodes, 'number')}."])
