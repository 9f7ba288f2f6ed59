"""Puzzle files, read without Gridwright so that a fault in its readers cannot hide here."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.random import Generator

from benchmarks import samples
from benchmarks.records import Grids, Record

SUFFIXES = (".txt", ".jsonl", ".dat")
SUDOKU_SETS = ("easy36", "minimal", "17_givens", "top1465", "hardest_1905", "hardest_1106", "serg")
CORPUS = (
    *(f"sudoku/{name}.txt" for name in SUDOKU_SETS),
    "survo/open_5x5_unique.jsonl",
    "survo/published.jsonl",
    "hard_cases.jsonl",
    "magic/csplib019/*.dat",
)
MADE_UP_COUNT = 2000
SYMBOLS = b"0123456789ABCDEFGHIJKLMNOP"


@dataclass(frozen=True)
class Inputs:
    files: tuple[Path, ...]

    @classmethod
    def from_corpus(cls, folder: Path) -> "Inputs":
        files = tuple(path for pattern in CORPUS for path in sorted(folder.glob(pattern)))
        if not files:
            raise ValueError(f"{folder} holds none of the corpus's files; benchmarks/README.md lists them")
        return cls(files)

    def sudoku_sets(self, rng: Generator) -> dict[str, Grids]:
        return {path.stem: read_sudoku(path) for path in self._with_suffix(".txt")} or {
            "easy36": samples.random_sudoku(MADE_UP_COUNT, 36, rng),
            "minimal": samples.random_sudoku(MADE_UP_COUNT, 0, rng),
        }

    def easy_and_hard(self, rng: Generator) -> tuple[Grids, Grids]:
        sets = self.sudoku_sets(rng)
        first, *_, last = [*sets.values()] * 2
        return sets.get("easy36", first), sets.get("hardest_1905", last)

    def case_sets(self) -> dict[str, list[Record]]:
        """Files whose records name the status to expect."""
        return {name: found for name, found in self._record_sets().items() if "expect" in found[0]}

    def survo_sets(self) -> dict[str, list[Record]]:
        """The other files of records, which must hold Survo puzzles with one solution."""
        return {name: found for name, found in self._record_sets().items() if "expect" not in found[0]}

    def magic_completions(self) -> list[Record]:
        return [_read_csplib(path) for path in self._with_suffix(".dat")]

    def _record_sets(self) -> dict[str, list[Record]]:
        return {path.stem: found for path in self._with_suffix(".jsonl") if (found := _read_records(path))}

    def _with_suffix(self, suffix: str) -> list[Path]:
        return [path for path in self.files if path.suffix == suffix]


def read_sudoku(path: Path, size: int = 9) -> Grids:
    symbols = SYMBOLS[: size + 1]
    lines = re.findall(rb"^[%s.]{%d}(?![%s.])" % (symbols, size * size, symbols), path.read_bytes(), re.MULTILINE)
    if not lines:
        raise SystemExit(f"{path} has no line that starts with a {size}x{size} Sudoku")
    numbers = b"".join(lines).replace(b".", b"0").translate(bytes.maketrans(symbols, bytes(range(size + 1))))
    return np.frombuffer(numbers, np.uint8).reshape(-1, size, size).copy()


def _read_records(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line.strip()]


def _read_csplib(path: Path) -> Record:
    order, _, *triples = map(int, path.read_text("ascii").split())
    rows, columns, numbers = np.array(triples, np.int64).reshape(-1, 3).T
    grid = np.zeros((order, order), np.int64)
    grid[rows - 1, columns - 1] = numbers
    return {"kind": "magic", "givens": grid.tolist()}
