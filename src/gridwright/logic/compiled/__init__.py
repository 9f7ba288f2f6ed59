"""The techniques that every family can use, as compiled code, and the deducer that runs ladders of them.

Here a number is its index among the puzzle's numbers, and sets of cells and of numbers are bits.
"""
