"""From a record to a puzzle."""

from contextlib import suppress

from gridwright.bulk.forms import forms
from gridwright.bulk.registry import DEFAULT_KIND, kind_named, kinds
from gridwright.core.errors import AmbiguousInput, InvalidInput
from gridwright.core.words import listed
from gridwright.families.family import Family, Record
from gridwright.families.text.cells import as_table
from gridwright.families.text.form import Context, Fit
from gridwright.formats.keys import require_harmless


def puzzle_from(record: Record, wanted: str | None, answers: str | None = None) -> Family:
    """`answers` is a key that may hold anything."""
    stated = record.get("kind")
    kind = kind_named(wanted or kind_by_keys(record) or _kind_by_grid(record) if stated is None else stated)
    if wanted and kind != kind_named(wanted):
        raise InvalidInput(f"this is {kind.noun}, not {kind_named(wanted).noun}")
    require_harmless(record | {answers: None} if answers else record, kind.puzzle_class.own_keys)
    return kind.puzzle_class.from_record(record)


def kind_by_keys(record: Record) -> str | None:
    """The kind to which one of its keys belongs, and to no other."""
    keys = [key for key, value in record.items() if value is not None]
    owners = [[kind.name for kind in kinds() if key in kind.puzzle_class.own_keys] for key in keys]
    shown = list(dict.fromkeys(names[0] for names in owners if len(names) == 1))
    if len(shown) > 1:
        raise undecided(shown)
    return shown[0] if shown else None


def _kind_by_grid(record: Record) -> str:
    """The one that its givens fit best. For a grid that fits none, any kind's error will do."""
    grid = record.get("givens")
    if isinstance(grid, str):
        return DEFAULT_KIND
    if not isinstance(grid, list) or not all(isinstance(row, list) for row in grid):
        raise InvalidInput('the record has neither a "kind" nor a grid of "givens"')
    ranks = {}
    for kind, form in forms().items() if grid and all(grid) else ():
        with suppress(InvalidInput):
            for reading in form.readings(as_table(grid), Context()):
                if reading.shape[0] == len(grid):
                    ranks[kind] = reading.fit, reading.doubt
    best = [kind for kind, rank in ranks.items() if rank == min(ranks.values())] or [DEFAULT_KIND]
    if len(best) > 1 and ranks[best[0]][0] is Fit.SOUND:
        raise undecided(best)
    return best[0]


def undecided(names: list[str]) -> AmbiguousInput:
    nouns, options = (kind_named(name).noun for name in names), (f"--kind {name}" for name in names)
    return AmbiguousInput(f"this could be {listed(nouns, 'or')}; say which with {listed(options, 'or')}")
