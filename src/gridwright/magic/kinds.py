"""Magic squares, as the registry knows them."""

from gridwright.core.words import listed
from gridwright.families.kind import GIVENS, NUMBERS, Kind, Maker, Option, Walk, size_option

TYPES = ("magic", "semi-magic", "pandiagonal", "associative", "most-perfect")  # that a puzzle can have
CENSUS_TYPES = (*TYPES, "ultramagic", "concentric", "bordered")
CONSTRUCTED_TYPES = ("magic", "pandiagonal", "associative", "most-perfect", "bordered")

OPTIONS = (
    size_option("4x4", "3x3", "4x4", "5x5", "6x6", "7x7"),
    GIVENS,
    Option("type", f"{listed(TYPES, 'or')}.", str, "magic", TYPES, "Type", "T", is_rule=True),
    NUMBERS,
    Option("sum", "Of each line, where the numbers are a pool.", int, metavar="N", is_rule=True),
)
CENSUS_OPTIONS = (
    Option("type", f"{listed(CENSUS_TYPES, 'or')}.", str, "magic", CENSUS_TYPES, metavar="T"),
    Option("by_centre", "Count for each centre number too.", bool, is_figure=True),
)
CONSTRUCTION_OPTIONS = (
    Option("type", "What more it should be.", str, "magic", CONSTRUCTED_TYPES),
    Option("frenicle", "Turn the square to Frénicle standard form.", bool),
    Option("cube", "Build a magic cube, of odd or doubly even order.", bool),
)

KINDS = (
    Kind(
        "magic",
        noun="a magic square",
        plural="magic squares",
        puzzle="gridwright.magic.puzzle:Magic",
        text="gridwright.magic.text:MagicText",
        draft="gridwright.magic.draft:MagicDraft",
        recipe=Maker("gridwright.magic.generator:MagicRecipe", OPTIONS),
        census=Maker("gridwright.magic.census:magic_census", CENSUS_OPTIONS),
        construction=Maker("gridwright.magic.records:constructed", CONSTRUCTION_OPTIONS),
        walks=(Walk("backtrack", "Backtracking", "gridwright.magic.walk"),),
    ),
)
