"""Two findings that share their core are told as one: Siamese fish, dual kites and their like."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from itertools import combinations

from gridwright.logic.board import Board
from gridwright.logic.finding import Finding
from gridwright.logic.ladder import findings_of
from gridwright.logic.scene import Scene
from gridwright.logic.technique import Technique
from gridwright.search.deadline import Deadline


@dataclass(frozen=True)
class Twins:
    techniques: tuple[Technique, ...]
    core: Callable[[Finding], Hashable]

    def __call__(self, board: Board) -> Iterator[Finding]:
        alike = defaultdict[Hashable, dict[frozenset[object], tuple[Technique, Finding]]](dict)
        for technique in self.techniques:
            for finding in findings_of(technique, board, Deadline(None)):
                core = self.core(finding), finding.eliminations[0].number
                alike[core].setdefault(frozenset(finding.eliminations), (technique, finding))
        for family in alike.values():
            for one, other in combinations(family, 2):
                if one - other and other - one:
                    yield _joined(board, family[one], family[other])


def _joined(board: Board, *halves: tuple[Technique, Finding]) -> Finding:
    fields = ("eliminations", "pattern", "accents", "helpers", "bases", "covers")
    parts = {name: list(dict.fromkeys(item for _, half in halves for item in getattr(half, name))) for name in fields}
    first, second = (technique.sentence(Scene(board, half)) for technique, half in halves)
    chains = [chain for _, half in halves for chain in half.chains]
    return Finding(**parts, chains=chains, text=f"{first} The same pattern works a second way. {second}")  # type: ignore[arg-type]


def same_bases(finding: Finding) -> Hashable:
    return frozenset(finding.bases)


def same_joint(finding: Finding) -> Hashable:
    """The two cells of a kite that share a box."""
    return frozenset(claim.candidate for claim in finding.chains[0][1:3])


def same_candidates(finding: Finding) -> Hashable:
    return frozenset([*finding.pattern, *finding.accents, *finding.helpers])
