import json
import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection
from itertools import chain
from random import Random

from benchmarks import table
from benchmarks.checks import require
from benchmarks.records import Record
from benchmarks.server import PATIENCE, Request, Server, served
from benchmarks.settings import Settings
from gridwright.families.text.symbols import grid_from

CANDIDATES_SECONDS, REDRAW_SECONDS = 0.1, 0.03
SAMPLE = slice(0, None, 9)
PATIENCE_FOR_ONE = 1.0  # seconds; a slower one counts as slow, and is not waited for


def run(settings: Settings) -> Iterator[table.Row]:
    """the editor, through the web API: redrawing after an edit, and true candidates"""
    if not (path := settings.corpus_file("variants.jsonl")):
        yield table.skipped("Editor", "the corpus")
        return
    records, random = list(map(json.loads, path.read_text().splitlines()))[SAMPLE], Random(settings.seed)
    drafts = [_thinned(record, random) for record in records]
    with served() as server:
        edit = {"action": "draw", "cells": [[1, 1], [2, 2], [2, 3]], "at": [0.5, 0.5]}
        edits = [Request("edit", {"draft": draft, "tool": "type:thermo", "edit": edit}) for draft in drafts]
        yield table.within_time("Editor, an edit's redraw, median", server.timed_answers(edits)[0], REDRAW_SECONDS)
        for _ in range(2):
            times = [_candidates(server, *pair) for pair in zip(drafts, records, strict=True)]
    work = f"Editor, true candidates of {len(drafts)} published puzzles less a third of their clues"
    yield table.within_time(f"{work}, median", statistics.median(times), CANDIDATES_SECONDS)
    yield table.Row(f"{work}: over {PATIENCE_FOR_ONE:g} s", str(sum(seconds > PATIENCE_FOR_ONE for seconds in times)))


def _thinned(record: Record, random: Random) -> Record:
    """A clue is a given or a constraint."""
    givens, constraints = grid_from(record["givens"]).copy(), record["constraints"]
    clues = [*givens.ravel().nonzero()[0].tolist(), *range(givens.size, givens.size + len(constraints))]
    removed = set(random.sample(clues, round(len(clues) / 3)))
    givens.flat[[clue for clue in removed if clue < givens.size]] = 0
    kept = [each for clue, each in enumerate(constraints, givens.size) if clue not in removed]
    layout = {key: record[key] for key in ("kind", "box", "regions") if key in record}
    return layout | {"givens": givens.tolist(), "constraints": kept}


def _candidates(server: Server, draft: Record, record: Record) -> float:
    """The seconds until they are complete, with their picture. They must include the published solution."""
    start = time.perf_counter()
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)) as connection:
        connection.request("POST", "/api/analyse", json.dumps({"draft": draft}).encode())
        with connection.getresponse() as reply:
            for line in map(json.loads, reply):
                if (seconds := time.perf_counter() - start) > PATIENCE_FOR_ONE or line.get("complete"):
                    break
    require(seconds > PATIENCE_FOR_ONE or "candidates" in line, f"no candidates for {record['id']}")
    if line.get("complete"):
        cells = zip(grid_from(record["expect_solution"]).flat, chain(*line["candidates"]), strict=True)
        require(all(number in marks for number, marks in cells), f"a true candidate is missing in {record['id']}")
    return seconds
