"""The types of constraint that a user asks a generator for."""

import difflib
import re
from collections.abc import Iterator
from typing import Any

from gridwright.constraints.constraint import Constraint
from gridwright.constraints.registry import constraint_types
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Frame
from gridwright.core.values import sized
from gridwright.core.words import listed, quoted

MOST_NAMES = 200
ALIASES = {
    "killer": ("cage",),
    "kropki": ("difference", "ratio"),
    "odd_even": ("odd", "even"),
    "non_consecutive": ("negative",),
}


def checked_types(names: Any, frame: Frame) -> tuple[type[Constraint], ...]:
    """From a list of names, or a text with commas between them. Their order makes no difference."""
    names = names.replace(",", " ").split() if isinstance(names, str) else sized(names, "the constraints", MOST_NAMES)
    kinds = sorted({kind for name in names for kind in _named(name)}, key=lambda kind: kind.type)
    for kind in kinds:
        if flaw := kind.why_not_generated(frame):
            raise InvalidInput(f"these puzzles cannot have {kind.type}: {flaw}")
    return tuple(kinds)


def _named(name: Any) -> Iterator[type[Constraint]]:
    if not isinstance(name, str):
        raise InvalidInput(f'the constraints to generate are names, such as "thermo", and not {quoted(name)}')
    known, spelling = constraint_types(), re.sub("[ -]", "_", name.strip().lower())
    for each in [name] if name in known else ALIASES.get(spelling, [spelling]):
        if each not in known:
            close = difflib.get_close_matches(each, [*known, *ALIASES])
            advice = f"did you mean {listed(close, 'or')}?" if close else f"choose from {', '.join(sorted(known))}"
            raise InvalidInput(f"{quoted(name)} is not a type of constraint; {advice}")
        yield known[each]
