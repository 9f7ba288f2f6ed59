"""Lines in the text form of Interactive Sudoku Solver. One puzzle may take several, and a batch has one on each."""

import re
from collections.abc import Iterator
from itertools import chain

from gridwright.core.errors import InvalidInput
from gridwright.core.results import Status
from gridwright.core.words import FURTHER_RULES
from gridwright.formats.items import Found, Problem
from gridwright.formats.read.links import is_iss_text, records_in_text
from gridwright.formats.read.one_line import read_one_line
from gridwright.formats.read.options import Options
from gridwright.formats.read.rows import MAX_FIELD, apart_from_comment
from gridwright.formats.records import puzzle_from

MOST_LINES = 5000  # of one puzzle
TEXTS_TRIED, SECONDS_TO_TRY = 6, 2

Lines = list[tuple[str, str]]  # the place and the text of each


class IssLines:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._parts: list[Lines] = [[]]  # a comment stands between each two, as a remark or as a title

    def takes(self, line: str) -> bool:
        return "." in line[:80] and len(line) <= MAX_FIELD and is_iss_text(_bare(line))

    def add(self, place: str, line: str) -> Iterator[Found | Problem]:
        self._parts[-1].append((place, _bare(line)))
        if sum(map(len, self._parts)) >= MOST_LINES:
            yield from self.finish()

    def pass_over(self, line: str) -> Iterator[Found | Problem]:
        """Any other line ends the puzzle, unless it is a comment."""
        if not self._parts[0]:
            return
        text, comment = apart_from_comment(line)
        if text.strip() or not comment or comment.startswith(FURTHER_RULES):
            yield from self.finish()
        elif self._parts[-1]:
            self._parts.append([])

    def finish(self) -> Iterator[Found | Problem]:
        parts, self._parts = list(filter(None, self._parts)), [[]]
        if not self._is_batch(parts):
            parts = [list(chain.from_iterable(parts))]
        for part in parts:
            alone = [[line] for line in part]
            for lines in alone if self._is_batch(alone) else [part]:
                yield from self._read(lines)

    def _read(self, lines: Lines) -> list[Found | Problem]:
        place = lines[0][0]
        if len(lines) > 1:
            place = re.sub(r"(?= \d+$)", "s", place) + f" to {lines[-1][0].split()[-1]}"
            self._options.remark(f"{place} were read as one puzzle; put an empty line between puzzles")
        return read_one_line(place, _joined(lines), self._options)

    def _is_batch(self, parts: list[Lines]) -> bool:
        """Whether two parts state a shape, or are each a whole puzzle. One part needs no joining either."""
        if len(parts) < 2 or sum(map(len, parts)) >= MOST_LINES:
            return True
        texts = list(map(_joined, parts))
        longest = sorted(texts, key=len)[-TEXTS_TRIED:]
        return sum(".Shape" in text for text in texts) > 1 or sum(map(self._is_whole, longest)) > 1

    def _is_whole(self, text: str) -> bool:
        try:
            (record,) = records_in_text(text, self._options._replace(ignore_unread=False)) or [{}]
            return puzzle_from(record, None).solve(timeout=SECONDS_TO_TRY).status is Status.UNIQUE
        except InvalidInput:
            return False


def _bare(line: str) -> str:
    """Without a comment, a list's bullet, or the quotes and empty cells that a sheet adds."""
    return re.sub("^[-*•] ", "", apart_from_comment(line)[0]).strip('",;\t ')


def _joined(lines: Lines) -> str:
    return "".join(text for _, text in lines)
