"""Signs of life on standard error, when that is a terminal."""

import sys
import time
from typing import TYPE_CHECKING, Self

from gridwright.cli.output import notice
from gridwright.core.words import counted
from gridwright.kernels import clock

if TYPE_CHECKING:
    from rich.console import Console

QUIET_SECONDS = 1.0  # a short run shows nothing
SECONDS_BETWEEN = 0.1
BAR_WIDTH = 30


class Progress:
    """Says once that a first run is compiling, and counts the puzzles unless the results themselves are on show."""

    def __init__(self, shown: bool, total: int | None = None) -> None:
        self._total = total
        self._shown, self._done = shown and sys.stderr.isatty(), 0
        self._started = time.monotonic()
        self._next_update = self._started + QUIET_SECONDS
        self._console: Console | None = None

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            clock.on_compile.append(_say_compiling)
        return self

    def advance(self, puzzles: int) -> None:
        self._done += puzzles
        if self._shown and (now := time.monotonic()) >= self._next_update:
            self._next_update = now + SECONDS_BETWEEN
            self._show(self._bar() + self._status(now - self._started))

    def _status(self, seconds: float) -> str:
        speed = self._done / seconds
        return f"{counted(self._done, 'puzzle')}, {speed:,.{0 if speed >= 10 else 1}f} a second"

    def _bar(self) -> str:
        if not self._total:
            return ""
        return f"[{'#' * (BAR_WIDTH * self._done // self._total):-<{BAR_WIDTH}}] {100 * self._done // self._total}%  "

    def _show(self, text: str) -> None:
        """The cursor stays visible and returns to the line's start, so an abrupt exit leaves the terminal sound."""
        from rich.console import Console
        from rich.control import Control
        from rich.segment import ControlType

        self._console = self._console or Console(stderr=True)
        self._console.control(Control((ControlType.ERASE_IN_LINE, 2)))
        self._console.print(text, style="dim", end="\r", highlight=False, markup=False)

    def clear(self) -> None:
        if self._console:
            self._show("")

    def __exit__(self, *_: object) -> None:
        self.clear()


def _say_compiling() -> None:
    clock.on_compile.clear()
    notice("compiling for this computer; that takes a few seconds, the first time only")
