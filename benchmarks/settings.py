"""What every section is told."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.inputs import Inputs
from benchmarks.peers.gecode import Gecode
from benchmarks.peers.native import NativeSolver
from benchmarks.peers.qqwing import Qqwing
from benchmarks.peers.skfr import Skfr
from benchmarks.peers.tatham import Tatham


@dataclass(frozen=True)
class Settings:
    inputs: Inputs
    native_solvers: tuple[NativeSolver, ...]
    avx2_peers: tuple[str, ...]
    gecode: Gecode | None
    skfr: Skfr | None
    corpus: Path | None
    qqwing: Qqwing | None
    iss: Path | None
    tatham: Tatham | None
    runs: int
    lines: int
    seed: int

    def corpus_file(self, name: str) -> Path | None:
        return self.corpus / name if self.corpus and (self.corpus / name).is_file() else None

    def rng(self) -> np.random.Generator:
        """A fresh generator, so that a section's puzzles do not depend on which sections ran before it."""
        return np.random.default_rng(self.seed)
