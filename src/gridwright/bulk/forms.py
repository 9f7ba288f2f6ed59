"""Each family's text form, through the registry."""

from collections.abc import Callable
from functools import cache
from typing import Any

from gridwright.bulk.registry import kind_named, kinds
from gridwright.families.family import Family
from gridwright.families.kind import Lazy, loaded
from gridwright.families.text.form import TextForm


@cache
def _made(lazy: Lazy | None) -> TextForm[Any]:
    make: Callable[[], TextForm[Any]] = loaded(lazy) if lazy else TextForm
    return make()


def form_named(kind: str) -> TextForm[Any]:
    return _made(kind_named(kind).text)


def form_of(puzzle: Family) -> TextForm[Any]:
    """A kind that is not registered is written as a plain grid."""
    return _made(next((kind.text for kind in kinds() if kind.name == puzzle.kind), None))


def forms(only: str | None = None) -> dict[str, TextForm[Any]]:
    """By the kinds' names: all of them, or only one."""
    return {kind.name: _made(kind.text) for kind in ([kind_named(only)] if only else kinds())}
