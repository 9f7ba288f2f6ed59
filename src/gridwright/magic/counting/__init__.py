"""Counting magic squares. Their rows and columns are a Survo table with equal sums, so series are joined to find them.

A *table* is a set of rows and a set of columns, in no order. A *layout* is one order for each, which makes a square.
"""
