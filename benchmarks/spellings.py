"""Files of puzzles in the usual forms, each with the commands and output formats to time on it."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.records import Record


def saved(lines: Iterable[str], path: Path) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def records(batch: list[Record]) -> Iterator[str]:
    return (json.dumps({"id": f"p{index}"} | record) for index, record in enumerate(batch))


def _rows(record: Record) -> list[str]:
    return ["".join(map(str, row)) for row in record["givens"]]


def _lines(batch: list[Record]) -> Iterator[str]:
    return ("".join(_rows(record)) for record in batch)


def _csv(batch: list[Record]) -> list[str]:
    return ["id,kind,puzzle", *(f"{index},sudoku,{line}" for index, line in enumerate(_lines(batch)))]


def _grids(batch: list[Record]) -> Iterator[str]:
    return ("\n".join([f"Grid {index}", *_rows(record)]) for index, record in enumerate(batch))


OF_SURVO = {"JSON Lines": (records, ["solve jsonl", "count jsonl", "convert jsonl"])}
OF_SUDOKU = OF_SURVO | {
    "lines": (_lines, ["solve line", "solve jsonl"]),
    "CSV": (_csv, ["solve csv"]),
    "grids": (_grids, ["solve text", "convert text"]),
}
