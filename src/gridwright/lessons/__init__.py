"""A lesson on each technique: its text, examples of it, and positions in which to practise it."""
