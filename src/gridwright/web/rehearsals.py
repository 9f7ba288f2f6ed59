"""What visitors will ask for, done once in the background so that its kernels are in the cache by then."""

import json
import os
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

from gridwright.bulk.generation import generate
from gridwright.bulk.registry import kinds
from gridwright.kernels import ahead
from gridwright.kernels.pool import available_cores
from gridwright.lessons.catalogue import lessons
from gridwright.lessons.practice import example_game, hint_with, practice_game
from gridwright.web.call import Call
from gridwright.web.editor import analysis, buttons, edits

LOWEST_PRIORITY = 19


def start() -> None:
    """A child passes over a job that another process is at, so the earlier jobs are offered again before each."""
    from gridwright.kernels.cache import folder

    jobs = pending(cache) if (cache := folder()) else []
    ahead.start(job for end in range(len(jobs)) for job in jobs[: end + 1])


def pending(cache: Path) -> list[ahead.Job]:
    """A rehearsal leaves a stamp, which holds until the source is edited. So a warm server starts no process."""
    edited = max(path.stat().st_mtime_ns for path in Path(str(files("gridwright"))).rglob("*.py"))
    stamps = {name: cache / f"rehearsed-{name}-{edited}" for name in _rehearsals()}
    return [partial(_rehearse, name, stamp) for name, stamp in stamps.items() if not stamp.exists()]


def _rehearse(name: str, stamp: Path) -> None:
    if available_cores() == 1 and hasattr(os, "setpriority"):  # with more, one is left free for the visitor
        os.setpriority(os.PRIO_PROCESS, 0, LOWEST_PRIORITY)
    if not stamp.exists():
        _rehearsals()[name]()
        stamp.touch()


def _rehearsals() -> dict[str, Callable[[], object]]:
    """The most needed come first."""
    return {
        "first-game": partial(_play, "sudoku", grade="easy"),
        "hard-game": partial(_play, "sudoku", grade="hard"),
        "setting": _set_a_variant,
        "variant": partial(_play, "sudoku", size=6, constraints=["thermo", "arrow"]),
        "killer": partial(_play, "sudoku", killer=True),
        **{kind.name: partial(_play, kind.name, grade="hard") for kind in kinds(lambda kind: kind.recipe)},
        "extreme-game": partial(_play, "sudoku", grade="extreme"),
        "lessons": _learn,
    }


def _play(kind: str, **options: Any) -> None:
    (puzzle,) = generate(kind, seed=1, threads=1, timeout=None, **options)
    puzzle.hint(timeout=None)
    puzzle.explain(timeout=None)
    puzzle.rate(None).record()


def _set_a_variant() -> None:
    thermo = {"type": "thermo", "cells": ["r1c1", "r1c2", "r2c3"]}
    draft = edits.new(_call(record={"kind": "sudoku", "givens": "." * 36, "constraints": [thermo]}))["draft"]
    list(analysis.analyse(_call(draft=draft)))
    buttons.suggest(_call(draft=draft, tool="type:thermo"))
    buttons.spare(_call(draft=buttons.unique(_call(draft=draft, tool="type:thermo"))["draft"]))


def _call(**request: Any) -> Call:
    return Call(json.dumps(request).encode(), {}, None, lambda *_: None)


def _learn() -> None:
    for lesson in lessons().values():
        hint_with(example_game(lesson.technique), lesson.technique)
        for puzzle in lesson.puzzles:
            practice_game(lesson, puzzle, np.random.default_rng(1))
