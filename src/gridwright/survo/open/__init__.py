"""Finding the open puzzles that have one solution, among the pairs of increasing sums, of which few do.

Bounds reject nearly all the pairs that have no solution, walking settles nearly all that have several, and placing
decides the rest. A table stands on its short side: it has no more columns than rows.
"""
