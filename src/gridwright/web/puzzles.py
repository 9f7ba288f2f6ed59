"""Calls that bring puzzles in and out: reading, generating and printing."""

from collections.abc import Iterable
from itertools import islice

from gridwright.bulk import generation
from gridwright.core.errors import InvalidInput
from gridwright.core.values import sized, whole_number
from gridwright.families.family import GAME_KEYS, Family, Record
from gridwright.formats.items import Problem
from gridwright.formats.records import puzzle_from
from gridwright.render.book.binding import to_pdf
from gridwright.web.call import Call, known_options

MAX_PUZZLES = 200  # in one reply, or one book
MAX_LABEL = 200  # characters
LABEL_KEYS = ("id", "title", "grade")

# Not all that the library takes: no request may choose the threads or the time, or name a file.
GENERATE_KEYS = (
    *("kind", "n", "size", "grade", "seed", "givens", "open", "type"),
    *("box", "diagonals", "windows", "jigsaw", "killer", "symmetry", "minimal", "er"),
)
BOOK_KEYS = ("puzzles", "generate", "title", "paper", "per_page", "sort", "answers", "worked")


def read(call: Call) -> Record:
    """A bad puzzle among good ones is reported beside them."""
    items = list(islice(call.items(), MAX_PUZZLES + 1))
    found = [item for item in items[:MAX_PUZZLES] if isinstance(item, Family)]
    errors = [item.error for item in items[:MAX_PUZZLES] if isinstance(item, Problem)]
    if not found:
        raise errors[0]
    return _listing(found) | {"problems": list(map(str, errors)), "more": len(items) > MAX_PUZZLES}


def generate(call: Call) -> Record:
    return _listing(_generated(call.options(GENERATE_KEYS)))


def book(call: Call) -> bytes:
    options = call.options(BOOK_KEYS)
    records, request = sized(options.pop("puzzles", []), "puzzles", MAX_PUZZLES), options.pop("generate", None)
    if not all(isinstance(record, dict) for record in records):
        raise InvalidInput("each of the puzzles must be a record")
    puzzles = [puzzle_from(record, None) for record in records]
    made = () if request is None else _generated(known_options(request, GENERATE_KEYS, "generate"))
    return to_pdf((puzzle for part in (puzzles, made) for puzzle in part), timeout=None, **options)


def _generated(request: Record) -> Iterable[Family]:
    """They are made only when asked for, on the caller's thread, and so stop when it is abandoned."""
    count = whole_number(request.pop("n", 1), "the number of puzzles", 1, MAX_PUZZLES)
    return generation.generate(request.pop("kind", "sudoku"), count, threads=1, timeout=None, **request)


def _listing(puzzles: Iterable[Family]) -> Record:
    return {"puzzles": [{"name": puzzle.name, "record": _to_play(puzzle)} for puzzle in puzzles]}


def _to_play(puzzle: Family) -> Record:
    """Its record with no answer in it, and with its labels as text."""
    record, entries = puzzle.record(), puzzle.apparent_entries()
    record |= {} if entries is None else {"entries": entries.tolist()}
    labels = {key: str(record[key])[:MAX_LABEL] for key in LABEL_KEYS if record.get(key) is not None}
    return {
        **labels,
        "kind": puzzle.kind,
        **puzzle.settings(),
        **{key: record[key] for key in GAME_KEYS if key in record},
    }
