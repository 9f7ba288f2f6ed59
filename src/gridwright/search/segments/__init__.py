"""The segment solver: large grids whose only rules are full groups, searched in 32 branches at once."""
