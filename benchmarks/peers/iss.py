"""Interactive Sudoku Solver, in one node process that stays warm."""

import json
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.checks import require
from benchmarks.records import Record

Ask = Callable[[str, str], tuple[float, str]]  # from a task and a puzzle's text to the seconds and the answer

DRIVER = Path(__file__).with_suffix(".mjs")


@contextmanager
def running(folder: Path) -> Iterator[Ask]:
    with subprocess.Popen(
        ["node", DRIVER, folder.resolve()], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:

        def ask(task: str, text: str) -> tuple[float, str]:
            print(json.dumps({"task": task, "text": text}), file=node.stdin, flush=True)
            require(bool(line := node.stdout.readline()), f"ISS stopped at {text}")
            reply = json.loads(line)
            return reply["seconds"], reply["answer"]

        yield ask


def text_of(record: Record) -> str | None:
    """A 9×9 Sudoku as ISS reads it, if it has only the commonest constraints."""
    clauses = [_clause(constraint) for constraint in record["constraints"]]
    if record.get("box") != [3, 3] or "regions" in record or None in clauses:
        return None
    givens = [f"R{cell // 9 + 1}C{cell % 9 + 1}_{given}" for cell, given in enumerate(record["givens"]) if given != "."]
    return "".join(clauses) + "".join(f".~{given}" for given in givens)


def _clause(constraint: Record) -> str | None:
    match constraint:
        case {"type": "cage", "sum": int(total)}:
            start = f"Cage~{total}"
        case {"type": "little_killer", "sum": total}:
            start = f"Sum~{total}"
        case {"type": "arrow", "bulb": [bulb]}:
            start = f"Arrow~{bulb.upper()}"
        case {"type": "whisper", "difference": difference}:
            start = f"Whisper~{difference}"
        case {"type": "thermo" | "renban" | "between" | "anti_knight" | "anti_king" as name}:
            start = name.title().replace("_", "")
        case {"type": "difference", "value": 1}:
            start = "WhiteDot"
        case {"type": "ratio", "value": 2}:
            start = "BlackDot"
        case {"type": "xv", "sum": total}:
            start = f"Sum~{total}"
        case {"type": "diagonal", "direction": direction}:
            start = f"Diagonal~{1 if direction == 'up' else -1}"
        case _:
            return None
    return "." + "~".join([start, *map(str.upper, constraint.get("cells", ()))])
