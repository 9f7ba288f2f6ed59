"""A family that the package does not have, made as a user would. Run as a script, this is the command with it."""

import numpy as np

import gridwright as gw
from gridwright.cli import main
from gridwright.core.transform import Transform
from gridwright.core.values import whole_number
from gridwright.families.family import Family, side_of
from gridwright.families.kind import Maker, Option
from gridwright.families.recipe import Recipe, Shard


class Rows(Family):
    kind, own_keys = "rows", ()
    name, instructions = "Rows", "No number repeats in a row."

    def __init__(self, givens=None, *, entries=None, candidates=None):
        side = side_of(givens, entries, candidates)
        self.numbers, self.cells = range(1, side + 1), np.arange(side * side).reshape(side, side)
        super().__init__((side, side), givens, entries, candidates)

    def _settings(self):
        return {}

    def _empty_rules(self):
        rows = [gw.Group(cells, f"row {number}", "row") for number, cells in enumerate(self.cells, 1)]
        return gw.Rules(self.cells.shape, self.numbers, rows)

    def _canonical_transform(self):
        return Transform(self.cells)


class RowsRecipe(Recipe):
    description, patience, grades = "puzzles of rows", 100, (gw.Grade.EASY,)

    def __init__(self, grade, rated, *, row_count=3):
        super().__init__(grade, rated)
        self.side = whole_number(row_count, "the number of rows", 2, 9)

    def shard(self, index, random, deadline):
        solution = np.array([random.permutation(self.side) + 1 for _ in range(self.side)])
        return Shard(self.judged(Rows(solution * (1 - np.eye(self.side, dtype=int))), solution, deadline), tries=1)


ROW_COUNT = Option("row_count", "How many rows.", int, default=3, label="Rows", metavar="N", spelling="rows")
ROWS = gw.Kind("rows", "a puzzle of rows", "puzzles of rows", Rows, Maker(RowsRecipe, (ROW_COUNT,)), aliases=("lines",))

if __name__ == "__main__":
    gw.register_kind(ROWS)
    main()
