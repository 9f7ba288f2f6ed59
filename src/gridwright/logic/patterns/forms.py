"""The forms of Sudoku's techniques, by which a search tells its sentence what it has found."""

TRAP, WRAP, EMPTIED = range(3)  # of colouring; the last is only of 3D Medusa

# Of deadly patterns. The first four are what players call types 1 to 4; a hidden subset is type 3 too.
ONE_GUARDIAN, ONE_EXTRA, EXTRAS_IN_SUBSET, LOCKED_GUARDIANS, HIDDEN_IN_SUBSET = range(1, 6)

SINGLY_LINKED, DOUBLY_LINKED = range(2)  # of two almost locked sets
