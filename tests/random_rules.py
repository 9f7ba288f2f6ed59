"""Small random `Rules` with every kind of part, and their solutions by trying everything."""

import itertools

import numpy as np

import gridwright as gw
from gridwright.core import checker
from gridwright.core.machines import occurring
from gridwright.core.parts import Relation, WeightedSum
from gridwright.search.deadline import Deadline
from gridwright.search.general.solver import General
from gridwright.search.learning.solver import Learning
from gridwright.search.sliced.solver import Sliced

POOLS = ([1, 2, 3], [1, 2, 3, 4], [3, 4, 5, 6], [1, 2, 2, 3], [2, 2, 2, 5, 5, 7], [2, 3, 70, 10**12])


def random_rules(rng):
    """Most parts are true of one hidden grid, so that there are often a few solutions."""
    size, numbers = int(rng.integers(2, 7)), POOLS[rng.integers(len(POOLS))]
    blocks = rng.permutation(size)[: rng.random() < 0.3].tolist()
    cells, distinct = [cell for cell in range(size) if cell not in blocks], sorted(set(numbers))
    hidden = np.resize(rng.permutation(numbers), size)

    def some(most=2):
        return [rng.permutation(cells)[: rng.integers(1, 5)].tolist() for _ in range(rng.integers(most + 1))]

    def weighted(where):
        weights = rng.choice([-2, -1, -1, 0, 1, 1, 1, 10], len(where))
        return WeightedSum(where, weights.tolist(), int(weights @ hidden[where]) + (rng.random() < 0.05))

    def related(where):
        if rng.random() < 0.3:
            return Relation(where, occurring(int(hidden[where[0]]), 1, 2))
        tuples = [row for row in itertools.product(distinct, repeat=len(where)) if rng.random() < 0.4]
        return Relation.allowing(where, [*tuples, hidden[where].tolist()])

    def holding(cell):
        return sorted({int(hidden[cell]), *rng.choice(distinct, 2).tolist()})

    return gw.Rules(
        [size],
        numbers,
        some(3),
        [(where, int(hidden[where].sum())) for where in some()],
        [hidden[cell] if cell in cells and rng.random() < 0.1 else 0 for cell in range(size)],
        [holding(cell) if cell in cells else [] for cell in range(size)] if rng.random() < 0.2 else None,
        weighted_sums=list(map(weighted, some())),
        relations=list(map(related, some())),
        allowed={cell: holding(cell) for cell in cells if rng.random() < 0.1},
        blocks=blocks,
    )


def every_solution(rules):
    choices = [[0] if cell in rules.blocks else rules.numbers for cell in range(rules.size)]
    return {grid for grid in itertools.product(*choices) if not any(checker.faults(rules, np.array(grid)))}


def as_set(grids):
    return {tuple(grid.ravel().tolist()) for grid in grids}


def exhaust(engine):
    found = []
    while not engine.exhausted:
        found.extend(engine.advance(1e-5, 3))  # tiny slices, so that resuming is tested too
    return as_set(found)


def sliced(rules):
    """The sliced solver's solutions from the general solver's root, or None if it gets no turn."""
    general = General(rules)
    general.add_leftovers()
    general.advance(1e-8, 1)
    engine = None if general.exhausted else Sliced.if_suitable(general)
    if not engine:
        return None
    found = exhaust(engine)
    assert engine.tally == len(found)
    return found


def learning(rules, known=()):
    return Learning(rules, General(rules).candidates(), {grid.tobytes() for grid in known}, Deadline(None))


def learnt(rules):
    return exhaust(learning(rules))
