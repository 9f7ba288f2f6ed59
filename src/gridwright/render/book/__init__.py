"""A puzzle book: any front matter, numbered puzzles, then hints, answers and worked solutions."""
