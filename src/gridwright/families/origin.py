"""What the reader knows of a puzzle that is no part of its record."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


class Header(NamedTuple):
    """The columns of a data set, which has one puzzle a row."""

    names: tuple[str, ...]
    puzzle: int
    solution: int | None = None


class Origin(NamedTuple):
    guess: str = ""  # how the input was read, if it could have meant something else
    header: Header | None = None
    row: Sequence[Any] = ()  # the cells under that header, as they came

    def with_columns(self, cells: Mapping[str, Any]) -> "Origin":
        header = self.header or Header((), -1)
        names, row = (*header.names, *cells), (*self.row[: len(header.names)], *cells.values())
        return Origin(self.guess, header._replace(names=names), row) if cells else self


NO_ORIGIN = Origin()
