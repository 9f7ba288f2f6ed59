"""Calls that make a PDF: all or nothing, or puzzle by puzzle with what fails left out."""

import base64
from collections.abc import Iterable, Iterator
from itertools import chain

from gridwright.core.errors import InvalidInput, Unprintable
from gridwright.core.values import sized
from gridwright.families.family import Family, Record
from gridwright.families.recipe import UnmetRequest
from gridwright.formats.records import puzzle_from
from gridwright.render.book import binding
from gridwright.render.book.entries import Entry
from gridwright.web.call import Call, known_options
from gridwright.web.forms import generate_keys
from gridwright.web.puzzles import MAX_PUZZLES, generated

BOOK_KEYS = ("puzzles", "generate", "title", "paper", "per_page", "sort", "answers", "worked")


def book(call: Call) -> bytes:
    options = call.options(BOOK_KEYS)
    puzzles, _ = _contents(options, MAX_PUZZLES, timeout=None)
    return binding.to_pdf(puzzles, timeout=None, **options)


def booklet(call: Call) -> Record:
    """The server's time limit holds for each puzzle, so that no finished work is thrown away."""
    options, entries, left_out = call.options(BOOK_KEYS), list[Entry](), list[str]()
    puzzles, count = _contents(options, binding.MAX_PUZZLES, call.timeout)
    bound = binding.Book(timeout=call.timeout, **options)
    call.report(0, count)
    for number, puzzle in enumerate(_as_many_as_come(puzzles, left_out), 1):
        try:
            entries.append(bound.entry(puzzle))
        except (Unprintable, InvalidInput) as error:
            label = puzzle.extra.get("title") or puzzle.extra.get("id")
            left_out.append(f"puzzle {number}{f' ({label})' if label else ''}: {error}")
        call.report(number, count)
    if left_out and not entries:
        raise Unprintable(left_out[0])
    return {"pdf": base64.b64encode(bound.pdf(entries)).decode(), "printed": len(entries), "left_out": left_out}


def _contents(options: Record, most: int, timeout: float | None) -> tuple[Iterator[Family], int]:
    """The puzzles and their count. Their keys are taken out of the options."""
    records, request = sized(options.pop("puzzles", []), "puzzles", most), options.pop("generate", None)
    if not all(isinstance(record, dict) for record in records):
        raise InvalidInput("each of the puzzles must be a record")
    puzzles = [puzzle_from(record, None) for record in records]
    if request is None:
        return iter(puzzles), len(puzzles)
    made = generated(known_options(request, generate_keys(), "generate"), most, timeout)
    return chain(puzzles, made), len(puzzles) + made.n


def _as_many_as_come(puzzles: Iterable[Family], left_out: list[str]) -> Iterator[Family]:
    try:
        yield from puzzles
    except UnmetRequest as unmet:
        left_out.append(str(unmet))
