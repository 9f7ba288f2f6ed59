"""From a table to a record. Every family reads it in every frame, and the one reading that fits best is taken."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from gridwright.bulk.forms import forms
from gridwright.bulk.registry import kind_named
from gridwright.core.errors import AmbiguousInput, InvalidInput
from gridwright.core.results import Status
from gridwright.core.words import dimensions, listed
from gridwright.families.family import Record
from gridwright.families.origin import Origin
from gridwright.families.text.cells import FaultyCell, Table
from gridwright.families.text.form import Context, Fit, Reading
from gridwright.families.text.shapes import UNCLEAR_EDGES, full_grid
from gridwright.formats.items import Found, Problem
from gridwright.formats.read.labels import Frame, frames
from gridwright.formats.read.notes import kind_mentioned_in, stated_in, with_stated
from gridwright.formats.read.options import Options
from gridwright.formats.records import undecided

SECONDS_TO_SOLVE = 2  # for each of several readings that only a solver can tell apart
MOST_TO_SOLVE = 12

UNCLEAR_LABELS = "the first row or column could be labels or givens; say which with --labels or --no-labels"


class Candidate(NamedTuple):
    kind: str
    frame: Frame
    reading: Reading

    @property
    def record(self) -> Record:
        return {"kind": self.kind, **self.reading.record}

    def in_words(self) -> str:
        article, noun = kind_named(self.kind).noun.split(" ", 1)
        how = [*self.frame.how, *self.reading.how, *["with an empty row or column"] * self.reading.is_placed]
        return f"{article} {dimensions(self.reading.shape)} {noun} {listed(how)}".strip()

    def can_be_solved(self) -> bool:
        puzzle = kind_named(self.kind).puzzle_class.from_record(self.record)
        return puzzle.solve(limit=1, timeout=SECONDS_TO_SOLVE).status is not Status.NONE


class Outcome(NamedTuple):
    item: Found | Problem
    fit: Fit  # sound, too, if the table is a whole puzzle and only the user can say which


def read_table(table: Table, options: Options) -> Outcome:
    """The table has at least one cell. A title may hang on its first row, and a comment on its last."""
    item, fit = _outcome(table, options)
    return Outcome(item._replace(full_grid=full_grid(table)), fit)


def _outcome(table: Table, options: Options) -> Outcome:
    used = [row for row in table if any(row.cells)]
    try:
        above, below = stated_in(used[0].note), stated_in(used[-1].note)
        named = below.get("kind") or above.pop("kind", None)
        stated = above | below
        only = options.kind or (named and kind_named(named).name)
        mentioned = only or kind_mentioned_in(used[0].note)
        in_prose = kind_mentioned_in(used[0].prose)
        candidates = _candidates(frames(table), options._replace(kind=only), mentioned, in_prose, stated)
        best = _best(candidates, mentioned)
    except InvalidInput as error:
        return Outcome(Problem.at(used[0].place, error), Fit.SOUND if isinstance(error, AmbiguousInput) else Fit.POOR)
    rivals = [each for each in candidates if each.reading.fit < Fit.POOR and each.record != best.record]
    is_half_labelled = len(best.frame.how) == 1 and not best.reading.is_evident
    is_guess = rivals or is_half_labelled or best.reading.how or best.reading.is_placed or best.reading.doubt > 0
    origin = Origin(guess=best.in_words()) if is_guess else Origin()
    prose = f"{used[0].prose}{used[-1].prose}"
    found = Found(used[0].place, with_stated(best.record, stated), origin, is_bare=True, prose=prose)
    return Outcome(found, best.reading.fit)


def _candidates(
    possible: list[Frame], options: Options, mentioned: str | None, in_prose: str | None, stated: Record
) -> list[Candidate]:
    """Raises the error that says most if there are none."""
    if options.labels is not None:
        possible = [frame for frame in possible if frame.is_labelled == options.labels] or possible
    found: list[Candidate] = []
    errors: list[InvalidInput] = []
    for frame in possible:
        for kind, form in forms(options.kind).items():
            context = Context(kind == mentioned, options.suffix, frame.height or frame.width, stated, kind == in_prose)
            try:
                readings = form.readings(frame.table, context)
                found += (Candidate(kind, frame, each) for each in readings if each.fault or frame.holds(each))
            except InvalidInput as error:
                errors += [error] * (frame is possible[0] or not errors)
    faulty_cells = [error for error in errors if isinstance(error, FaultyCell)]
    if all(each.reading.fit is Fit.POOR and not each.reading.is_evident for each in found):
        if faulty_cells:
            raise faulty_cells[0]
        if errors and possible[0].width and all(each.frame.width is None for each in found):
            raise errors[0]  # a heading taken for cells would only make a puzzling message
    if not found:
        raise errors[0] if errors else InvalidInput("these rows do not make a puzzle that fits their labels")
    return found


def _best(candidates: list[Candidate], mentioned: str | None) -> Candidate:
    if any(each.reading.is_evident and each.reading.fit < Fit.POOR for each in candidates):
        candidates = [each for each in candidates if not each.reading.is_placed]

    def rank(each: Candidate) -> tuple[Any, ...]:
        return each.reading.fit, each.kind != mentioned, each.reading.doubt

    larger = [each for each in candidates if each.reading.is_larger and each.reading.fit is Fit.SOUND]
    candidates = [each for each in candidates if not each.reading.is_larger] or candidates
    best = min(map(rank, candidates))
    rivals = list(_distinct([each for each in candidates if rank(each) == best]))
    if rivals[0].reading.fault:
        raise rivals[0].reading.fault
    is_sound, is_placed = best[0] is Fit.SOUND, any(each.reading.is_placed for each in rivals)
    if larger or (is_sound and len(rivals) > 1 and (is_placed or len({each.kind for each in rivals}) == 1)):
        solvable = _solvable(rivals) if is_sound else []
        if not solvable and _solvable(larger):
            raise AmbiguousInput(UNCLEAR_EDGES)
        rivals = solvable or rivals
    if len(rivals) == 1 or best[0] is Fit.POOR or not (is_sound or is_placed):
        return rivals[0]
    if len(names := list(dict.fromkeys(each.kind for each in rivals))) > 1:
        raise undecided(names)
    raise AmbiguousInput(UNCLEAR_LABELS if len({each.frame.is_labelled for each in rivals}) > 1 else UNCLEAR_EDGES)


def _distinct(candidates: list[Candidate]) -> Iterator[Candidate]:
    records = [each.record for each in candidates]
    return (each for index, each in enumerate(candidates) if each.record not in records[:index])


def _solvable(candidates: list[Candidate]) -> list[Candidate]:
    return candidates if len(candidates) > MOST_TO_SOLVE else list(filter(Candidate.can_be_solved, candidates))
