"""What every family shares: the puzzle protocol, and what it provides to be generated and counted."""
