"""The largest table that the kernels here take."""

MAX_CELLS = 30  # a table is one vector of bytes
MAX_LINES = 15  # a vector of bounds holds two for each line, and at least one more
MAX_WIDTH = 5
