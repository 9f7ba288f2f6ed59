"""Lines in the text form of Interactive Sudoku Solver. One puzzle may take several, and a batch has one on each."""

from collections.abc import Iterator

from gridwright.core.errors import InvalidInput
from gridwright.core.results import Status
from gridwright.formats.items import Found, Problem
from gridwright.formats.read.links import is_iss_text, records_in_text
from gridwright.formats.read.one_line import read_one_line
from gridwright.formats.read.options import Options
from gridwright.formats.read.rows import MAX_FIELD, apart_from_comment
from gridwright.formats.records import puzzle_from

MOST_LINES = 5000  # of one puzzle
LINES_TRIED, SECONDS_TO_TRY = 6, 2


class IssLines:
    def __init__(self, options: Options) -> None:
        self._options, self._lines = options, dict[int, str]()

    def takes(self, line: str) -> bool:
        return "." in line[:80] and len(line) <= MAX_FIELD and is_iss_text(apart_from_comment(line)[0])

    def add(self, number: int, line: str) -> Iterator[Found | Problem]:
        self._lines[number] = apart_from_comment(line)[0]
        if len(self._lines) >= MOST_LINES:
            yield from self._each_alone()

    def finish(self) -> Iterator[Found | Problem]:
        if len(self._lines) < 2 or self._is_batch():
            yield from self._each_alone()
            return
        lines, self._lines = self._lines, {}
        place = f"lines {min(lines)} to {max(lines)}"
        self._options.remark(f"{place} were read as one puzzle; put an empty line between puzzles")
        yield from read_one_line(place, "".join(lines.values()), self._options)

    def _each_alone(self) -> Iterator[Found | Problem]:
        lines, self._lines = self._lines, {}
        for number, line in lines.items():
            yield from read_one_line(f"line {number}", line, self._options)

    def _is_batch(self) -> bool:
        """Whether two lines state a shape, or are each a whole puzzle."""
        lines = list(self._lines.values())
        longest = sorted(lines, key=len)[-LINES_TRIED:]
        return sum(".Shape" in line for line in lines) > 1 or sum(map(self._is_whole, longest)) > 1

    def _is_whole(self, line: str) -> bool:
        try:
            (record,) = records_in_text(line, self._options._replace(ignore_unread=False)) or [{}]
            return puzzle_from(record, None).solve(timeout=SECONDS_TO_TRY).status is Status.UNIQUE
        except InvalidInput:
            return False
