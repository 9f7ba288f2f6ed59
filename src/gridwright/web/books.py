"""Calls that make a PDF: all or nothing, or puzzle by puzzle with what fails left out."""

import base64
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from gridwright.bulk.distinct import Seen
from gridwright.bulk.generation import Generation
from gridwright.bulk.selection import difficulty
from gridwright.core.errors import InvalidInput, TooLarge, Unprintable
from gridwright.core.values import sized
from gridwright.families.family import Family, Record
from gridwright.families.recipe import UnmetRequest
from gridwright.formats.records import puzzle_from
from gridwright.render.book import binding
from gridwright.render.book.design import Design
from gridwright.render.book.entries import Section, prepared
from gridwright.web.call import Call, known_options
from gridwright.web.forms import generate_keys
from gridwright.web.puzzles import MAX_PUZZLES, generated

SECTION_KEYS = ("puzzles", "generate", "title")
BOOK_KEYS = (
    *SECTION_KEYS,
    *("subtitle", "author", "copyright", "sections", "sort", "answers", "hints", "worked", "language"),
    *("paper", "margin", "gutter", "per_page", "answers_per_page", "large_print", "black_only"),
)


class _Part(NamedTuple):
    """The contents of a section, or of a book that lists none."""

    title: Any
    puzzles: Iterator[Family]
    size: int


def book(call: Call) -> bytes:
    def refuse(error: Exception) -> None:
        raise error

    whole = call._replace(report=lambda done, total: None)  # so the server's time limit holds for all of it
    return _made(whole, MAX_PUZZLES, None, refuse)[0]


def booklet(call: Call) -> Record:
    """The server's time limit holds for each puzzle, so that no finished work is thrown away."""
    errors = list[Exception]()
    data, printed = _made(call, binding.MAX_PUZZLES, call.timeout, errors.append)
    if errors and not printed:
        raise Unprintable(str(errors[0]))
    return {"pdf": base64.b64encode(data).decode(), "printed": printed, "left_out": list(map(str, errors))}


def _made(call: Call, most: int, timeout: float | None, leave_out: Callable[[Exception], None]) -> tuple[bytes, int]:
    """The PDF, and how many puzzles it has."""
    options = call.options(BOOK_KEYS)
    is_listed = isinstance(options.get("sections"), list)
    parts = _listed(options, most, timeout) if is_listed else [_Part("", *_contents(options, most, timeout))]
    design, total = Design(timeout=timeout, **options), sum(part.size for part in parts)
    sections, number = [], 0
    call.report(0, total)
    for part in parts:
        title, entries = design.line(part.title, "a section's title"), []
        for puzzle in _as_many_as_come(part.puzzles, leave_out):
            number += 1
            try:
                entries.append(prepared(puzzle, design))
            except (Unprintable, InvalidInput) as error:
                label = puzzle.extra.get("title") or puzzle.extra.get("id")
                leave_out(type(error)(f"puzzle {number}{f' ({label})' if label else ''}: {error}"))
            call.report(number, total)
        sections += [Section(entries, title)] if is_listed else binding.sections_of(entries, design)
    printed = sum(len(section.entries) for section in sections)
    return binding.bound(sections, design).pdf if printed or not total else b"", printed


def _listed(options: Record, most: int, timeout: float | None) -> list[_Part]:
    """The sections, in their order. No generated puzzle repeats another."""
    if options.keys() & {"puzzles", "generate"}:
        raise InvalidInput("with a list of sections, puzzles and generate go inside them")
    parts, seen = list[_Part](), Seen()
    for request in sized(options["sections"], "sections", binding.MAX_SECTIONS):
        section = known_options(request, SECTION_KEYS, "a section")
        parts.append(_Part(section.get("title", ""), *_contents(section, most, timeout, seen)))
        if sum(part.size for part in parts) > most:
            raise TooLarge(f"a book may have {most:,} puzzles")
    options["sections"] = True
    return parts


def _contents(
    options: Record, most: int, timeout: float | None, seen: Seen | None = None
) -> tuple[Iterator[Family], int]:
    """The puzzles and their count. Their keys are taken out of the options."""
    records, request = sized(options.pop("puzzles", []), "puzzles", most), options.pop("generate", None)
    if not all(isinstance(record, dict) for record in records):
        raise InvalidInput("each of the puzzles must be a record")
    puzzles = [puzzle_from(record, None) for record in records]
    if request is None:
        return iter(puzzles), len(puzzles)
    made = generated(known_options(request, generate_keys(), "generate"), most, timeout)
    return chain(puzzles, made if seen is None else _rising(made, seen)), len(puzzles) + made.n


def _rising(made: Generation, seen: Seen) -> Iterator[Family]:
    """Those of a section: none that an earlier one has, and the easiest first."""
    puzzles = list(replace(made, excluded=seen))
    seen.add_all(puzzles)
    yield from sorted(puzzles, key=difficulty)


def _as_many_as_come(puzzles: Iterator[Family], leave_out: Callable[[Exception], None]) -> Iterator[Family]:
    try:
        yield from puzzles
    except UnmetRequest as unmet:
        leave_out(unmet)
        yield from unmet.puzzles
