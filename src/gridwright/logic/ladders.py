"""The orders in which Sudoku techniques are tried."""

import functools
from dataclasses import replace

from gridwright.logic import basics, chains
from gridwright.logic.basics import DIRECT_HIDDEN, FISH, HIDDEN, NAKED
from gridwright.logic.ladder import Ladder
from gridwright.logic.patterns import techniques
from gridwright.logic.sums.techniques import EASY_FOR_CAGES, HARD_FOR_CAGES
from gridwright.logic.technique import BEST, EXPLAINER, Technique

RATING = "rating"

LONGEST_LOOP = 18  # cells; two numbers have no more


def _explainer_subsets(size: int) -> tuple[Technique, ...]:
    return NAKED[size], FISH[size].tuned(keep=BEST), HIDDEN[size]


_EXPLAINER_ORDER = (
    basics.LAST_CELL,
    basics.HIDDEN_SINGLE_IN_BOX,
    basics.HIDDEN_SINGLE,
    basics.DIRECT_POINTING,
    basics.DIRECT_CLAIMING,
    DIRECT_HIDDEN[2],
    basics.NAKED_SINGLE,
    DIRECT_HIDDEN[3],
    basics.POINTING,
    basics.CLAIMING,
    *_explainer_subsets(2),
    *_explainer_subsets(3),
    techniques.XY_WING,
    techniques.XYZ_WING,
    replace(techniques.UNIQUE_RECTANGLE.tuned(size=LONGEST_LOOP), name="unique rectangle or loop"),
    *_explainer_subsets(4),
    techniques.BUG,
    techniques.ALIGNED_PAIR,
    chains.ALTERNATING_CHAIN,
    techniques.ALIGNED_TRIPLET,
    *chains.FORCING_CHAINS,
)

# Sudoku Explainer 1.2.1's, up to its nested chains.
RATING_LADDER = Ladder(tuple(technique.tuned(EXPLAINER) for technique in _EXPLAINER_ORDER))

_INTERSECTIONS = (basics.POINTING, basics.CLAIMING)
_SMALL_SUBSETS = (NAKED[2], HIDDEN[2], NAKED[3], HIDDEN[3])
_PATTERNS = (
    FISH[2],
    FISH[3],
    techniques.SKYSCRAPER,
    techniques.KITE,
    techniques.XY_WING,
    techniques.EMPTY_RECTANGLE,
    chains.REMOTE_PAIR,
    techniques.W_WING,
    techniques.XYZ_WING,
    *techniques.FINNED_FISH[2],
    techniques.UNIQUE_RECTANGLE,
    techniques.UNIQUE_LOOP,
    techniques.HIDDEN_RECTANGLE,
    NAKED[4],
    techniques.SIMPLE_COLOURING,
    FISH[4],
    HIDDEN[4],
    *techniques.FINNED_FISH[3],
    techniques.BUG,
    NAKED[5],
    FISH[5],
    *techniques.FINNED_FISH[4],
    HIDDEN[5],
    techniques.SUE_DE_COQ,
)
_CHAINS = (
    techniques.ALIGNED_PAIR,
    chains.X_CHAIN,
    chains.XY_CHAIN,
    techniques.ALS_XZ,
    chains.ALTERNATING_CHAIN,
    techniques.ALIGNED_TRIPLET,
    *chains.FORCING_CHAINS,
)


@functools.cache
def teaching_ladder(has_cages: bool) -> Ladder:
    """What a person finds easiest comes first: any single before any pair, and a named pattern before a chain."""
    if not has_cages:
        return Ladder((*basics.SINGLES, *_INTERSECTIONS, *_SMALL_SUBSETS, *_PATTERNS, *_CHAINS))
    singles = sorted((*basics.SINGLES, *EASY_FOR_CAGES), key=lambda technique: technique.rating)
    ladder = Ladder((*singles, *_INTERSECTIONS, *_SMALL_SUBSETS, *HARD_FOR_CAGES, *_PATTERNS, *_CHAINS))
    # The other solution of a grave need not keep the cages' sums.
    return ladder.where(lambda technique: technique is not techniques.BUG)
