"""An independent solver: OR-Tools, on a model made straight from a record. It shares no code with Gridwright."""

import numpy as np
from ortools.sat.python import cp_model


def all_solutions(record, limit=200):
    """The set of solutions, each as a flat tuple; or None if there are more than `limit`."""
    givens, model = np.array(record["givens"]), cp_model.CpModel()
    numbers = record.get("numbers") or range(1, (len(givens) if record["kind"] == "sudoku" else givens.size) + 1)
    numbers = range(10) if record["kind"] == "kakuro" else numbers
    domain = cp_model.Domain.from_values(list(numbers))
    cells = np.array([model.new_int_var_from_domain(domain, "") for _ in range(givens.size)]).reshape(givens.shape)
    for cell, given in zip(cells.flat, givens.flat, strict=True):
        if given:
            model.add(cell == int(given))
    {"sudoku": _sudoku, "survo": _survo, "magic": _magic, "kakuro": _kakuro}[record["kind"]](
        model, cells, record, numbers
    )

    found = set()

    class Collect(cp_model.CpSolverSolutionCallback):
        def on_solution_callback(self):
            found.add(tuple(self.value(cell) for cell in cells.flat))
            if len(found) > limit:
                self.stop_search()

    solver = cp_model.CpSolver()
    solver.parameters.enumerate_all_solutions, solver.parameters.num_workers = True, 1
    solver.solve(model, Collect())
    return found if len(found) <= limit else None


def _kakuro(model, cells, record, _):
    named = {f"r{row + 1}c{column + 1}": cell for (row, column), cell in np.ndenumerate(cells)}
    for name, cell in named.items():
        model.add(cell > 0 if any(name in run["cells"] for run in record["runs"]) else cell == 0)
    for run in record["runs"]:
        model.add_all_different(named[name] for name in run["cells"])
        model.add(sum(named[name] for name in run["cells"]) == run["sum"])


def _survo(model, cells, record, numbers):
    places = [model.new_int_var(0, cells.size - 1, "") for _ in cells.flat] if "numbers" in record else []
    model.add_all_different(places or cells.flat)
    for place, cell in zip(places, cells.flat, strict=False):
        model.add_element(place, numbers, cell)
    for line, total in zip([*cells, *cells.T], record["row_sums"] + record["column_sums"], strict=True):
        model.add(sum(line) == total)


def _magic(model, cells, record, numbers):
    order, kind = len(cells), record.get("type", "magic")
    model.add_all_different(cells.flat)
    total = record.get("sum") or sum(cells[0])
    shifts = {"semi-magic": 0, "pandiagonal": order}.get(kind, 1)
    diagonals = [np.roll(side, shift, axis=1).diagonal() for side in (cells, cells[::-1]) for shift in range(shifts)]
    for line in [*cells, *cells.T, *diagonals]:
        model.add(sum(line) == total)
    if kind == "most-perfect":
        dominoes = cells + np.roll(cells, 1, axis=0)
        for square in (dominoes + np.roll(dominoes, 1, axis=1)).flat:
            model.add(order * square == 4 * total)
        for pair in (cells + np.roll(cells, order // 2, axis=(0, 1))).flat:
            model.add(order * pair == 2 * total)
    if kind == "associative":
        for cell, opposite in zip(cells.flat, cells[::-1, ::-1].flat, strict=True):
            model.add(order * (cell + opposite) == 2 * total)


def _sudoku(model, cells, record, _):
    size, (height, width) = len(cells), record["box"]
    rows, columns = np.indices(cells.shape)
    regions = np.array(record.get("regions", rows // height * size + columns // width))
    groups = [*cells, *cells.T, *(cells[regions == region] for region in np.unique(regions))]
    if record.get("diagonals"):
        groups += [cells.diagonal(), cells[::-1].diagonal()]
    if record.get("windows"):
        corners = {4: [(1, 1)], 6: [(1, 1)], 9: [(1, 1), (1, 5), (5, 1), (5, 5)]}[size]
        groups += [cells[top : top + height, left : left + width].ravel() for top, left in corners]
    for cage in record.get("cages", ()):
        groups.append([cells[row - 1, column - 1] for row, column in cage["cells"]])
        model.add(sum(groups[-1]) == cage["sum"])
    for group in groups:
        model.add_all_different(group)
