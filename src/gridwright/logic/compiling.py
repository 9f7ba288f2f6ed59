"""What to compile ahead for a ladder, on a first run."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from gridwright.core.errors import TooLarge
from gridwright.core.rules import Rules
from gridwright.kernels import ahead
from gridwright.logic.technique import Compiled, Technique, compiled_part

if TYPE_CHECKING:
    from gridwright.logic.ladder import Ladder


def expect(ladder: "Ladder", rules: Rules) -> None:
    ahead.expect(partial(ladder_jobs, ladder, rules))


def ladder_jobs(ladder: "Ladder", rules: Rules) -> list[ahead.Job]:
    return jobs([*ladder.drivers, *searches(ladder.techniques)], rules)


def searches(techniques: Iterable[Technique]) -> Iterator[str]:
    parts = (compiled_part(technique.search) for technique in techniques)
    return (part.function for part in parts if isinstance(part, Compiled))


def jobs(functions: Iterable[str], rules: Rules) -> list[ahead.Job]:
    """For functions that take the techniques' state."""
    from gridwright.logic.compiled.state import layout, width_for

    try:
        return ahead.callbacks(functions, partial(layout, width_for(rules)))
    except TooLarge:  # which is reported if a technique is ever tried
        return []
