"""Magic squares, as the registry knows them."""

from gridwright.families.kind import GIVENS, Kind, Maker, Option, size_option

TYPES = ("magic", "semi-magic", "pandiagonal", "associative")  # that a puzzle can have
CENSUS_TYPES = (*TYPES, "ultramagic", "most-perfect", "concentric", "bordered")

OPTIONS = (
    size_option("4x4", "3x3", "4x4", "5x5", "6x6", "7x7"),
    GIVENS,
    Option("type", "What more the square must be.", str, "magic", TYPES, "Type", "T", is_rule=True),
)
CENSUS_OPTIONS = (
    Option("type", "Only the squares of this type.", str, "magic", CENSUS_TYPES, metavar="T"),
    Option("by_centre", "Count for each centre number too.", bool),
)

KINDS = (
    Kind(
        "magic",
        noun="a magic square",
        plural="magic squares",
        puzzle="gridwright.magic.puzzle:Magic",
        recipe=Maker("gridwright.magic.generator:MagicRecipe", OPTIONS),
        census=Maker("gridwright.magic.census.job:magic_census", CENSUS_OPTIONS),
    ),
)
