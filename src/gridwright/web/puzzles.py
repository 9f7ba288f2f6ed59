"""Calls that bring puzzles in, by reading and generating, and hand them on."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from gridwright.bulk import generation
from gridwright.core.errors import InvalidInput
from gridwright.core.values import whole_number
from gridwright.families.family import GAME_KEYS, Family, Record
from gridwright.formats.items import Problem
from gridwright.formats.sharing import to_link
from gridwright.web.call import Call
from gridwright.web.forms import generate_keys, requested_kind
from gridwright.web.position import COLOURS, CORNER_MARKS, NOTES, has_notes, in_rows, layer_of

MAX_PUZZLES = 200  # in one reply, unless more are asked for
LONGEST_LIST = 5000
LAST_START = 10**9
MAX_LABEL = 200  # characters
LABELS = {"id": "id", "name": "title", "title": "title", "author": "author", "grade": "grade"}  # by key, in any case
KEPT_WHOLE = ("rules_text", "unread", "practice")  # the setter's rules, what was left out of them, and what to practise


def read(call: Call) -> Record:
    """A bad puzzle among good ones is reported beside them."""
    skipped, limit = call.place("start", LAST_START) - 1, call.place("limit", LONGEST_LIST, default=MAX_PUZZLES)
    items = list(islice(call.items(), skipped, skipped + limit + 1))
    found = [item for item in items[:limit] if isinstance(item, Family)]
    errors = [item.error for item in items[:limit] if isinstance(item, Problem)]
    if errors and not found and not skipped:
        raise errors[0]
    return _listing(found) | {"problems": list(map(str, errors)), "more": len(items) > limit}


def link(call: Call) -> Record:
    return {"link": to_link(call.puzzle(), call.query.get("program", "sudokupad"))}


def generate(call: Call) -> Record:
    return _listing(generated(call.options(generate_keys()), MAX_PUZZLES, timeout=None))


def generated(request: Record, most: int, timeout: float | None) -> generation.Generation:
    """They are made only when asked for, on the caller's thread, and so stop when it is abandoned."""
    count = whole_number(request.pop("n", 1), "the number of puzzles", 1, most)
    return generation.generate(
        requested_kind(request).name, count, threads=1, timeout=timeout, **request
    ).without_degree()


def _listing(puzzles: Iterable[Family]) -> Record:
    return {"puzzles": [{"name": puzzle.name, "place": puzzle.place, "record": _to_play(puzzle)} for puzzle in puzzles]}


def _to_play(puzzle: Family) -> Record:
    """Its record with no answer in it, and with its labels as text."""
    record, entries = puzzle.record(), puzzle.apparent_entries()
    record |= {} if entries is None else {"entries": entries.tolist()}
    stated = {str(key).lower(): value for key, value in record.items() if value not in (None, "")}
    labels = {label: str(stated[key])[:MAX_LABEL] for key, label in LABELS.items() if key in stated}
    return {
        **labels,
        **{key: record[key] for key in KEPT_WHOLE if record.get(key)},
        "kind": puzzle.kind,
        **puzzle.settings(),
        **{key: record[key] for key in GAME_KEYS if key in record},
        **({NOTES: in_rows(puzzle, layer_of(puzzle, NOTES))} if has_notes(puzzle) else {}),
        **dict(_annotations(puzzle)),
    }


def _annotations(puzzle: Family) -> Iterator[tuple[str, object]]:
    """Anything else under these keys is the user's own, and is left out like any other."""
    for key in (CORNER_MARKS, COLOURS):
        if puzzle.extra.get(key):
            with suppress(InvalidInput):
                yield key, in_rows(puzzle, layer_of(puzzle, key))
