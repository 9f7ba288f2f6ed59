"""Sudoku's own techniques. A rating that Sudoku Explainer does not give is ours, set by its neighbours."""

from dataclasses import replace
from typing import Any

from gridwright.core.parts import Feature
from gridwright.logic import eureka
from gridwright.logic.basics import FISH
from gridwright.logic.patterns import sentences
from gridwright.logic.technique import BEST, OTHER_FORM, PLAIN_PARTS, Compiled, Level, Need, Parts, Sentence, Technique

_OF_SINGLE_CELLS = Feature.CANDIDATES | Feature.RESTRICTIONS | Feature.BLOCKS
# A rectangle or a loop is not sought in the cells of these.
_KEPT_CLEAR_OF = _OF_SINGLE_CELLS | Feature.SERIES | Feature.REPEATING_LINES | Feature.WEIGHTED_SUMS | Feature.RELATIONS

_DEADLY_PARTS = ("deadly pattern", "extra", "subset")
_PARTS: dict[Sentence, Parts] = {
    sentences.empty_rectangle: ("in the box",),
    sentences.simple_colouring: ("one colour", "the other"),
    sentences.pivot_wing: ("pivot", "wing"),
    sentences.finned_fish: ("fish", "fin"),
    sentences.unique_loop: _DEADLY_PARTS,
    sentences.hidden_rectangle: _DEADLY_PARTS,
    sentences.bug: _DEADLY_PARTS,
    sentences.aligned_exclusion: ("cells to fill", "cells that see them"),
    sentences.sue_de_coq: ("crossing", "in the box", "in the line"),
    sentences.als_xz: ("one set", "the other", "link"),
}
_EUREKA: dict[str, Sentence] = {
    **dict.fromkeys(["skyscraper", "two-string kite", "W-wing"], eureka.chain),
    "XY-wing": eureka.xy_wing,
    "ALS-XZ": eureka.linked_sets,
}


def _pattern(name: str, rating: float, function: str, sentence: Sentence, **settings: Any) -> Technique:
    search = Compiled(f"gridwright.logic.patterns.{function}", **settings)
    needs = Need.FEW_NUMBERS if sentence is sentences.pivot_wing else Need.FEW_NUMBERS | Need.FULL_GROUPS
    parts, notation = _PARTS.get(sentence, PLAIN_PARTS), _EUREKA.get(name, lambda scene: "")
    return Technique(name, rating, Level.PATTERNS, search, sentence, parts=parts, needs=needs, eureka=notation)


def _by_uniqueness(technique: Technique, supports: Feature = _KEPT_CLEAR_OF) -> Technique:
    return replace(technique, needs_uniqueness=True, supports=supports)


def _as_hard_as_chains(technique: Technique) -> Technique:
    return replace(technique, level=Level.CHAINS)


SKYSCRAPER = _pattern("skyscraper", 4.0, "one_number:joined_lines", sentences.joined_lines)
KITE = _pattern("two-string kite", 4.1, "one_number:joined_lines", sentences.joined_lines, options=OTHER_FORM)
EMPTY_RECTANGLE = _pattern("empty rectangle", 4.3, "one_number:empty_rectangle", sentences.empty_rectangle)
SIMPLE_COLOURING = _pattern("simple colouring", 5.0, "one_number:simple_colouring", sentences.simple_colouring)

XY_WING = _pattern("XY-wing", 4.2, "wings:pivot_wing", sentences.pivot_wing, size=2)
XYZ_WING = _pattern("XYZ-wing", 4.4, "wings:pivot_wing", sentences.pivot_wing, size=3)
W_WING = _pattern("W-wing", 4.4, "wings:w_wing", sentences.w_wing)

# By size: the finned fish, then the sashimi.
FINNED_FISH = {
    size: tuple(
        _pattern(
            f"{form} {FISH[size].name}", rating, "finned:finned_fish", sentences.finned_fish, size=size, options=options
        )
        for form, options in (("finned", 0), ("sashimi", OTHER_FORM))
    )
    for size, rating in ((2, 4.4), (3, 5.4), (4, 5.8))
}

UNIQUE_RECTANGLE, UNIQUE_LOOP = (
    _by_uniqueness(_pattern(name, rating, "unique:unique_loop", sentences.unique_loop, size=cells, keep=BEST, sweeps=1))
    for name, rating, cells in (("unique rectangle", 4.5, 4), ("unique loop", 4.6, 8))
)
HIDDEN_RECTANGLE = _by_uniqueness(
    _pattern("hidden rectangle", 4.7, "unique:hidden_rectangle", sentences.hidden_rectangle, size=4, options=OTHER_FORM)
)
BUG = _by_uniqueness(_pattern("BUG", 5.6, "grave:bug", sentences.bug), _OF_SINGLE_CELLS)

ALIGNED_PAIR, ALIGNED_TRIPLET = (
    _as_hard_as_chains(
        _pattern(name, rating, "aligned:aligned_exclusion", sentences.aligned_exclusion, size=size, sweeps=1)
    )
    for name, rating, size in (("aligned pair exclusion", 6.2, 2), ("aligned triplet exclusion", 7.5, 3))
)
SUE_DE_COQ = _pattern("Sue de Coq", 6.0, "almost_locked:sue_de_coq", sentences.sue_de_coq, size=5, keep=BEST)
ALS_XZ = _as_hard_as_chains(_pattern("ALS-XZ", 7.0, "almost_locked:als_xz", sentences.als_xz, size=7, keep=BEST))
