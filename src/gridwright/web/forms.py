"""What the page's forms are made from: the kinds of puzzle, their generators' options, and the grades that exist."""

from gridwright.bulk.registry import kind_named, kinds
from gridwright.constraints.registry import constraint_types
from gridwright.families.family import Record
from gridwright.families.kind import Kind, Option
from gridwright.web.call import Call

_FIELD_TYPES = {bool: "flag", int: "number", list: "list"}


def generate_keys() -> list[str]:
    """Not all that the library takes: no request may choose the threads or the time, or name a file."""
    options = (option.name for kind in kinds() if kind.recipe for option in kind.recipe.options)
    return list(dict.fromkeys(["kind", "n", "grade", "score", "seed", *options]))


def all_kinds() -> Record:
    return {"kinds": [{"name": kind.name, "title": _title(kind), "options": _fields(kind)} for kind in kinds()]}


def _title(kind: Kind) -> str:
    noun = kind.noun.removeprefix("a ").removeprefix("an ")
    return noun[:1].upper() + noun[1:]


def _fields(kind: Kind) -> list[Record] | None:
    return None if kind.recipe is None else [_field(option) for option in kind.recipe.options if option.label]


def _field(option: Option) -> Record:
    shared = {key: getattr(option, key) for key in ("name", "label", "help", "default", "choices")}
    types = constraint_types() if option.type is list else {}
    nouns = {choice: types[choice].noun for choice in option.choices if choice in types}
    return shared | {"type": _FIELD_TYPES.get(option.type, "text"), "nouns": nouns}


def requested_kind(request: Record) -> Kind:
    """It is taken out of the request. The first is the default."""
    return kind_named(request.pop("kind", kinds()[0].name), lambda kind: kind.recipe)


def grades(call: Call) -> Record:
    request = call.options([key for key in generate_keys() if key not in ("n", "grade", "score", "seed")])
    return {"grades": requested_kind(request).grades(**request)}
