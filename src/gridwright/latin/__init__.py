"""Latin squares, and the puzzles that are one with clues: Calcudoku, Futoshiki and Skyscrapers."""
