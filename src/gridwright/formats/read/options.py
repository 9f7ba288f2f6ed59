"""What the user tells the reader, and how it tells the user of what it passed over."""

import warnings
from collections.abc import Callable
from typing import NamedTuple


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=2)


class Options(NamedTuple):
    kind: str | None = None
    column: str | None = None  # or key, that holds the puzzle
    labels: bool | None = None  # whether grids have row or column labels, if the user has said
    ignore_unread: bool = False  # whether a link is read even if some of it was not understood
    answers: str | None = None  # a column that is carried as it stands, whatever it holds
    may_lack_column: bool = False  # for a second input, which need not be laid out like the first
    suffix: str = ""  # of the file's name
    remark: Callable[[str], None] = _warn  # for what looks like a puzzle, but was set aside on purpose

    def silenced(self) -> "Options":
        """For a trial reading, whose remarks the real one will make."""
        return self._replace(remark=lambda _: None)
