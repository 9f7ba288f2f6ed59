"""Constraint classes by the `type` in their records."""

import difflib
import functools
import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from gridwright.constraints.constraint import BUILT_IN, Constraint
from gridwright.constraints.fields import Field
from gridwright.core.errors import InvalidInput
from gridwright.core.frame import Frame
from gridwright.core.values import sized
from gridwright.core.words import quoted

Class = TypeVar("Class", bound=type[Constraint])

MAX_CONSTRAINTS = 4096
_CLASSES: dict[str, type[Constraint]] = {}


def register_constraint(cls: Class) -> Class:
    """A class decorator, after which records may have the class's `type`."""
    if not (isinstance(cls, type) and issubclass(cls, Constraint)):
        raise InvalidInput(f"{quoted(cls)} is not a subclass of Constraint")
    if flaw := next(_flaws(cls), None):
        raise InvalidInput(f"the constraint {cls.__name__} {flaw}")
    if not _is_built_in(cls) and _is_built_in(constraint_types().get(cls.type, cls)):
        raise InvalidInput(f"there is a constraint of the type {quoted(cls.type)} already")
    _CLASSES[cls.type] = cls
    return cls


def _flaws(cls: type[Constraint]) -> Iterator[str]:
    """Slips in a class that would otherwise show only later, and far from their cause."""
    for name in sorted(cls.__abstractmethods__):
        yield f"needs its {name}"
    for name in ("type", "noun", "sentence"):
        if not isinstance(getattr(cls, name, None), str | property | functools.cached_property):
            yield f"needs its {name}, as a string"
    for name, member in vars(cls).items():
        if isinstance(member, type) and issubclass(member, Field):
            yield f"needs brackets in its field: {name} = {member.__name__}()"
        if isinstance(member, Field) and (hasattr(Constraint, name) or name in ("frame", "noun")):
            yield f"has a field that hides its own {name}; call it {name}_, which records still write as {name!r}"


def _is_built_in(cls: type) -> bool:
    return cls.__module__.startswith(BUILT_IN)


@functools.cache
def constraint_types() -> Mapping[str, type[Constraint]]:
    for module in pkgutil.iter_modules(importlib.import_module(BUILT_IN).__path__):
        importlib.import_module(f"{BUILT_IN}.{module.name}")
    return _CLASSES


def read_constraints(records: Any, frame: Frame) -> tuple[Constraint, ...]:
    return tuple(
        [_read(record, index, frame) for index, record in enumerate(sized(records, "constraints", MAX_CONSTRAINTS), 1)]
    )


def _read(record: Any, index: int, frame: Frame) -> Constraint:
    if type(record) is not dict:
        record = record.record() if isinstance(record, Constraint) else record
    if not isinstance(record, dict | Mapping) or not isinstance(name := record.get("type"), str):
        example = '{"type": "thermo", "cells": ["r1c1", "r1c2"]}'
        raise InvalidInput(f"constraint {index} is {quoted(record)}, but must be like {example}")
    if name not in (classes := constraint_types()):
        likely = "".join(f"; did you mean {match!r}?" for match in difflib.get_close_matches(name.lower(), classes, 1))
        raise InvalidInput(f"constraint {index} has the unknown type {quoted(name)}{likely}")
    try:
        return classes[name].from_record(record, frame)
    except InvalidInput as error:
        raise type(error)(f"constraint {index} ({name}): {error}") from None
