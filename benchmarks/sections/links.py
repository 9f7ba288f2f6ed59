import json
from collections import Counter
from collections.abc import Iterator

import numpy as np

import gridwright as gw
from benchmarks import table
from benchmarks.records import Record
from benchmarks.settings import Settings

SUDOKUPAD_SHARE = 0.36


def run(settings: Settings) -> Iterator[table.Row]:
    """published links and ISS texts: how many are read, and whether any is answered wrongly"""
    if not settings.corpus_file("links/sudokupad.jsonl"):
        yield table.skipped("Read published links", "the corpus")
        return
    typed_or_not, drawn = (_records(settings, f"links/{name}.jsonl") for name in ("fpuzzles", "sudokupad"))
    texts = [{**record, "link": record["iss"]} for record in _records(settings, "variants.jsonl")]
    sets = {
        "f-puzzles links whose typed keys suffice": ([each for each in typed_or_not if each["typed"]], 1),
        "other f-puzzles links": ([each for each in typed_or_not if not each["typed"]], 0),
        "SudokuPad links": (drawn, SUDOKUPAD_SHARE),
        "SudokuMaker links": (_records(settings, "links/sudokumaker.jsonl"), 0),
        "ISS texts": (texts, 1),
    }
    for name, (records, share) in sets.items():
        outcomes = Counter(map(_outcome, records))
        read, target = outcomes["right"] / len(records), f"{share:.0%}, " * bool(share) + "none wrong"
        verdict = table.WRONG if outcomes["wrong"] else table.verdict(read >= share)
        ours = f"{outcomes['right']} right ({read:.1%}), {outcomes['wrong']} wrong"
        yield table.Row(f"{len(records)} {name}", ours, target=target, verdict=verdict)


def _records(settings: Settings, name: str) -> list[Record]:
    return list(map(json.loads, settings.corpus_file(name).read_text("utf-8").splitlines()))


def _outcome(record: Record) -> str:
    """A link with no known solution counts as wrong if it is read, since nothing could show that it is right."""
    try:
        (puzzle,) = gw.parse(json.dumps({"link": record["link"]}), column="link")
    except gw.InvalidInput:
        return "refused"
    result = puzzle.solve()
    if result.timed_out:
        return "undecided"
    numbers = result.solution.ravel().tolist() if result.status == "unique" else []
    spellings = ("".join(np.base_repr(number, base) for number in numbers) for base in (10, 36))  # 16 is also G
    return "right" if numbers and record.get("expect_solution") in spellings else "wrong"
