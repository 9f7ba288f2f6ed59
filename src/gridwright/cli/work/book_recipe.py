"""A book's recipe, read from TOML and checked."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple

from gridwright.bulk.registry import DEFAULT_KIND, kind_named
from gridwright.cli.book_options import PAGE
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.core.values import checked_seed, flag, named_choice, whole_number
from gridwright.core.words import listed, quoted
from gridwright.families.kind import GRADES, Kind, options_in
from gridwright.families.recipe import UnmetRequest
from gridwright.formats.read.streams import as_utf8
from gridwright.render.book.binding import MAX_PUZZLES, MAX_SECTIONS

BOOK_KEYS = ("seed", "exclude", "section", *PAGE)
OWN_KEYS = ("title", "files", "family", "count", "sort")
GENERATED_KEYS = ("title", "family", "rules", "grade", "count", "score", "tries")
SPELLINGS = {"sections": "section", "kind": "family", "file": "files", "with": "constraints"}
BACKSLASH = "in a path, write / for each backslash"
SLIPS = {  # the likely causes of bad TOML, each by a pattern
    r"=[\s\[]*[“”„‘’]": 'use straight quotes ("), not curly ones',
    r"\xa0=|=\xa0|\n\xa0": "it has no-break spaces, as text copied from a page may",
    r"(?m)^\s*(files?|font|exclude)\s*=.*\\": BACKSLASH,
    r"(?m)^\s*[\w-]+\s*= *(?!true|false)([^\W\d]|[0-9.]+[a-z])": "text must be in quotes",
}


@dataclass(frozen=True)
class SectionRecipe:
    title: Any
    kind: str | None
    count: int | None  # of a user's own puzzles, all by default
    grades: list[str]
    options: dict[str, Any]  # of the generator
    files: list[str]
    sort: bool

    def shares(self) -> Iterator[tuple[str | None, int]]:
        """Each grade with its count. The easier ones take what is left over."""
        each, over = divmod(self.count or 0, len(self.grades) or 1)
        shares = ((grade, each + (index < over)) for index, grade in enumerate([*self.grades] or [None]))
        return (share for share in shares if share[1])


class BookRecipe(NamedTuple):
    path: Path
    seed: int
    exclude: list[str]
    design: dict[str, Any]
    sections: list[SectionRecipe]


@contextmanager
def within(place: object) -> Iterator[None]:
    """An error starts with this place."""
    try:
        yield
    except InvalidInput as error:
        raise InvalidInput(f"{place}: {error}") from None
    except UnmetRequest as error:
        raise UnmetRequest(f"{place}: {error}") from None


def read_recipe(path: Path) -> BookRecipe:
    """The files that it names are looked for beside it."""
    with within(path):
        table = _respelt(_toml(b"\n".join(as_utf8(path.read_bytes()).splitlines()).decode()))
        _require_known(table, BOOK_KEYS)
        tables, sections = table.pop("section", None), []
        if not isinstance(tables, list) or not tables or not all(isinstance(each, dict) for each in tables):
            raise InvalidInput("a book needs sections, each of which starts with the line [[section]]")
        for number, each in enumerate(tables, 1):
            with within(f"section {number}"):
                sections.append(_section(_respelt(each), path.parent))
        if len(sections) > MAX_SECTIONS or sum(section.count or 0 for section in sections) > MAX_PUZZLES:
            raise TooLarge(f"a book may have {MAX_SECTIONS} sections and {MAX_PUZZLES:,} puzzles")
        if "font" in table:
            table["font"] = path.parent / "".join(_texts([table["font"]], "font"))
        seed, exclude = checked_seed(table.pop("seed", 0)), _files(table.pop("exclude", []), "exclude", path.parent)
        return BookRecipe(path, seed, exclude, table, sections)


def _toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        advice = next((f"; {advice}" for slip, advice in SLIPS.items() if re.search(slip, text)), "")
        raise InvalidInput(f"this is not TOML: {error}{advice}") from None


def _section(table: dict[str, Any], folder: Path) -> SectionRecipe:
    title, count = table.pop("title", ""), table.pop("count", None)
    count = None if count is None else whole_number(count, "the count", 1, MAX_PUZZLES)
    if "files" in table:
        _require_known(table, OWN_KEYS)
        if not (files := _files(table["files"], "files", folder)):
            raise InvalidInput("the list of files is empty")
        name = kind_named(table["family"]).name if "family" in table else None
        return SectionRecipe(title, name, count, [], {}, files, flag(table.get("sort", True), "sort"))
    kind = kind_named(table.pop("family", DEFAULT_KIND), lambda kind: kind.recipe)
    _require_known(table, (*GENERATED_KEYS, *(option.name for option in options_in(kind.recipe))))
    if count is None:
        raise InvalidInput("it needs a count, or files of puzzles")
    grades = {named_choice(grade.lower(), GRADES, "the grade") for grade in _texts(table.pop("grade", []), "grade")}
    rules = _rules(kind, _texts(table.pop("rules", []), "rules"))
    for name in rules.keys() & table.keys():
        raise InvalidInput(f"{name} is set both on its own and by the rules")
    return SectionRecipe(title, kind.name, count, sorted(grades, key=GRADES.index), table | rules, [], True)


def _rules(kind: Kind, rules: list[str]) -> dict[str, Any]:
    """As the generator's options. A rule names one of its flags, a type of square, or else a type of constraint."""
    known, options = {option.name: option for option in options_in(kind.recipe)}, dict[str, Any]()
    flags = [name for name, option in known.items() if option.type is bool]
    types = known["type"].choices if "type" in known else ()
    for rule in (part.strip().lower() for text in rules for part in text.split(",")):
        if (name := re.sub("[- ]", "_", rule)) in flags:
            options[name] = True
        elif rule in types:
            options["type"] = rule
        elif "constraints" in known:
            options.setdefault("constraints", []).append(name)
        else:
            has = listed([*flags, *types], whole=True) or "none"
            raise InvalidInput(f"{quoted(rule)} is not a rule for {kind.plural}, which have {has}")
    return options


def _respelt(table: Mapping[str, Any]) -> dict[str, Any]:
    return {SPELLINGS.get(key.lower(), key.lower().replace("-", "_")): value for key, value in table.items()}


def _require_known(keys: Iterable[str], known: tuple[str, ...]) -> None:
    for key in (key for key in keys if key not in known):
        near = get_close_matches(key, known, 1)
        advice = f"is it meant to be {near[0]}?" if near else f"the keys are {listed(known, whole=True)}"
        raise InvalidInput(f"{quoted(key)} is not a key here; {advice}")


def _texts(value: Any, key: str) -> list[str]:
    texts = value if isinstance(value, list) else [value]
    if not all(isinstance(text, str) and "\0" not in text for text in texts):
        raise InvalidInput(f"{key} is {quoted(value)}, but must be text in quotes, or a list of such")
    return texts


def _files(value: Any, key: str, folder: Path) -> list[str]:
    paths = [folder / name for name in _texts(value, key)]
    for path in (path for path in paths if not path.is_file()):
        is_escaped = not str(path).isprintable()  # TOML takes the \n of puzzles\new.txt for a line break
        raise InvalidInput(f"there is no file {str(path)!r}; {BACKSLASH}" if is_escaped else f"there is no file {path}")
    return list(map(str, paths))
