"""The reference of constraints, from the registry: each class's fields, docstring and sentence."""

import json
from collections.abc import Iterator
from typing import Any

from gridwright.constraints import fields
from gridwright.constraints.constraint import BUILT_IN, Constraint
from gridwright.constraints.gestures import Gesture, gesture_of
from gridwright.constraints.registry import constraint_types
from gridwright.core.words import listed
from manual.samples import SAMPLES

OPENING = """\
<!-- Made from the registry by `python -m manual`. Edit the classes in constraints/types/, not this page. -->

# Every constraint

These are the types that a puzzle's [`constraints`](constraints.md) may have. In the rules, v1 … vk are the numbers in
`cells`, in order. Numbers may repeat unless the rule says otherwise.
"""
# Each section's title and note, by the gestures that put its types on a grid. The rest are cells and sets.
SECTIONS = {
    Gesture.SWITCH: ("The whole grid", "These have no `cells`."),
    Gesture.REGION: ("Cells and sets", "The cells need not touch."),
    Gesture.EDGE: ("Pairs", "`cells` lists two."),
    Gesture.PATH: ("Paths", "A closed path repeats its first cell at the end, and a branching path is several paths."),
    Gesture.OUTSIDE: ("Outside clues", "`cells` run from the clue inwards."),
}


def _section(cls: type[Constraint]) -> Gesture:
    return gesture if (gesture := gesture_of(cls)) in SECTIONS else Gesture.REGION


def _field(cls: type[Constraint], key: str, field: fields.Field[Any]) -> str:
    inner = field.inner[0] if isinstance(field, fields.Optional) else field
    remarks = []
    if isinstance(inner, fields.Choice):
        remarks.append(listed([f"`{choice}`" for choice in inner.choices], "or", whole=True))
    if key == "cells" and _section(cls) is Gesture.PATH and not inner.repeats:
        remarks.append("each once")
    if field.default is not fields.REQUIRED:
        remarks.append(f"by default `{json.dumps(field.default)}`" if field.default else "optional")
    return f"`{key}` ({'; '.join(remarks)})" if remarks else f"`{key}`"


def _row(cls: type[Constraint]) -> str:
    keys = ", ".join(_field(cls, key, field) for key, field in cls.fields.items())
    return f"| `{cls.type}` | {keys} | {cls.__doc__} |"


def _lines() -> Iterator[str]:
    yield OPENING
    built_in = [cls for cls in constraint_types().values() if cls.__module__.startswith(BUILT_IN)]
    for section, (title, note) in SECTIONS.items():
        classes = sorted((cls for cls in built_in if _section(cls) is section), key=lambda cls: cls.type)
        yield from (f"## {title}", "", note, "", "| Type | Fields | Rule |", "|---|---|---|", *map(_row, classes), "")
        examples = [json.dumps({"type": cls.type, **SAMPLES[cls.type]}) for cls in classes if cls.type in SAMPLES]
        yield from ("```json", *examples, "```", "")


def reference() -> str:
    return "\n".join(_lines())
