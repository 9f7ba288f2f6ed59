"""A compiled technique's notes, read back as findings."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from gridwright.core.rules import Group
from gridwright.logic.compiled import notes
from gridwright.logic.compiled.state import NONE
from gridwright.logic.finding import Candidate, Claim, Finding
from gridwright.logic.technique import Technique

_CANDIDATE_FIELDS = {
    notes.PLACED: "placements",
    notes.REMOVED: "eliminations",
    notes.PATTERN: "pattern",
    notes.ACCENT: "accents",
    notes.HELPER: "helpers",
}
_GROUP_FIELDS = {notes.BASE: "bases", notes.COVER: "covers"}


def findings(
    rows: Iterable[Sequence[int]], numbers: Sequence[int], groups: Sequence[Group], inner: Sequence[Technique]
) -> Iterator[Finding]:
    parts: defaultdict[str, list[Any]] = defaultdict(list)
    broken = False
    for role, first, second, group in rows:
        if role in _CANDIDATE_FIELDS:
            parts[_CANDIDATE_FIELDS[role]].append(Candidate(first, numbers[second]))
        elif role in _GROUP_FIELDS:
            parts[_GROUP_FIELDS[role]].append(groups[group])
        elif role == notes.CHAIN:
            parts["chains"].append([])
        elif role in (notes.HOLDS, notes.FAILS):
            reason = None if group == NONE else groups[group]
            parts["chains"][-1].append(Claim(Candidate(first, numbers[second]), role == notes.HOLDS, (), reason))
        elif role == notes.CAUSE:
            chain = parts["chains"][-1]
            chain[-1] = chain[-1]._replace(causes=(*chain[-1].causes, first))
        elif role == notes.BY_RUNG:
            parts["chains"][-1][-1] = parts["chains"][-1][-1]._replace(technique=inner[first].name)
        elif role == notes.BROKEN:
            broken = True
        else:
            fields: dict[str, Any] = {name: tuple(items) for name, items in parts.items()}
            yield Finding(**fields, broken=broken, variant=first, rating=second / 10)
            parts, broken = defaultdict(list), False
