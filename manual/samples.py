"""A sample of each type of constraint that has a drawing."""

import gridwright as gw

ROW, BEND = ["r1c1", "r1c2", "r1c3"], ["r2c1", "r1c1", "r1c2", "r2c3"]
ELL, PAIR, ONE = ["r1c1", "r1c2", "r2c1"], ["r1c1", "r1c2"], ["r1c1"]
COLUMNS = [["r1c1", "r2c1"], ["r1c3", "r2c3"]]

SAMPLES = {
    "odd": {"cells": ONE},
    "even": {"cells": ONE},
    "candidates": {"cells": ONE, "values": [1, 2, 3, 7]},
    "all_different": {"cells": ELL},
    "cage": {"cells": ELL, "sum": 12},
    "sum": {"cells": ELL, "sum": 14, "coefficients": [1, 1, 2]},
    "equal_sum": {"segments": COLUMNS},
    "arithmetic": {"cells": ELL, "op": "*", "value": 30},
    "quadruple": {"cells": [*ELL, "r2c2"], "values": [1, 5, 7]},
    "counts": {"cells": ELL, "counts": [[7, 2]]},
    "counting_circles": {"cells": ELL},
    "count_distinct": {"cells": ["r2c1", *PAIR]},
    "clone": {"groups": COLUMNS},
    "same_values": {"groups": COLUMNS},
    "maximum": {"cells": ["r1c2"]},
    "minimum": {"cells": ["r1c2"]},
    "rellik": {"cells": ELL, "sum": 9},
    "equality_cage": {"cells": PAIR},
    "column_index": {"cells": PAIR},
    "row_index": {"cells": PAIR},
    "difference": {"cells": PAIR, "value": 1},
    "ratio": {"cells": PAIR, "value": 2},
    "xv": {"cells": PAIR, "sum": 10},
    "greater_than": {"cells": PAIR},
    "negative": {"relation": "difference", "value": 1, "except": [PAIR]},
    "thermo": {"cells": BEND},
    "slow_thermo": {"cells": BEND},
    "arrow": {"bulb": BEND[:1], "cells": BEND[1:]},
    "double_arrow": {"cells": BEND},
    "whisper": {"cells": BEND, "difference": 5},
    **{kind: {"cells": BEND} for kind in ("renban", "nabner", "palindrome", "parity_line", "between")},
    "lockout": {"cells": BEND, "difference": 4},
    "zipper": {"cells": BEND},
    "region_sum": {"cells": BEND},
    "sum_line": {"cells": BEND, "sum": 10},
    "modular": {"cells": BEND, "modulus": 3},
    "entropic": {"cells": BEND},
    "lunchbox": {"cells": BEND, "sum": 8},
    "value_index": {"cells": BEND},
    "pair_table": {"cells": BEND, "allowed": [[1, 5], [5, 1]]},
    "little_killer": {"cells": ["r2c1"], "sum": 7},
    "sandwich": {"cells": ROW, "sum": 5},
    "x_sum": {"cells": ROW, "sum": 7},
    "skyscraper": {"cells": ROW, "count": 2},
    "hidden_skyscraper": {"cells": ROW, "value": 5},
    "numbered_room": {"cells": ROW, "value": 5},
}


def sample(*records):
    """A corner of a Sudoku, with one given."""
    box = gw.Group(range(6), "box 1", "box")
    return gw.Puzzle(gw.Rules((2, 3), range(1, 10), [box], givens=[[0, 5, 0], [0, 0, 0]]), records)
