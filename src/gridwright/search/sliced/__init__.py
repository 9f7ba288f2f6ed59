"""The sliced solver: hundreds of branches of one search at once, one in each bit of a vector.

A literal is an open cell with one of its candidates. Its vector says in which lanes it is still possible.
"""
