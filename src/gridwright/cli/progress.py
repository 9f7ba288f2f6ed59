"""Signs of life on standard error, when that is a terminal."""

import sys
import time
from collections.abc import Sequence
from typing import Self

from gridwright.cli.output import notice, status_line
from gridwright.core.words import counted
from gridwright.kernels import clock

QUIET_SECONDS = 1.0  # a short run shows nothing
SECONDS_BETWEEN = 0.1
BAR_WIDTH = 30


class Progress:
    """Says what a first run is compiling, and counts the puzzles unless the results themselves are on show."""

    def __init__(self, shown: bool, total: int | None = None) -> None:
        self._total = total
        self._shown, self._done = shown and sys.stderr.isatty(), 0
        self._started = time.monotonic()
        self._next_update = self._started + QUIET_SECONDS

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            clock.on_compile.append(_say_compiling)
            clock.on_kernels.append(self._show_kernels)
        return self

    def advance(self, puzzles: int) -> None:
        self._done += puzzles
        if self._shown and (now := time.monotonic()) >= self._next_update:
            self._next_update = now + SECONDS_BETWEEN
            status_line(self._bar() + self._status(now - self._started))

    def _status(self, seconds: float) -> str:
        speed = self._done / seconds
        return f"{counted(self._done, 'puzzle')}, {speed:,.{0 if speed >= 10 else 1}f} a second"

    def _bar(self) -> str:
        if not self._total:
            return ""
        return f"[{'#' * (BAR_WIDTH * self._done // self._total):-<{BAR_WIDTH}}] {100 * self._done // self._total}%  "

    def _show_kernels(self, names: Sequence[str]) -> None:
        seconds = time.monotonic() - self._started
        status_line(f"{seconds:.0f} s: compiling {names[-1].replace('_', ' ').strip()}" if names else "")

    def __exit__(self, *_: object) -> None:
        if self._show_kernels in clock.on_kernels:
            clock.on_kernels.remove(self._show_kernels)
        status_line("")


def _say_compiling() -> None:
    clock.on_compile.clear()
    notice("compiling for this computer; that takes a few seconds, the first time only")
