"""Writing puzzles and grids as lines, CSV, JSON Lines and Parquet."""
