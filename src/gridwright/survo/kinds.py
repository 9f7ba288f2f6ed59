"""Survo puzzles, as the registry knows them."""

from gridwright.families.kind import GIVENS, NUMBERS, Kind, Maker, Method, Option, Walk, size_option

MAX_CELLS = 400

OPTIONS = (
    size_option("4x4", "2x3", "3x3", "3x4", "3x5", "4x4", "4x5", "5x5", "6x6"),
    GIVENS,
    Option("open", "No givens at all.", bool, label="Open, with no givens"),
    NUMBERS,
    Option("repeats", "Draw each cell from the numbers, or from 1-9.", bool, label="Repeated digits", is_rule=True),
)
ROW_SUMS = Option("row_sums", "Only the puzzles with these, such as 30,63,68,77,87.", metavar="LIST")

KINDS = (
    Kind(
        "survo",
        noun="a Survo puzzle",
        plural="Survo puzzles",
        puzzle="gridwright.survo.puzzle:Survo",
        text="gridwright.survo.text:SurvoText",
        recipe=Maker("gridwright.survo.generator:SurvoRecipe", OPTIONS),
        census=Maker("gridwright.survo.census:survo_census", (ROW_SUMS,)),
        arrays="gridwright.survo.arrays:SurvoTables",
        draft="gridwright.survo.draft:SurvoDraft",
        methods=(
            Method("matrix", "gridwright.survo.working:by_matrices"),
            Method("swap", "gridwright.survo.working:by_swaps"),
        ),
        walks=(Walk("matrix", "The matrix method", "gridwright.survo.walk"),),
    ),
)
