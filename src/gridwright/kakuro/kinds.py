"""Kakuro, as the registry knows it."""

from gridwright.families.kind import Kind, Maker, size_option

MAX_SIDE = 50

OPTIONS = (size_option("10x10", "6x6", "8x8", "10x10", "12x12", "14x14", "16x16", "20x20"),)

KINDS = (
    Kind(
        "kakuro",
        noun="a Kakuro",
        plural="Kakuro",
        puzzle="gridwright.kakuro.puzzle:Kakuro",
        text="gridwright.kakuro.text:KakuroText",
        draft="gridwright.kakuro.draft:KakuroDraft",
        recipe=Maker("gridwright.kakuro.generator:KakuroRecipe", OPTIONS),
    ),
)
