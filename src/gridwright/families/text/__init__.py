"""What the families' text forms share: rows of cells, their shapes, and the `TextForm` protocol."""
