"""The kinds of puzzle that there are. Front ends learn of a family only from here."""

from collections.abc import Callable
from importlib import import_module

from gridwright.core.errors import InvalidInput
from gridwright.core.words import listed, quoted
from gridwright.families.kind import Kind, options_in

FOLDERS = ("sudoku", "survo", "magic", "kakuro", "latin")
DEFAULT_KIND = "sudoku"  # what the library takes a bare grid for

_BUILT_IN: list[Kind] = [kind for folder in FOLDERS for kind in import_module(f"gridwright.{folder}.kinds").KINDS]
_by_name = {name: kind for kind in _BUILT_IN for name in (kind.name, *kind.aliases)}


def register_kind(kind: Kind) -> None:
    """Add a kind, so that its records are read and its puzzles generated. It replaces an earlier one of your own."""
    names = (kind.name, *kind.aliases)
    for name in names:
        if _by_name.get(name) in _BUILT_IN:
            raise InvalidInput(f"the kind {quoted(name)} already stands for {_by_name[name].plural}")
    _by_name.update(dict.fromkeys(names, kind))


def kinds(having: Callable[[Kind], object] = bool) -> list[Kind]:
    """All of them or, say, those with a census: `kinds(lambda kind: kind.census)`."""
    return [kind for name, kind in _by_name.items() if name == kind.name and having(kind)]


def kind_named(name: object, having: Callable[[Kind], object] = bool) -> Kind:
    """The one of `kinds(having)` with this name or alias."""
    kind = _by_name.get(name) or _by_name.get(name.strip().lower()) if isinstance(name, str) else None
    if kind is None or not having(kind):
        names = listed((kind.name for kind in kinds(having)), "or", whole=True)
        raise InvalidInput(f"the kind is {quoted(name)}, but must be {names}{_advice(name, having)}")
    return kind


def _advice(name: object, having: Callable[[Kind], object]) -> str:
    """Players call a variant by its rule, such as killer or thermo."""
    for kind in kinds(having) if isinstance(name, str) else ():
        for option in options_in(kind.recipe):
            if option.is_rule and (name == option.name if option.type is bool else name in option.choices):
                return f"; {name} is a rule for the kind {kind.name}"
    return ""
