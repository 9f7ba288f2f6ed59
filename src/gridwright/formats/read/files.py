"""Reading puzzles from a file, a stream or a string. The format is known by its content."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path, PurePath
from typing import IO, Any

from gridwright.bulk.forms import form_named
from gridwright.bulk.registry import kind_named
from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.family import Family
from gridwright.families.origin import Origin
from gridwright.formats.blocks.block import Block
from gridwright.formats.items import Found, Item, Problem, RawItem
from gridwright.formats.keys import more_than_kind_in
from gridwright.formats.read import streams
from gridwright.formats.read.companions import Companions
from gridwright.formats.read.long_text import LongTextReader
from gridwright.formats.read.options import Options
from gridwright.formats.records import puzzle_from
from gridwright.formats.write.lines import further_rules

MOST_REMARKS = 10

_TITLE_KEYS = ("title", "name", "type")
_NESTED_TYPE = re.compile(r"""["']type["']: *["'](\w+)""")  # of a constraint, under a key that is only carried
_XML = re.compile(rb"(\xef\xbb\xbf)?\s*<(?!https?://|a href)[?!a-z]")  # and not a link
_WEB_PAGE = re.compile(rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html|head|meta|body|table|div|pre|p)[\s>]")
_SHORTCUT = re.compile(  # a link that was saved as a .url or a .webloc file
    rb"(?s).{0,200}?\[InternetShortcut\].{0,200}?\nURL=(\S+)"
    rb"|<\?xml.{0,300}?<key>URL</key>\s*<string>([^<]+)"
)


def read(
    source: str | os.PathLike[str] | IO[Any],
    kind: str | None = None,
    *,
    column: str | None = None,
    labels: bool | None = None,
    ignore_unread: bool = False,
) -> Iterator[Family]:
    """The puzzles in a file, read as they are asked for. Raises `InvalidInput` on reaching a bad one.

    `column` names the column or key that holds the puzzle, and `labels` says whether grids have labels. Like `kind`,
    they are needed only where the content does not tell. `ignore_unread` reads a link without what is not understood.
    """
    options = Options(kind, column, labels, ignore_unread)
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as stream:
            yield from puzzles_in(read_items(stream, options))
    else:
        yield from puzzles_in(read_items(source, options))


def parse(
    text: str,
    kind: str | None = None,
    *,
    column: str | None = None,
    labels: bool | None = None,
    ignore_unread: bool = False,
) -> Iterator[Family]:
    """The puzzles in a string, as `read` would find them in a file."""
    return read(io.StringIO(text), kind, column=column, labels=labels, ignore_unread=ignore_unread)


def puzzles_in(runs: Iterable[Iterable[Item]]) -> Iterator[Family]:
    for item in one_by_one(chain.from_iterable(runs)):
        if isinstance(item, Problem):
            raise item.error
        yield item


def one_by_one(items: Iterable[Item]) -> Iterator[Family | Problem]:
    for item in items:
        yield from item.puzzles() if isinstance(item, Block) else [item]


def read_items(stream: IO[Any], options: Options) -> Iterator[Iterator[Item]]:
    """The puzzles and problems, in runs. Each run is at hand without waiting for more input, and must be used up.

    Raises `InvalidInput` if nothing more can be read, or if there was nothing.
    """
    suffix = PurePath(str(getattr(stream, "name", "")).lower().removesuffix(".gz")).suffix
    kind = None if options.kind is None else kind_named(options.kind).name
    options = _with_few_remarks(options._replace(kind=kind, suffix=suffix))
    companions, found = Companions(getattr(stream, "seekable", bool)(), options.remark), count()

    def built(items: Iterable[RawItem]) -> Iterator[Item]:
        try:
            for item in items:
                next(found)
                yield _built(item, options) if isinstance(item, Found) else item
        except InvalidInput:
            yield from built(companions.release())
            raise

    try:
        for run in _runs(streams.unpacked(streams.pieces_of(stream)), options):
            yield built(companions.joined(run))
    except InvalidInput:
        yield built(companions.release())
        raise
    yield built(companions.release())
    if not next(found):
        raise InvalidInput("there is no puzzle in this input")


def _with_few_remarks(options: Options) -> Options:
    made = count(1)

    def remark(message: str) -> None:
        if (number := next(made)) <= MOST_REMARKS:
            options.remark(message + "; later ones will not be named" * (number == MOST_REMARKS))

    return options._replace(remark=remark)


def _built(found: Found, options: Options) -> Family | Problem:
    try:
        puzzle = puzzle_from(found.record, options.kind, options.answers)
    except InvalidInput as error:
        return Problem.at(found.place, error, found.record, found.origin)
    puzzle.place, puzzle.origin = found.place, _with_doubt(found, puzzle)
    return puzzle


def _with_doubt(found: Found, puzzle: Family) -> Origin:
    """To read a plain grid under a title such as "Killer Sudoku" is a guess, since the rule may have been lost."""
    if puzzle.constraints:
        return found.origin
    plain = found.origin.guess or kind_named(puzzle.kind).noun
    if form_named(puzzle.kind).has_drawings and not found.origin.guess:  # its clues are constraints
        return found.origin._replace(guess=f"{plain} without any clues")
    titles = (str(found.record[key]) for key in _TITLE_KEYS if key in found.record)
    prose = " ".join([found.prose, *titles, *_NESTED_TYPE.findall(" ".join(map(str, puzzle.extra.values())))])
    if not (named := more_than_kind_in(prose, puzzle.kind)) or further_rules(puzzle):
        return found.origin
    return found.origin._replace(guess=f"{plain} with no further rules, though its text speaks of {quoted(named)}")


def _runs(pieces: Iterator[bytes], options: Options) -> Iterator[Iterable[RawItem]]:
    first = next(pieces, b"")
    pieces = chain([first], pieces)
    if first.startswith(streams.WORKBOOKS):
        from gridwright.formats.read.spreadsheets import read_workbook

        yield read_workbook(streams.whole(pieces, "a workbook"), options)
    elif first.startswith((streams.PARQUET, streams.NUMPY)):
        from gridwright.formats.read.arrays import read_npy, read_parquet

        yield from read_parquet(pieces, options) if first.startswith(streams.PARQUET) else read_npy(pieces, options)
    elif shortcut := _SHORTCUT.match(first):
        yield from _text_runs(iter([shortcut[1] or shortcut[2].replace(b"&amp;", b"&")]), options)
    elif _WEB_PAGE.match(first):
        raise InvalidInput(
            "this is a web page; copy the puzzle or its link into a text file, or its table into a sheet"
        )
    elif _XML.match(first):
        from gridwright.formats.read.opensudoku import read_collection

        yield read_collection(streams.whole(pieces, "an XML file").removeprefix(codecs.BOM_UTF8).lstrip(), options)
    elif first.startswith(streams.WIDE_MARKS):
        text = streams.as_utf8(streams.whole(pieces, "UTF-16 text", streams.MAX_WIDE_TEXT))
        yield from _text_runs(streams.pieces_of(io.BytesIO(text)), options)
    elif b"\0" in first:
        raise InvalidInput("this is neither text, a workbook nor a Parquet file; save it as UTF-8 text")
    else:
        yield from _text_runs(pieces, options)


def _text_runs(pieces: Iterator[bytes], options: Options) -> Iterator[Iterable[RawItem]]:
    reader = LongTextReader(options)
    yield from map(reader.feed, streams.whole_lines(pieces))
    yield reader.finish()
