"""Kimmo Vehkalahti's matrix method, from "Survo-ristikon ratkaiseminen matriiseilla" (2011), piece by piece."""

from gridwright.search.partitions import partitions
from gridwright.survo.matrix.coding import coding_grid, decode, pair_codes, prune, recode, stage_lines
from gridwright.survo.matrix.products import binary_matrix, hadamard, khatri_rao, kronecker, selection_matrix

__all__ = [
    "binary_matrix",
    "coding_grid",
    "decode",
    "hadamard",
    "khatri_rao",
    "kronecker",
    "pair_codes",
    "partitions",
    "prune",
    "recode",
    "selection_matrix",
    "stage_lines",
]
