"""Reading: from bytes to records, accounting for all of the input."""
