"""How a family describes itself to the front ends. `--help` reads this, so it imports neither NumPy nor Numba."""

from collections.abc import Callable, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.core.words import listed

if TYPE_CHECKING:
    from gridwright.families.family import Family

Lazy = str | Callable[..., Any]  # a class or a function, or its name as "module:name", to be imported on first use

GRADES = ("easy", "medium", "hard", "expert", "extreme")


@cache
def loaded(lazy: Lazy) -> Any:
    return resolve_name(lazy) if isinstance(lazy, str) else lazy


class Option(NamedTuple):
    """A keyword of a generator or a census, from which the command's option and the page's field are made."""

    name: str
    help: str
    type: type = str  # or int; bool for a flag; list for several of the choices, or a text with commas between
    default: Any = None  # what leaving it out comes to
    choices: tuple[Any, ...] = ()  # the values that a form offers; the maker itself checks what it is given
    label: str = ""  # in a form, which leaves out an option that has none
    metavar: str | None = None  # how `--help` shows a value; without one, the command takes only the choices
    spelling: str = ""  # on the command line, if that is not the name with dashes
    is_rule: bool = False  # it adds a rule that the bare grid does not show
    is_game: bool = False  # it adds entries or pencil marks
    is_figure: bool = False  # it adds to what a census counts, and so goes with a whole count only

    @property
    def flag(self) -> str:
        return f"--{self.spelling or self.name.replace('_', '-')}"


GIVENS = Option("givens", "How many cells are given.", metavar="N|A-B")
NUMBERS = Option("numbers", "Other numbers, such as 2,3,5,7 or 11-26.", metavar="LIST", is_rule=True)


def size_option(default: str, *choices: str) -> Option:
    return Option("size", "The side, or the rows and columns.", str, default, choices, "Size", "9|4x4")


class Maker(NamedTuple):
    """What makes a `Recipe`, a `CensusJob` or a filled grid, and the options that it takes by keyword."""

    make: Lazy
    options: tuple[Option, ...] = ()


def options_in(maker: Maker | None) -> tuple[Option, ...]:
    return maker.options if maker else ()


class Method(NamedTuple):
    """A published way to solve, for `solve --method`."""

    name: str
    run: Lazy  # from a puzzle, a limit, a seed and a timeout to a `Work`


class Walk(NamedTuple):
    """A method that the page can walk through."""

    name: str
    title: str
    module: str  # which has `suits(puzzle)`, and `slides(puzzle)` to make each `Slide`


class Kind(NamedTuple):
    """One entry of the registry. A family's folder lists its own as `KINDS`, in its `kinds.py`."""

    name: str  # a record's `kind`
    noun: str  # "a Survo puzzle"
    plural: str  # "Survo puzzles"
    puzzle: Lazy  # its subclass of `Family`
    recipe: Maker | None = None  # called with a grade and whether to rate
    census: Maker | None = None  # called with a size
    methods: tuple[Method, ...] = ()
    aliases: tuple[str, ...] = ()
    construction: Maker | None = None  # from a size and a seed to a filled grid, a record and its key there
    arrays: Lazy = ""  # its subclass of `Arrays`, if it has such fast paths
    walks: tuple[Walk, ...] = ()
    text: Lazy = ""  # its subclass of `TextForm`, unless it is a square grid that is read only when named
    draft: Lazy = "gridwright.families.draft:Draft"  # how the editor holds one that is half made

    @property
    def puzzle_class(self) -> "type[Family]":
        puzzle_class: type[Family] = loaded(self.puzzle)
        return puzzle_class

    def grades(self, **options: Any) -> tuple[str, ...]:
        """The grades to offer with these options of the generator. It raises what `generate` would for them."""
        recipe = self.made_by(self.recipe, None, False, options=options)
        return tuple(str(grade) for grade in recipe.grades if grade not in recipe.rare_grades)

    def made_by(self, maker: Maker | None, *arguments: Any, options: Mapping[str, Any]) -> Any:
        """Call this kind's `recipe`, `census` or `construction`. An option that is None counts as left out."""
        if maker is None:
            raise InvalidInput(f"that cannot be done for {self.plural}")
        known = [option.name for option in maker.options]
        for name in sorted(options.keys() - set(known)):
            has = listed(known, whole=True) or "none"
            raise InvalidInput(f"{name} is not an option for {self.name}, which has {has}")
        return loaded(maker.make)(*arguments, **{name: value for name, value in options.items() if value is not None})
