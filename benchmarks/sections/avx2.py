import multiprocessing
import os
import platform
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from unittest import mock

from benchmarks import table
from benchmarks.peers.native import NativeSolver
from benchmarks.sections import sudoku
from benchmarks.settings import Settings

AVX2_ALONE = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""}
TARGETS = {"hardest_1905": 3, "hardest_1106": 3}


def run(settings: Settings) -> Iterator[table.Row]:
    """the section sudoku, compiled for AVX2 alone, against peers that are built likewise"""
    if platform.machine() != "x86_64":
        yield table.skipped("Sudoku with AVX2 alone", "an x86 processor")
        return
    # Numba chooses its processor once, at import.
    with mock.patch.dict(os.environ, AVX2_ALONE), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        yield from pool.submit(_rows, replace(settings, native_solvers=())).result()


def _rows(settings: Settings) -> list[table.Row]:
    rows = sudoku.rows(replace(settings, native_solvers=tuple(map(NativeSolver.load, settings.avx2_peers))), TARGETS)
    return [row._replace(work=f"{row.work}, AVX2 alone") for row in rows]
