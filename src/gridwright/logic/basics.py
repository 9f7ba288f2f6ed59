"""The techniques that need nothing but groups: singles, locked candidates, subsets and fish."""

from collections import defaultdict
from collections.abc import Iterable

from gridwright.core.words import listed, sentence
from gridwright.logic.board import has_unmarked_groups
from gridwright.logic.finding import Candidate, Finding
from gridwright.logic.scene import Scene, cells_in, groups_named, in_words, numbers_in, numbers_named
from gridwright.logic.technique import DIRECT, IN_BOXES, Compiled, Level, Need, Sentence, Technique

_SINGLES, _LOCKED, _SUBSETS = (f"gridwright.logic.compiled.{module}:" for module in ("singles", "locked", "subsets"))


def _last_cell(scene: Scene) -> str:
    ((cell, number),) = scene.finding.placements
    return f"{scene.name(cell)} is the last empty cell of {scene.bases}, so it is {number}."


def _reminders(scene: Scene, rivals: Iterable[tuple[int, int]]) -> str:
    """Further sentences about the rivals of a single that rows, columns and boxes alone would allow."""
    rules, seen, barred = scene.board.rules, defaultdict(list), defaultdict(list)
    for cell, number in rivals if rules.restrictions or has_unmarked_groups(rules) else ():
        match scene.board.overlooked_rule(cell, number):
            case (name, None):
                barred[name].append(Candidate(cell, number))
            case (name, int(holder)):
                seen[name].append(f"{scene.name(cell)} sees the {number} in {scene.name(holder)}")
    remarks = [f"by {name}, {listed(sights, whole=True)}" for name, sights in seen.items()]
    remarks += [f"by {name}, {Scene(scene.board, Finding(eliminations=lost)).outcome}" for name, lost in barred.items()]
    return "".join(f" {sentence(remark)}" for remark in remarks)


def _hidden_single(scene: Scene) -> str:
    ((cell, number),) = scene.finding.placements
    rivals = (
        (other, number) for other in scene.finding.bases[0].cells if other != cell and not scene.board.filled[other]
    )
    return f"In {scene.bases}, {number} fits only in {scene.name(cell)}.{_reminders(scene, rivals)}"


def _naked_single(scene: Scene) -> str:
    ((cell, number),) = scene.finding.placements
    rivals = ((cell, other) for other in scene.board.rules.numbers if other != number)
    return f"The only number left for {scene.name(cell)} is {number}.{_reminders(scene, rivals)}"


def _locked(scene: Scene) -> str:
    source, *third = scene.finding.bases
    reason = f"In {source.name}, {scene.numbers} fits only in {scene.covers}"
    if third:
        return f"{reason}. That leaves it one place in {third[0].name}: {scene.outcome}."
    places = scene.names(cells_in(scene.finding.pattern), "or")
    return f"{reason} ({places}). It cannot go elsewhere in {scene.covers}, so {scene.outcome}."


def _common_peers(scene: Scene) -> str:
    places = cells_in(scene.finding.pattern)
    reason = f"In {scene.bases}, {scene.numbers} fits only in {scene.names(places, 'or')}"
    return (
        f"{reason}. A cell that sees {'both' if len(places) == 2 else 'them all'} cannot hold it, so {scene.outcome}."
    )


def _naked_subset(scene: Scene) -> str:
    reason = f"In {scene.covers}, {scene.cells} can hold only {scene.numbers}"
    if scene.finding.broken:
        return f"{reason}: too few numbers to fill them."
    return f"{reason}. Between them they use up those numbers, so {scene.outcome}."


def _hidden_subset(scene: Scene) -> str:
    reason = f"In {scene.bases}, {scene.numbers} fit only in {scene.cells}"
    if scene.finding.broken:
        return f"{reason}: too few cells to hold them."
    if scene.finding.placements:
        return f"{reason}. That leaves one place for {numbers_named(scene.finding.placements)}: {scene.outcome}."
    return f"{reason}. Those cells have no room for anything else, so {scene.outcome}."


def _fish(scene: Scene) -> str:
    finding, (number,) = scene.finding, numbers_in(scene.finding.pattern)
    reason = f"In {scene.bases}, {number} fits only in {groups_named(finding.covers)}"
    if finding.broken:
        return f"{reason}: too few to go round."
    bases = f"{in_words(len(finding.bases))} {finding.bases[0].kind}s"
    claim = sentence(f"those {bases} take the {number} of each of these {finding.covers[0].kind}s, so {scene.outcome}")
    return f"{reason}. {claim}"


def _subsets(
    search: str, level: Level, words: Sentence, names: dict[int, tuple[str, float]], options: int = 0
) -> dict[int, Technique]:
    return {
        size: Technique(name, rating, level, Compiled(_SUBSETS + search, size, options), words)
        for size, (name, rating) in names.items()
    }


LAST_CELL = Technique("last cell", 1.0, Level.SINGLES, Compiled(_SINGLES + "last_cell"), _last_cell)
HIDDEN_SINGLE_IN_BOX, HIDDEN_SINGLE = (
    Technique("hidden single", rating, Level.SINGLES, Compiled(_SINGLES + "hidden_single", 0, where), _hidden_single)
    for rating, where in ((1.2, IN_BOXES), (1.5, 0))
)
NAKED_SINGLE = Technique("naked single", 2.3, Level.SINGLES, Compiled(_SINGLES + "naked_single"), _naked_single)
SINGLES = LAST_CELL, HIDDEN_SINGLE_IN_BOX, HIDDEN_SINGLE, NAKED_SINGLE

DIRECT_POINTING, DIRECT_CLAIMING, POINTING, CLAIMING = (
    Technique(name, rating, Level.INTERSECTIONS, Compiled(_LOCKED + "locked_candidates", 0, options), _locked)
    for name, rating, options in (
        ("direct pointing", 1.7, DIRECT | IN_BOXES),
        ("direct claiming", 1.9, DIRECT),
        ("pointing", 2.6, IN_BOXES),
        ("claiming", 2.8, 0),
    )
)
COMMON_PEER = Technique(
    "common peer",
    2.9,
    Level.INTERSECTIONS,
    Compiled(_LOCKED + "common_peers"),
    _common_peers,
    needs=Need.FULL_GROUPS | Need.PARTIAL_GROUPS,
)

# By size.
NAKED = _subsets(
    "naked_subset",
    Level.SUBSETS,
    _naked_subset,
    {2: ("naked pair", 3.0), 3: ("naked triple", 3.6), 4: ("naked quad", 5.0), 5: ("naked quint", 5.6)},
)
HIDDEN = _subsets(
    "hidden_subset",
    Level.SUBSETS,
    _hidden_subset,
    {2: ("hidden pair", 3.4), 3: ("hidden triple", 4.0), 4: ("hidden quad", 5.4), 5: ("hidden quint", 6.0)},
)
DIRECT_HIDDEN = _subsets(
    "hidden_subset",
    Level.SUBSETS,
    _hidden_subset,
    {2: ("direct hidden pair", 2.0), 3: ("direct hidden triple", 2.5)},
    DIRECT,
)
FISH = _subsets(
    "fish",
    Level.PATTERNS,
    _fish,
    {2: ("X-wing", 3.2), 3: ("swordfish", 3.8), 4: ("jellyfish", 5.2), 5: ("squirmbag", 5.8)},
)
