"""A puzzle that is drawn in boxes under the name of its kind. Its lines go whole to that family's text form."""

import re

from gridwright.bulk.forms import form_named
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.words import FURTHER_RULES
from gridwright.formats.items import Found, Problem
from gridwright.formats.read.notes import kind_mentioned_in, stated_in, with_stated
from gridwright.formats.read.rows import apart_from_comment, is_prose, is_ruling, normalised, split

MOST_LINES = 100
LONGEST_TITLE = 80  # characters
LONGEST_GAP = 6  # lines between a title and its drawing

_OWN_LINE = re.compile(r"[a-z]:\S|[{\[]")  # a puzzle on one line names its kind too
_LONG_WORD = re.compile(r"\S{16}")  # which could be a puzzle
_PLAIN_STROKES = str.maketrans("─│┌┬┐├┼┤└┴┘", "-|+++++++++")
_RULING = re.compile(r"\s*\+(?:-+\+)+\s*")
_INSIDE = re.compile(r"[\s0-9._-]*[+|].*")
_SUDOKU_BOX = re.compile(r"\| [0-9.] [0-9.] ")
_CLUES = re.compile(r"(?:\s+(?:[0-9]+|[._-]))+\s*")


class Drawing:
    """It gathers the lines after a heading. If no ruling comes, they were something else."""

    def __init__(self, kind: str, number: int, line: str) -> None:
        self.kind, self._has_begun, self._note = kind, False, ""
        self.lines = [(number, line)]  # as they came
        self._drawn: list[str] = []

    @classmethod
    def begun_by(cls, number: int, line: str, asked: str | None) -> "Drawing | None":
        """The line is a title that names the kind. If an option names it, the drawing may start at once."""
        could_be_title = len(line) < LONGEST_TITLE and not _OWN_LINE.search(line)
        named = kind_mentioned_in(line, or_alias=True) if could_be_title else None
        if not (kind := named or asked) or not form_named(kind).has_drawings:
            return None
        drawing = cls(kind, number, line)
        return drawing if named or drawing._draws(normalised(line)) else None

    @property
    def is_drawn(self) -> bool:
        """Whether it has boxes, and not those of a Sudoku under a title that only mentions the kind."""
        return self._has_begun and not any(map(_SUDOKU_BOX.search, self._drawn))

    def takes(self, number: int, line: str) -> bool:
        text, comment = apart_from_comment(normalised(line))
        if self._note:
            return False
        if comment.startswith(FURTHER_RULES) and self.is_drawn:
            self._note = comment
            return True
        if len(self.lines) > MOST_LINES:
            raise TooLarge(f"line {number}: a drawing may have {MOST_LINES} lines")
        if is_taken := self._draws(text) or self._is_heading(text, comment):
            self.lines.append((number, line))
        return is_taken

    def _is_heading(self, text: str, comment: str) -> bool:
        """Whether it goes on from the title, as a byline, an underline or a gap does."""
        words = comment if is_ruling(text) else f"{text} {comment}"
        if self._drawn or len(self.lines) > LONGEST_GAP or _OWN_LINE.search(words) or _LONG_WORD.search(words):
            return False
        is_text = not text.strip() or is_ruling(text) or is_prose(split(text))
        return is_text and kind_mentioned_in(words, or_alias=True) in (None, self.kind)

    def _draws(self, line: str) -> bool:
        """Keep the line, if it is part of the drawing."""
        line = line.translate(_PLAIN_STROKES)
        self._has_begun |= bool(_RULING.fullmatch(line))
        is_inside = self._has_begun and _INSIDE.fullmatch(line)
        if is_kept := bool(is_inside or (_CLUES.fullmatch(line) and (self._has_begun or not self._drawn))):
            self._drawn.append(line)
        return is_kept

    def item(self, place: str) -> Found | Problem:
        try:
            record = form_named(self.kind).read_drawing(self._drawn)
            return Found(place, with_stated({"kind": self.kind} | record, stated_in(self._note)))
        except InvalidInput as error:
            return Problem.at(place, error)
