"""A puzzle as a link that opens in a browser."""

import json
from urllib.parse import quote

import lzstring

from gridwright.core.errors import InvalidInput
from gridwright.core.results import Status
from gridwright.core.values import named_choice
from gridwright.core.words import quoted
from gridwright.families.family import Family
from gridwright.formats.read.links.draft import SECONDS_TO_CONFIRM
from gridwright.formats.sharing.fpuzzles import as_fpuzzles
from gridwright.formats.sharing.sudokupad import as_sudokupad

_PROGRAMS = {
    "sudokupad": ("https://sudokupad.app/scl", as_sudokupad),
    "fpuzzles": ("https://www.f-puzzles.com/?load=", as_fpuzzles),
}


def to_link(puzzle: Family, program: str = "sudokupad") -> str:
    """A link with the whole puzzle in it, and its solution if it has just one."""
    address, written = _PROGRAMS[named_choice(program, _PROGRAMS, "the program")]
    if not isinstance(puzzle, Family):
        raise InvalidInput(f"{quoted(puzzle)} is not a puzzle that has a record")
    result = puzzle.solve(timeout=SECONDS_TO_CONFIRM)
    value = written(puzzle, result.solution if result.status is Status.UNIQUE else None)
    return address + quote(lzstring.compress_to_base64(json.dumps(value, separators=(",", ":"))), safe="+=")
