"""Constraint classes by the `type` in their records."""

import difflib
import functools
import importlib
import pkgutil
from collections.abc import Mapping
from typing import Any, TypeVar

from gridwright.constraints.constraint import BUILT_IN, Constraint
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
    if missing := sorted(cls.__abstractmethods__) + [name for name in ("type", "noun") if not hasattr(cls, name)]:
        raise InvalidInput(f"the constraint {cls.__name__} needs its {missing[0]}")
    if not _is_built_in(cls) and _is_built_in(constraint_types().get(cls.type, cls)):
        raise InvalidInput(f"there is a constraint of the type {quoted(cls.type)} already")
    _CLASSES[cls.type] = cls
    return cls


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
