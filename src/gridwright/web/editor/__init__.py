"""The calls of the editor. A draft travels in each, so the server keeps nothing."""
