"""The last resort: a search that learns a clause from each failure, and finishes what stalls the other engines."""
