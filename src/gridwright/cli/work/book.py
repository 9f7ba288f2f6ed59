"""How `book` runs: it reads the recipe, chooses each section's puzzles, and binds them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from gridwright.bulk.selection import Selection
from gridwright.cli.output import Output, notice
from gridwright.cli.progress import Progress
from gridwright.cli.report import ANSWERED, UNANSWERED
from gridwright.cli.sources import Source, read_all
from gridwright.cli.work.book_recipe import BookRecipe, SectionRecipe, read_recipe, within
from gridwright.cli.work.print import write_book
from gridwright.core.errors import InvalidInput, Unprintable
from gridwright.families.family import Family
from gridwright.families.recipe import UnmetRequest
from gridwright.formats.generated import PuzzleWriter
from gridwright.formats.read.files import puzzles_in
from gridwright.formats.read.options import Options
from gridwright.render.book.binding import few_enough
from gridwright.render.book.design import Design
from gridwright.render.book.entries import Section, prepared


class Publishing:
    """A book is all or nothing: none is written with a puzzle missing."""

    def __init__(self, output: Path, listing: Path | None, threads: int | None, timeout: float) -> None:
        self._output, self._listing, self._threads, self._timeout = output, listing, threads, timeout
        self._volumes: dict[Path, list[Family] | None] = {}  # earlier ones by their recipes; None while being made

    def run(self, path: Path, seed: int | None, exclude: Sequence[str], options: dict[str, Any]) -> int:
        recipe = read_recipe(path)
        recipe = recipe._replace(seed=recipe.seed if seed is None else seed, exclude=[*recipe.exclude, *exclude])
        self._mind_the_listing(recipe)
        with within(path):
            design = Design(timeout=self._timeout, sections=True, **recipe.design | options)
            titles = [design.line(section.title, "a section's title") for section in recipe.sections]
        try:
            with Progress(True, sum(section.count or 0 for section in recipe.sections)) as progress:
                contents = self._contents(recipe, progress)
            sections = list(map(_section, titles, recipe.sections, contents, [design] * len(titles)))
        except (UnmetRequest, Unprintable) as reason:
            notice(str(reason))
            return UNANSWERED
        write_book(self._output, sections, design)
        if self._listing:
            with Output(self._listing) as output:
                output.write(
                    PuzzleWriter("jsonl").text_of([entry.puzzle for each in sections for entry in each.entries])
                )
        return ANSWERED

    def _mind_the_listing(self, recipe: BookRecipe) -> None:
        if self._listing and self._listing.resolve() == self._output.resolve():
            raise InvalidInput("--puzzles and -o name the same file")
        for name in str(recipe.path), *recipe.exclude, *(name for each in recipe.sections for name in each.files):
            Source(name).refuse_to_overwrite(self._listing)

    def _contents(self, recipe: BookRecipe, progress: Progress) -> list[list[Family]]:
        """Each section's puzzles. The user's own are taken first, so that no generated one can displace them."""
        places = [f"{recipe.path}: section {number}" for number in range(1, len(recipe.sections) + 1)]
        self._volumes[recipe.path.resolve()] = None
        excluded = (puzzle for name in recipe.exclude for puzzle in self._earlier(name))
        selection, contents = Selection(recipe.seed, excluded, self._threads, self._timeout), []
        for place, section in zip(places, recipe.sections, strict=True):
            with within(place):
                contents.append(self._own(section, selection) if section.files else [])
                progress.advance(len(contents[-1]) if section.count else 0)
                for grade, _ in () if section.files else section.shares():
                    selection.check(section.kind or "", grade, section.options)
        for place, section, puzzles in zip(places, recipe.sections, contents, strict=True):
            with within(place):
                for grade, count in () if section.files else section.shares():
                    puzzles += selection.drawn(section.kind or "", count, grade, section.options, progress.advance)
        self._volumes[recipe.path.resolve()] = few_enough(puzzle for puzzles in contents for puzzle in puzzles)
        return contents

    def _earlier(self, name: str) -> Iterator[Family]:
        """The puzzles of an earlier volume, which are made again if it is given by its recipe."""
        path = Path(name)
        if path.suffix.lower() == ".pdf":
            raise InvalidInput(f"{name}: a PDF cannot be read back; exclude its recipe, or the file from --puzzles")
        if path.suffix.lower() != ".toml":
            return self._read([name], None)
        if path.resolve() not in self._volumes:
            self._contents(read_recipe(path), Progress(False))
        if (puzzles := self._volumes[path.resolve()]) is None:
            raise InvalidInput(f"{name} excludes itself, directly or through another recipe")
        return iter(puzzles)

    def _read(self, names: Sequence[str], kind: str | None) -> Iterator[Family]:
        return puzzles_in([read_all(names, Options(kind), self._listing)])

    def _own(self, section: SectionRecipe, selection: Selection) -> list[Family]:
        def is_new(puzzle: Family) -> bool:
            if not (new := selection.is_new(puzzle)):
                notice(f"{puzzle.place}: it is in the book already, or in an excluded one (left out)")
            return new

        puzzles = few_enough(islice(filter(is_new, self._read(section.files, section.kind)), section.count))
        if len(puzzles) < (section.count or 1):
            raise UnmetRequest(f"its files have {len(puzzles):,} new puzzles, but it needs {section.count or 1:,}")
        return puzzles


def _section(title: str, recipe: SectionRecipe, puzzles: Sequence[Family], design: Design) -> Section:
    entries = []
    for puzzle in puzzles:
        try:
            entries.append(prepared(puzzle, design, scored=recipe.sort))
        except Unprintable as error:
            raise Unprintable(f"{puzzle.place or puzzle.name}: {error}") from None
    return Section(
        sorted(entries, key=lambda entry: entry.difficulty) if recipe.sort else entries, title, recipe.options
    )
