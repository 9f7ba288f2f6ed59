"""The named patterns of Sudoku players. They need only groups, so any puzzle with groups can use them."""
