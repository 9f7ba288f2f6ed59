"""Random `Rules` with every kind of part, built around a solution and dug until it is only just the one."""

import numpy as np

import gridwright as gw
from gridwright.core.parts import Group, Line, Relation, Restriction, WeightedSum
from gridwright.core.rules import Rules


def _sudoku(rng):
    box = [[2, 2], [2, 3], [2, 3], [3, 3]][rng.integers(4)]
    size = box[0] * box[1]
    start = np.zeros((size, size), int)
    start[0], start[-1, 0] = rng.permutation(size) + 1, 0
    solution = gw.Sudoku(start, box=box).solve(50).solutions[-1]
    return gw.Sudoku(0 * start, box=box).rules, solution


def _latin(rng, dimensions=2):
    size = 3 + int(rng.integers(2 if dimensions > 2 else 4))
    cells = np.arange(size**dimensions).reshape((size,) * dimensions)
    lines = [line for axis in range(dimensions) for line in np.moveaxis(cells, axis, -1).reshape(-1, size)]
    solution = sum(rng.permutation(size)[index] for index in np.indices(cells.shape)) % size + 1
    return Rules(cells.shape, range(1, size + 1), lines), solution


def _with_blocks(rng):
    """Its groups are short of the numbers, like a Kakuro's."""
    rules, solution = _latin(rng)
    blocks = rng.permutation(rules.size)[: rules.size // 5]
    solution.flat[blocks] = 0
    groups = [cells for group in rules.groups if (cells := [cell for cell in group.cells if cell not in blocks])]
    lines = [(cells, int(solution.flat[cells].sum())) for cells in groups]
    return Rules(rules.shape, range(1, len(solution) + 2), groups, lines, blocks=blocks), solution


def _table(rng, repeats):
    shape = (int(rng.integers(2, 4)), int(rng.integers(3, 5)))
    solution = rng.integers(1, 8, shape) if repeats else 2 * rng.permutation(shape[0] * shape[1]).reshape(shape) + 1
    cells = np.arange(solution.size).reshape(shape)
    lines = [(line, int(solution.flat[line].sum())) for line in (*cells, *cells.T)]
    return Rules(shape, solution.ravel().tolist(), [cells], lines), solution


GRIDS = {
    "sudoku": _sudoku,
    "latin": _latin,
    "cube": lambda rng: _latin(rng, 3),
    "blocks": _with_blocks,
    "arrangement": lambda rng: _table(rng, repeats=False),
    "bag": lambda rng: _table(rng, repeats=True),
}


def _line(_, cells, held, numbers):
    return Line(cells, sum(held), "the line")


def _weighted_sum(rng, cells, held, numbers):
    weights = rng.choice([-2, -1, -1, 0, 1, 1, 1, 10], len(cells)).tolist()
    return WeightedSum(cells, weights, int(np.dot(weights, held)), "the sum")


def _relation(rng, cells, held, numbers):
    tuples = [held[:3], *rng.choice(numbers, (len(numbers) ** len(held[:3]) // 3, len(held[:3]))).tolist()]
    return Relation.allowing(cells[:3], tuples, "the table")


def _restriction(rng, cells, held, numbers):
    return Restriction(cells[:1], [held[0], *rng.choice(numbers, 2).tolist()], "the shading")


def _group(_, cells, held, numbers):
    return Group(list(dict(zip(held, cells, strict=True)).values()), "the extra group")


PARTS = {"line": _line, "sum": _weighted_sum, "relation": _relation, "restriction": _restriction, "group": _group}


def planted(rng, grid, kinds, count):
    """A puzzle with so many parts of these kinds added to the grid, and its one solution."""
    rules, solution = GRIDS[grid](rng)
    parts, free = [], np.flatnonzero(solution)
    for kind in rng.choice([kind for kind in kinds if kind != "group" or not rules.bags], count):
        near = free[np.argsort(abs(free - rng.choice(free)) + rng.choice([1, 12]) * rng.random(len(free)))]
        cells = near[: rng.integers(2, 6)].tolist()
        parts.append(PARTS[kind](rng, cells, solution.flat[cells].tolist(), rules.numbers))
    rules, givens = rules.with_parts(parts), solution.copy()
    for cell in rng.permutation(free):
        givens.flat[cell] = 0
        if gw.Puzzle(rules.with_clues(givens.copy(), None)).count(2) > 1:
            givens.flat[cell] = solution.flat[cell]
    return gw.Puzzle(rules.with_clues(givens, None)), solution
