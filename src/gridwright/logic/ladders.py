"""The orders in which techniques are tried, and the choice of a puzzle's ladder from its rules."""

import functools
from dataclasses import replace

from gridwright.core.parts import Feature
from gridwright.core.rules import Rules
from gridwright.logic import basics, chains
from gridwright.logic.basics import DIRECT_HIDDEN, FISH, HIDDEN, NAKED
from gridwright.logic.expert import techniques as expert
from gridwright.logic.ladder import Ladder
from gridwright.logic.memo import remembering_last
from gridwright.logic.patterns import techniques
from gridwright.logic.planning import PlanningLadder
from gridwright.logic.splitting import split_on_choice
from gridwright.logic.sums.ladder import ARRANGEMENT_LADDER
from gridwright.logic.technique import ALL, BEST, EXPLAINER, ONE_WORD, Need, Technique
from gridwright.logic.ties import techniques as ties
from gridwright.logic.ties.ladder import TieLadder

RATING = "rating"

SMALL_SIDE = 9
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


_TIES = Need.SUMS | Need.OTHER_TIES
_OTHER_TIES = Feature.REPEATING_LINES | Feature.WEIGHTED_SUMS | Feature.RELATIONS | Feature.BAGS


def teaching_ladder(rules: Rules) -> Ladder:
    """Every technique that is sound for these rules, and can find something in them."""
    if _is_table(rules) and len(rules.parts) == 1 + len(rules.lines):
        return ARRANGEMENT_LADDER
    return _ladder_for(rules)


@remembering_last
def _ladder_for(rules: Rules) -> Ladder:
    features, lengths = rules.features, {len(group.cells) for group in rules.groups}
    present = {
        Need.FULL_GROUPS: len(rules.numbers) in lengths,
        Need.PARTIAL_GROUPS: lengths - {len(rules.numbers)},
        Need.FEW_NUMBERS: len(rules.numbers) <= ONE_WORD,
        Need.SMALL_GRID: lengths == {len(rules.numbers)} and max(lengths) <= SMALL_SIDE and rules.size <= SMALL_SIDE**2,
        Need.SUMS: rules.lines or rules.weighted_sums,
        Need.SERIES: Feature.SERIES in features,
        Need.OTHER_TIES: features & _OTHER_TIES,
        Need.BOXES: any(group.kind == "box" for group in rules.groups),
        Need.TABLE: _is_table(rules),
    }
    return ladder_with(Need(sum(need.value for need, is_there in present.items() if is_there)), features)


@functools.cache
def ladder_with(has: Need, features: Feature) -> Ladder:
    """What a person finds easiest comes first: any single before any pair, and a named pattern before a chain."""
    ladder = Ladder(_plain())
    if has & (_TIES | Need.PARTIAL_GROUPS):
        ladder = TieLadder(_with_ties(has))
    elif Need.SMALL_GRID in has:
        ladder = PlanningLadder(
            _with_experts(), split_on_choice, when_stuck="No technique leads to another number here"
        )
    return ladder.where(lambda technique: technique.suits(has, features))


def every_technique() -> Ladder:
    """For looking up names, when the rules are not known yet."""
    return Ladder(_with_ties(~Need.NONE))


def _plain() -> tuple[Technique, ...]:
    return *basics.SINGLES, *_INTERSECTIONS, *_SMALL_SUBSETS, *_PATTERNS, *_CHAINS


def _with_experts() -> tuple[Technique, ...]:
    """Each goes after the last rung that is rated no higher, and before the forcing chains."""
    rungs = [technique for technique in _plain() if technique not in chains.FORCING_CHAINS]
    for technique in (*expert.PATTERNS, *expert.CHAINS):
        rungs.insert(max(rung for rung, each in enumerate(rungs, 1) if each.rating <= technique.rating), technique)
    return *rungs, *chains.FORCING_CHAINS


def _with_ties(has: Need) -> tuple[Technique, ...]:
    """In the order of their ratings, up to the chains.

    Sums and relations make players keep marks, so a naked single is easy. In a Sudoku they keep few, so a pair is not.
    """
    *others, naked = (single.tuned(keep=ALL) for single in basics.SINGLES)
    singles = (ties.LAST_BLANK, *others, replace(naked, rating=1.5) if has & _TIES else naked)
    pair = replace(ties.PAIR, rating=2.0) if Need.BOXES in has else ties.PAIR
    patterns = (*_INTERSECTIONS, basics.COMMON_PEER, *_SMALL_SUBSETS, *_PATTERNS, chains.X_CHAIN, chains.XY_CHAIN)
    for_ties = (
        *(pair if each is ties.PAIR else each for each in ties.FITTING),
        *ties.SHORT_CHAINS,
        *ties.FORCING_CHAINS,
        *ties.LAST_RESORTS,
    )
    rising = sorted((*patterns, *for_ties), key=lambda technique: technique.rating)
    return *singles, *rising, *(technique for technique in _CHAINS if technique not in rising)


def _is_table(rules: Rules) -> bool:
    is_arrangement = rules.groups and len(rules.groups[0].cells) == len(rules.numbers) == rules.size
    if len(rules.shape) != 2 or not is_arrangement:
        return False
    return tuple([line.cells for line in rules.lines[: sum(rules.shape)]]) == _rows_and_columns(*rules.shape)


@functools.lru_cache(maxsize=64)
def _rows_and_columns(height: int, width: int) -> tuple[tuple[int, ...], ...]:
    rows = [tuple(range(row * width, (row + 1) * width)) for row in range(height)]
    return *rows, *zip(*rows, strict=True)
