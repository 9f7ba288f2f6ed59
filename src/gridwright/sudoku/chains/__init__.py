"""Sudoku Explainer's chains, from alternating ones to the deepest nesting, for rating classic 9×9 Sudoku.

They give only a step's conclusion and rating. Chains that are told, and those of other grids, are in `logic/compiled/`,
whose `links.py` defines the words *rival*, *choice*, *option*, *partner* and *node*.
"""
