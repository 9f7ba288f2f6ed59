"""A puzzle that is drawn in boxes under the name of its kind. Its lines go whole to that family's text form."""

import re

from gridwright.bulk.forms import form_named
from gridwright.bulk.registry import kinds
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.words import FURTHER_RULES
from gridwright.formats.items import Found, Problem
from gridwright.formats.read.notes import stated_in, with_stated
from gridwright.formats.read.rows import apart_from_comment

MOST_LINES = 100
LONGEST_NAME = 40

_RULING = re.compile(r"\s*\+(?:-+\+)+\s*")
_INSIDE = re.compile(r"[\s0-9]*[+|].*")
_CLUES = re.compile(r"\s+[0-9][\s0-9]*")


class Drawing:
    """It gathers the lines after a heading. If no ruling comes, they were something else."""

    def __init__(self, kind: str, number: int, heading: str) -> None:
        self.kind, self.lines, self.has_begun, self._note = kind, [(number, heading)], False, ""

    @classmethod
    def under(cls, number: int, line: str) -> "Drawing | None":
        name = line.strip().lower() if len(line) < LONGEST_NAME else ""
        kind = next((kind.name for kind in kinds() if name in (kind.name, *kind.aliases)), None) if name else None
        return cls(kind, number, line) if kind and form_named(kind).has_drawings else None

    def takes(self, number: int, line: str) -> bool:
        line = line.rstrip("\r\n")
        if self._note:
            return False
        if self.has_begun and (comment := apart_from_comment(line)[1]).startswith(FURTHER_RULES):
            self._note = comment
            return True
        if len(self.lines) > MOST_LINES:
            raise TooLarge(f"line {number}: a drawing may have {MOST_LINES} lines")
        self.has_begun |= bool(_RULING.fullmatch(line))
        is_taken = bool(_INSIDE.fullmatch(line) if self.has_begun else None)
        if is_taken := is_taken or bool(_CLUES.fullmatch(line) and (self.has_begun or len(self.lines) == 1)):
            self.lines.append((number, line))
        return is_taken

    def item(self) -> Found | Problem:
        place = f"line {self.lines[0][0]}"
        try:
            record = form_named(self.kind).read_drawing([line for _, line in self.lines[1:]])
            return Found(place, with_stated({"kind": self.kind} | record, stated_in(self._note)))
        except InvalidInput as error:
            return Problem.at(place, error)
