"""CaDiCaL 1.9.5 through python-sat, on the plain encoding of a Sudoku."""

import functools
import importlib.util
import itertools
import time
from typing import Any, NamedTuple

import numpy as np

from benchmarks import checks, records
from benchmarks.records import Record
from benchmarks.timing import timed


class Times(NamedTuple):
    """Seconds for one puzzle."""

    loading: float  # handing the clauses over; listing them is not timed, since all puzzles of a size share them
    first: float  # the search for a solution
    second: float  # the search for another, if it was asked for


def is_installed() -> bool:
    return importlib.util.find_spec("pysat") is not None


@functools.cache
def _rule_clauses(size: int) -> list[list[int]]:
    """Each cell has one number, and each group has each number once: one clause, and another for each pair."""
    variables = np.arange(1, size**3 + 1).reshape(size * size, size)
    groups = records.groups({"kind": "sudoku", "givens": np.zeros((size, size))})
    choices = [*variables.tolist(), *(places for group in groups for places in variables[group.ravel()].T.tolist())]
    pairs = dict.fromkeys(pair for choice in choices for pair in itertools.combinations(choice, 2))
    return [*choices, *([-first, -second] for first, second in pairs)]


def solve(record: Record, *, prove_unique: bool) -> Times:
    """The givens go in first, which lets CaDiCaL drop most clauses as they come."""
    from pysat.solvers import Cadical195

    givens = records.givens(record)
    size, cells = len(givens), np.flatnonzero(givens)
    clauses = (cells * size + givens.ravel()[cells])[:, None].tolist() + _rule_clauses(size)
    loading, solver = timed(lambda: Cadical195(bootstrap_with=clauses))
    with solver:
        start = time.process_time()
        checks.require(solver.solve(), "CaDiCaL finds no solution")
        first = time.process_time() - start
        true = np.flatnonzero(np.array(solver.get_model()) > 0)
        checks.require(checks.solves(record, (true % size + 1).reshape(size, size)), "CaDiCaL gives a wrong solution")
        return Times(loading, first, _rule_out_another(solver, true + 1) if prove_unique else 0)


def _rule_out_another(solver: Any, true: records.Grid) -> float:
    solver.add_clause((-true).tolist())
    seconds, another = timed(solver.solve)
    checks.require(not another, "CaDiCaL finds a second solution")
    return seconds
