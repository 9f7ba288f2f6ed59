"""Compiled code for plain Kakuro: the quick solver, and the tuning of digits that the generator needs."""
