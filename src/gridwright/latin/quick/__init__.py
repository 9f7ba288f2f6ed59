"""The quick solver, for grids of up to 9×9 whose clues have up to seven cells. It lists every filling of each clue."""
