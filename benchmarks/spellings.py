"""Files of puzzles in the usual forms, each with the commands and output formats to time on it."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path

import gridwright as gw
from benchmarks.records import Record
from gridwright.formats.write.lines import puzzle_line


def saved(lines: Iterable[str], path: Path) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return path


def records(batch: list[Record]) -> Iterator[str]:
    return (json.dumps({"id": f"p{index}"} | record) for index, record in enumerate(batch))


def _rows(record: Record) -> list[str]:
    return ["".join(map(str, row)) for row in record["givens"]]


def _line(record: Record) -> str:
    return puzzle_line(gw.Survo.from_record(record)) if record["kind"] == "survo" else "".join(_rows(record))


def _lines(batch: list[Record]) -> Iterator[str]:
    return map(_line, batch)


def _csv(batch: list[Record]) -> list[str]:
    return ["id,kind,puzzle", *(f"{index},{record['kind']},{_line(record)}" for index, record in enumerate(batch))]


def _solved(batch: list[Record]) -> Iterator[str]:
    solutions = gw.solve_many(gw.parse("\n".join(records(batch)))).solutions.tolist()
    return records([record | {"solution": grid} for record, grid in zip(batch, solutions, strict=True)])


def _grids(batch: list[Record]) -> Iterator[str]:
    return ("\n".join([f"Grid {index}", *_rows(record)]) for index, record in enumerate(batch))


OF_SURVO = {
    "JSON Lines": (records, ["solve jsonl", "count jsonl", "convert jsonl"]),
    "lines": (_lines, ["solve line", "solve jsonl"]),
    "CSV": (_csv, ["solve csv"]),
    "solved JSON Lines": (_solved, ["check jsonl"]),
}
OF_SUDOKU = OF_SURVO | {"grids": (_grids, ["solve text", "convert text"])}
