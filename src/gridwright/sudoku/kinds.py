"""Sudoku, as the registry knows it."""

from gridwright.core.words import listed
from gridwright.families.kind import GIVENS, Kind, Maker, Option, size_option

SYMMETRIES = (
    *("half-turn", "quarter-turn"),
    *("left-right-mirror", "top-bottom-mirror", "diagonal-mirror", "anti-diagonal-mirror"),
)

COMMON_TYPES = (  # which the page offers
    *("cage", "difference", "ratio", "xv", "greater_than", "odd", "even", "quadruple", "maximum", "minimum"),
    *("thermo", "arrow", "whisper", "renban", "region_sum", "palindrome", "between", "zipper", "entropic", "modular"),
    *("little_killer", "sandwich", "x_sum", "skyscraper", "anti_knight", "anti_king", "disjoint_groups", "negative"),
)

OPTIONS = (
    size_option("9x9", "4x4", "6x6", "8x8", "9x9", "12x12", "16x16", "25x25"),
    Option("box", "The shape of a box.", metavar="HxW", is_rule=True),
    Option("diagonals", "Both diagonals hold each number once.", bool, label="Diagonals", is_rule=True),
    Option("windows", "So do extra boxes, set one cell in.", bool, label="Windows", is_rule=True),
    Option("jigsaw", "Irregular regions replace the boxes.", bool, label="Jigsaw regions", is_rule=True),
    Option("killer", "Cages with sums.", bool, label="Killer cages", is_rule=True),
    Option(
        "constraints",
        "Types of constraint to add, such as thermo,arrow.",
        list,
        choices=COMMON_TYPES,
        label="Further rules",
        metavar="TYPES",
        spelling="with",
        is_rule=True,
    ),
    Option("er", "The rating on Sudoku Explainer's scale; for classic 9×9 only.", metavar="X|A-B"),
    GIVENS,
    Option("symmetry", f"Of the givens' pattern: {listed(SYMMETRIES, 'or')}.", choices=SYMMETRIES, metavar="LIST"),
    Option("minimal", "No given can be spared.", bool),
    Option("technique", "The hardest technique that the puzzle needs.", metavar="NAME"),
    Option("practice", "Play each puzzle up to that technique.", bool, is_game=True),
)

KINDS = (
    Kind(
        "sudoku",
        noun="a Sudoku",
        plural="Sudoku",
        puzzle="gridwright.sudoku.puzzle:Sudoku",
        text="gridwright.sudoku.text.form:SudokuText",
        recipe=Maker("gridwright.sudoku.generator.recipe:SudokuRecipe", OPTIONS),
        arrays="gridwright.sudoku.arrays:ClassicGrids",
        draft="gridwright.sudoku.draft:SudokuDraft",
    ),
)
