"""The block path: runs of like puzzles in a long file, read and written as arrays."""
