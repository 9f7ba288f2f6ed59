"""The four kinds of Latin square, as the registry knows them."""

from gridwright.families.kind import Kind, Maker, Option, size_option

SIZES = range(3, 10)  # that can be generated

SIZE = size_option("6x6", *(f"{size}x{size}" for size in SIZES))
CAGE_OPTIONS = (
    Option(
        "operators",
        "Those that the cages use, such as +x. All four unless you choose.",
        list,
        None,
        (*"+−×÷",),
        "Operators",
        "LIST",
    ),
    Option("hidden_operators", "A cage shows only its result.", bool, label="Hidden operators"),
)


def _kind(name: str, noun: str, plural: str, *options: Option, aliases: tuple[str, ...] = ()) -> Kind:
    puzzle = name.title()
    recipe = Maker(f"{__package__}.generator:{puzzle}Recipe", (SIZE, *options))
    text = f"{__package__}.text.form:{puzzle}Text"
    draft = f"{__package__}.draft:LatinDraft"
    return Kind(name, noun, plural, f"{__package__}.puzzle:{puzzle}", recipe, aliases=aliases, text=text, draft=draft)


KINDS = (
    _kind("latin", "a Latin square", "Latin squares"),
    _kind("calcudoku", "a Calcudoku", "Calcudoku", *CAGE_OPTIONS, aliases=("kenken", "KenKen")),
    _kind("futoshiki", "a Futoshiki", "Futoshiki"),
    _kind("skyscrapers", "a Skyscrapers puzzle", "Skyscrapers puzzles"),
)
