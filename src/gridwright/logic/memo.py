"""Puzzles that come one after another often differ only in their givens."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

from gridwright.core.rules import Rules

Answer = TypeVar("Answer")


def without_givens(rules: Rules) -> tuple[Any, ...]:
    """Everything else about the rules. It is quick to compare, since such rules share their parts, but slow to hash."""
    return rules.parts, rules.numbers, rules.copies, rules.shape, rules.blocks, rules.candidates


def remembering_last(function: Callable[[Rules], Answer]) -> Callable[[Rules], Answer]:
    """For a function of the rules that takes no notice of the givens."""
    last: list[tuple[Any, Any, Any]] = [(None, None, None)]

    @functools.wraps(function)
    def remembered(rules: Rules) -> Answer:
        last_rules, last_key, answer = last[0]
        if rules is not last_rules:
            key = without_givens(rules)
            answer = answer if key == last_key else function(rules)
            last[0] = rules, key, answer
        return answer  # type: ignore[no-any-return]

    return remembered
