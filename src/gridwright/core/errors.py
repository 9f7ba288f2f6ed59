"""Every error that Gridwright raises on purpose."""


class GridwrightError(Exception):
    """The base of them all."""


class InvalidInput(GridwrightError, ValueError):
    """A puzzle, a file or an option that is not well formed. The message names the place and the cause."""


class AmbiguousInput(InvalidInput):
    """Input that could be more than one kind of puzzle."""


class TooLarge(InvalidInput):
    """Input past a stated limit of size."""


class RunFailure(InvalidInput):
    """A run that is stopped by where it was to work or to write, and not by what it read."""


class TimedOut(GridwrightError, TimeoutError):
    """The time ran out. `count` is how many solutions had been found by then."""

    def __init__(self, count: int = 0) -> None:
        super().__init__(count)
        self.count = count

    def __str__(self) -> str:
        return f"timed out; solutions found so far: {self.count}"


class Unprintable(GridwrightError, ValueError):
    """A puzzle with no answer to print."""


class NotUnique(GridwrightError, ValueError):
    """A question that needs a puzzle with just one solution. `status` is `none` or `multiple`."""

    def __init__(self, status: str, reason: str | None) -> None:
        super().__init__(status, reason)
        self.status, self.reason = status, reason

    def __str__(self) -> str:
        return f"the puzzle has {'no' if self.status == 'none' else 'more than one'} solution; {self.reason}"
