import json
import tempfile
import time
from collections.abc import Iterator
from typing import Any

from benchmarks import table
from benchmarks.checks import require
from benchmarks.server import Request, Server, served
from benchmarks.settings import Settings

PAUSE = 10  # seconds between tasks; a real visitor takes longer
DRAFT = {"kind": "sudoku", "givens": "." * 81, "constraints": [{"type": "thermo", "cells": ["r1c1", "r1c2", "r1c3"]}]}


def run(settings: Settings) -> Iterator[table.Row]:
    """a first visitor's waits, from the start of a server with an empty compile cache"""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache, served(cache) as server:
        start = time.perf_counter()
        for task in _visit(server, settings.seed):
            yield table.Row(f"First visit, {task}", table.duration(time.perf_counter() - start))
            time.sleep(PAUSE)
            start = time.perf_counter()


def _visit(server: Server, seed: int) -> Iterator[str]:
    """Names each task when it is done."""

    def ask(name: str, body: Any = None) -> Any:
        status, reply = server.send(Request(name, body))
        require(status == 200, f"{name} was refused: {reply!r}")
        return json.loads(reply.splitlines()[-1])

    def new(**options: Any) -> Any:
        return ask("generate", {"seed": seed, **options})["puzzles"][0]["record"]

    puzzle = new(grade="easy")
    yield "the first puzzle"
    ask("hint", puzzle)
    yield "a hint"
    ask("crux", new(grade="hard"))
    yield "a hard Sudoku and its crux"
    ask("example?technique=XY-wing")
    ask("practice?technique=XY-wing")
    yield "a lesson and its practice"
    ask("suggest", ask("draft", {"record": DRAFT}))
    yield "a suggested clue for a Thermo Sudoku"
    ask("hint", new(constraints=["thermo"]))
    yield "a new Thermo Sudoku and a hint"
    ask("hint", new(kind="kakuro"))
    yield "a new Kakuro and a hint"
