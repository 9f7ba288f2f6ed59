"""Random Latin puzzles, and a solver for them by OR-Tools that shares no code with Gridwright."""

import itertools
import math

import numpy as np
from ortools.sat.python import cp_model

CLUE_TYPES = {"calcudoku": "arithmetic", "futoshiki": "greater_than", "skyscrapers": "skyscraper"}
KINDS = ["latin", *CLUE_TYPES]


def results(numbers):
    """What each operator makes of them."""
    values = {"+": sum(numbers), "*": math.prod(numbers)}
    if len(numbers) == 2:
        values |= {"-": max(numbers) - min(numbers), "/": max(numbers) / min(numbers)}
    return values


def seen(numbers):
    return sum(number > max(numbers[:place], default=0) for place, number in enumerate(numbers))


def obeys(clue, numbers):
    if clue["type"] == "arithmetic":
        return any(value == clue["value"] and clue["op"] in (op, None) for op, value in results(numbers).items())
    return numbers[0] > numbers[1] if clue["type"] == "greater_than" else seen(numbers) == clue["count"]


def random_record(kind, random):
    """Its clues lie anywhere, and may overlap. Most are true of one square."""
    size = int(random.integers(2, 6))
    square = ((random.permutation(size)[:, None] + random.permutation(size)) % size + 1).tolist()
    places, constraints = list(itertools.product(range(1, size + 1), repeat=2)), []
    for _ in range(0 if kind == "latin" else random.integers(1, 3 * size)):
        length = 2 if kind == "futoshiki" else random.integers(1, 5)
        cells = [list(places[index]) for index in random.permutation(len(places))[:length]]
        numbers, slip = [square[row - 1][column - 1] for row, column in cells], int(random.random() < 0.05)
        op, value = list(results(numbers).items())[random.integers(len(results(numbers)))]
        fields = {
            "calcudoku": {"op": op if random.random() < 0.7 else None, "value": int(value) + slip},
            "futoshiki": {"cells": cells if numbers[0] > numbers[-1] else cells[::-1]},
            "skyscrapers": {"count": seen(numbers) - slip},
        }
        constraints.append({"type": CLUE_TYPES[kind], "cells": cells} | fields[kind])
    givens = np.array(square) * (random.random((size, size)) < random.uniform(0, 0.5))
    return {"kind": kind, "givens": givens.tolist(), "constraints": constraints}


def solutions(record, limit):
    """Up to so many, each as a list of rows."""
    givens, model = np.array(record["givens"]), cp_model.CpModel()
    size = len(givens)
    cells = np.array([[model.new_int_var(int(given) or 1, int(given) or size, "") for given in row] for row in givens])
    for line in [*cells, *cells.T]:
        model.add_all_different(line)
    for clue in record.get("constraints", ()):
        places = [map(int, cell[1:].split("c") if isinstance(cell, str) else cell) for cell in clue["cells"]]
        ways = [way for way in itertools.product(range(1, size + 1), repeat=len(places)) if obeys(clue, way)]
        model.add_allowed_assignments([cells[row - 1, column - 1] for row, column in places], ways)
    found = []

    class Collect(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.append([list(map(self.value, row)) for row in cells])
            if len(found) == limit:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions, solver.parameters.num_workers = True, 1
    solver.solve(model, Collect())
    return found
