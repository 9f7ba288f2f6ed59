"""Solving as people do: techniques, ladders of them, and the steps, hints and ratings that they give."""

TEACHING = "teaching"  # the ladder that every family has
