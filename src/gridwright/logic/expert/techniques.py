"""The expert techniques. Their ratings are ours, set by their neighbours."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from gridwright.logic import chains as common
from gridwright.logic import eureka
from gridwright.logic.board import Board
from gridwright.logic.expert import colouring, covers, exotic, rectangles, twins
from gridwright.logic.expert.chains import OF_SETS, PLAIN, Chains, death_blossoms
from gridwright.logic.expert.graph import Links
from gridwright.logic.finding import Finding
from gridwright.logic.patterns import techniques as patterns
from gridwright.logic.technique import PLAIN_PARTS, Level, Need, Parts, Sentence, Technique, Tier

Search = Callable[[Board], Iterable[Finding]]

HARDEST_PATTERN = 6.0
_FISH_PARTS = ("fish", "fin")


def _expert(name: str, rating: float, search: Search, sentence: Sentence, parts: Parts = PLAIN_PARTS) -> Technique:
    level = Level.PATTERNS if rating <= HARDEST_PATTERN else Level.CHAINS
    return Technique(name, rating, level, search, sentence, parts=parts, needs=Need.SMALL_GRID, tier=Tier.EXPERT)


def _rare(name: str, rating: float, search: Search, sentence: Sentence, parts: Parts = PLAIN_PARTS) -> Technique:
    return replace(_expert(name, rating, search, sentence, parts), tier=Tier.RARE)


def _chain(name: str, search: Chains) -> Technique:
    technique = _expert(name, search.rating, search, common.either_end, ("rest of a set",))
    return replace(technique, in_lines=True, eureka=eureka.chain)


def _twins(name: str, rating: float, search: twins.Twins) -> Technique:
    return _rare(name, rating, search, lambda scene: scene.finding.text, search.techniques[0].parts)


def _rectangle(name: str, rating: float, search: Search, sentence: Sentence) -> Technique:
    technique = _expert(name, rating, search, sentence, patterns.UNIQUE_RECTANGLE.parts)
    return replace(technique, needs_uniqueness=True, supports=patterns.BUG.supports)


_COLOURS = _expert(
    "multi-colouring",
    5.6,
    colouring.multi_colourings,
    colouring.multi_colouring_sentence,
    ("one colour", "a colour that it sees", "opposite colours"),
)
_FRANKEN = _rare("franken fish", 7.5, covers.Fish(is_mutant=False), covers.fish_sentence, _FISH_PARTS)
_MUTANT = _rare("mutant fish", 7.8, covers.Fish(is_mutant=True), covers.fish_sentence, _FISH_PARTS)
_FINNED = tuple(fish for forms in patterns.FINNED_FISH.values() for fish in forms)

PATTERNS = (
    _chain("turbot fish", Chains(4.2, Links.PLACES, range(2, 3), one_number=True)),
    _twins("dual two-string kite", 4.3, twins.Twins((patterns.KITE,), twins.same_joint)),
    _twins("dual empty rectangle", 4.5, twins.Twins((patterns.EMPTY_RECTANGLE,), twins.same_bases)),
    _rectangle("unique rectangle", 4.6, rectangles.crossed_rectangles, rectangles.crossed_sentence),
    _rectangle("avoidable rectangle", 4.7, rectangles.avoidable_rectangles, rectangles.avoidable_sentence),
    _chain("WXYZ-wing", Chains(5.5, OF_SETS, range(2, 3), one_number=True, size=4)),
    _COLOURS,
    _twins(_COLOURS.name, _COLOURS.rating, twins.Twins((_COLOURS,), twins.same_candidates)),
    _twins("Siamese fish", 5.9, twins.Twins(_FINNED, twins.same_bases)),
)

CHAINS = (
    _expert("3D Medusa", 6.8, colouring.medusas, colouring.medusa_sentence, ("one colour", "the other", "clash")),
    _chain("alternating chain", Chains(7.0, PLAIN)),
    _chain("grouped chain", Chains(7.2, PLAIN | Links.GROUPED, needs=Links.GROUPED)),
    _chain("ALS-XY-wing", Chains(7.3, OF_SETS, range(3, 4), Links.SETS, one_number=True)),
    _chain("ALS chain", Chains(7.4, OF_SETS, range(4, 9), Links.SETS, one_number=True)),
    _chain("ALS-AIC", Chains(7.5, ~Links(0), needs=Links.SETS)),
    replace(_expert("death blossom", 7.6, death_blossoms, common.by_cases), in_lines=True, eureka=eureka.branches),
    _FRANKEN,
    _MUTANT,
    _twins("Siamese fish", 7.9, twins.Twins((_FRANKEN, _MUTANT), twins.same_bases)),
    _rare("SK loop", 8.0, covers.sk_loops, covers.locked_set_sentence, ("loop",)),
    _rare("Junior Exocet", 8.0, exotic.junior_exocets, exotic.exocet_sentence, ("base", "target", "in the lines")),
    _rare("MSLS", 8.0, covers.multi_sector_sets, covers.locked_set_sentence, ("locked set",)),
    _rare("tridagon", 8.0, exotic.tridagons, exotic.tridagon_sentence, ("three numbers", "extra")),
)
