"""Work on many puzzles of any family: batches, generating, dedupe and censuses."""
