"""Undoing what a mail does to its lines: the marks before quoted ones, and the breaks in a long link."""

import re
from collections.abc import Iterator

from gridwright.formats.read.rows import MAX_FIELD

WRAPPED_LENGTHS = range(30, 133)  # of a line that a mail program or a terminal has broken off

_QUOTE_MARKS = re.compile(r"^>(?: ?>)*(?: |$)")
# How a line ends within a link, and what the link's later lines are made of.
_BREAKS = [
    (re.compile(ending), re.compile(rf"\s*(?![0-9.]{{16}}){rest}[>)\]\"”.]*\s*"))
    for ending, rest in (
        (r"N4[IS][\w+/%$-]*$", r"(?!N4[IS])[\w+/%$=-]+"),  # a packed one, which is never so short
        (r"Solver/?\?\S*$", r"(?!\.Shape)(?=.*[~0-9])[\w.~%-]+"),
        (r"^\s*\.[\w.]*~\S*$", r"(?!\.)(?=.*[~0-9])[\w.~%-]+"),
        (r"\.html#[0-9]\S*$", r"(?=.*[0-9_])[0-9a-z_/,URDL]+"),
    )
]


def unquoted(line: str) -> str:
    return _QUOTE_MARKS.sub("", line)


class WrappedLinks:
    """Joins the lines of a link. Each line comes and goes with its number."""

    def __init__(self) -> None:
        self._number, self._parts, self._rest = 0, list[str](), _BREAKS[0][1]

    def __bool__(self) -> bool:
        return bool(self._parts)

    def add(self, number: int, line: str) -> Iterator[tuple[int, str]]:
        if self._parts and self._rest.fullmatch(line):
            self._parts.append(line.strip())
            if len(line) not in WRAPPED_LENGTHS or len(self._parts) * WRAPPED_LENGTHS.start > MAX_FIELD:
                yield from self.finish()
            return
        yield from self.finish()
        text = line.rstrip()
        for ending, rest in _BREAKS if len(text) in WRAPPED_LENGTHS else ():
            if ending.search(text):
                self._number, self._parts, self._rest = number, [text], rest
                return
        yield number, line

    def finish(self) -> Iterator[tuple[int, str]]:
        parts, self._parts = self._parts, []
        if parts:
            yield self._number, "".join(parts)
