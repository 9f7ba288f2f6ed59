"""The words for Sudoku's own techniques."""

from collections.abc import Sequence
from itertools import combinations

from gridwright.core.words import listed
from gridwright.logic.finding import Candidate
from gridwright.logic.patterns.forms import (
    DOUBLY_LINKED,
    EXTRAS_IN_SUBSET,
    LOCKED_GUARDIANS,
    ONE_EXTRA,
    ONE_GUARDIAN,
    WRAP,
)
from gridwright.logic.scene import Scene, cells_in, groups_named, in_words, numbers_in, numbers_named


def pivot_wing(scene: Scene) -> str:
    finding = scene.finding
    (pivot,), wings, (number,) = cells_in(finding.pattern), cells_in(finding.accents), numbers_in(finding.eliminations)
    cases = [
        f"If it is {other}, {scene.name(wing)} ({scene.options(wing)}) is {number}."
        for wing, other in finding.accents
        if other != number
    ]
    holders = [pivot, *wings] if Candidate(pivot, number) in finding.pattern else wings
    verdict = f"So {scene.names(holders, 'or')} is {number}, and a cell that sees {_all(len(holders))} is not"
    return f"{scene.name(pivot)} is {scene.options(pivot)}. {' '.join(cases)} {verdict}: {scene.outcome}."


def _all(count: int) -> str:
    return {1: "it", 2: "both"}.get(count, "them all")


def w_wing(scene: Scene) -> str:
    (one, number), (_, link), (near, _), (far, _), (other, _), _ = (
        claim.candidate for claim in scene.finding.chains[0]
    )
    group = scene.finding.chains[0][3].group
    assert group
    return (
        f"{scene.names([one, other])} are each {scene.options(one)}. They cannot both be {link}, since that would "
        f"rule out {scene.names([near, far])}, the only places for {link} in {group.name}. "
        f"So one of them is {number}, and a cell that sees both is not: {scene.outcome}."
    )


def joined_lines(scene: Scene) -> str:
    first, near, far, last = (scene.name(claim.candidate.cell) for claim in scene.finding.chains[0])
    (one, other), number = scene.finding.bases, numbers_named(scene.finding.eliminations)
    return (
        f"In {one.name}, {number} is in {first} or {near}; in {other.name}, it is in {far} or {last}. "
        f"{near} and {far} share {scene.covers}, so they are not both {number}. "
        f"So {first} or {last} is {number}, and a cell that sees both is not: {scene.outcome}."
    )


def empty_rectangle(scene: Scene) -> str:
    (end, start), (near, far), number = scene.finding.chains[0], scene.finding.covers, scene.numbers
    assert start.group
    end_name, start_name = scene.name(end.candidate.cell), scene.name(start.candidate.cell)
    return (
        f"In {scene.bases}, {number} fits only in {near.name} or {far.name}. In {start.group.name}, it is in "
        f"{end_name} or {start_name}; if in {start_name}, then {scene.bases} has it in {far.name}. "
        f"So a cell of {far.name} that is outside {scene.bases} and sees {end_name} loses it: {scene.outcome}."
    )


def simple_colouring(scene: Scene) -> str:
    finding, number = scene.finding, scene.numbers
    start = (
        f"Where a group has just two places for {number}, colour them differently. Then {number} fills every cell of "
        f"one colour: {scene.cells}, or else {scene.names(cells_in(finding.accents))}."
    )
    if finding.variant != WRAP:
        return f"{start} A cell that sees both colours loses it: {scene.outcome}."
    clash = next(pair for pair in combinations(cells_in(finding.pattern), 2) if scene.board.sees(*pair))
    return f"{start} But {scene.names(clash)} see each other, so {scene.outcome}."


def finned_fish(scene: Scene) -> str:
    finding, number = scene.finding, numbers_named(scene.finding.accents)
    fins = cells_in(finding.accents)
    fin_is = "the fin is" if len(fins) == 1 else "a fin is"
    return (
        f"In {scene.bases}, {number} fits only in {scene.covers}, but for the fin{'s' * (len(fins) > 1)} "
        f"{scene.names(fins)}. Either {fin_is} {number}, or those {finding.bases[0].kind}s take the {number} of each "
        f"of these {finding.covers[0].kind}s. Either way, {scene.outcome}."
    )


def _guarded(scene: Scene) -> str:
    """What follows once some extra candidate has to be true."""
    finding = scene.finding
    needed = f"So {scene.names(cells_in(finding.accents), 'or')} must be {numbers_named(finding.accents, 'or')}"
    if finding.variant == ONE_GUARDIAN:
        return f"{needed}: {scene.outcome}."
    if finding.variant == ONE_EXTRA:
        return f"{needed}, and a cell that sees {_all(len(finding.accents))} is not: {scene.outcome}."
    return f"{needed}. {_guarded_in_group(scene)}, so {scene.outcome}."


def _guarded_in_group(scene: Scene) -> str:
    finding = scene.finding
    if finding.variant == LOCKED_GUARDIANS:
        guardians = cells_in(finding.accents)
        kept = [each for each in finding.pattern if each.cell in guardians and each not in finding.eliminations]
        return f"The other of the two is {numbers_named(kept)}, which has no other place in {scene.covers}"
    helpers = scene.names(cells_in(finding.helpers))
    if finding.variant == EXTRAS_IN_SUBSET:
        numbers = numbers_named([*finding.helpers, *finding.accents])
        return f"With {helpers}, that cell uses up {numbers} in {scene.covers}"
    numbers = numbers_named([*finding.helpers, *finding.pattern])
    return f"In {scene.covers}, that leaves for {numbers} only one of those two cells, and {helpers}"


def unique_loop(scene: Scene) -> str:
    return (
        f"If {scene.cells} held only {scene.numbers}, those could trade places, and the puzzle would have two "
        f"solutions. {_guarded(scene)}"
    )


def hidden_rectangle(scene: Scene) -> str:
    finding = scene.finding
    ((corner, lost),) = finding.eliminations
    (confined,) = set(numbers_in(finding.pattern)) - {lost}
    cells = cells_in(finding.pattern)
    opposite = next(cell for cell in cells if cell != corner and not scene.board.sees(cell, corner))
    sides = [cell for cell in sorted(cells) if cell not in (corner, opposite)]
    return (
        f"In {scene.covers}, {confined} fits only in {scene.names(sorted([corner, *sides]))}. If {scene.name(corner)} "
        f"were {lost}, then {scene.names(sides)} would be {confined}, and {scene.name(opposite)} would be {lost}. "
        f"The two numbers could then trade places, and the puzzle would have two solutions. So {scene.outcome}."
    )


def bug(scene: Scene) -> str:
    extras = listed([f"{number} in {scene.name(cell)}" for cell, number in scene.finding.accents], whole=True)
    return (
        f"Without {extras}, every empty cell would have two candidates, and every number two places in each group. "
        f"Such a grid never has exactly one solution. {_guarded(scene)}"
    )


def aligned_exclusion(scene: Scene) -> str:
    excluders = [f"{scene.name(cell)} ({scene.options(cell)})" for cell in cells_in(scene.finding.accents)]
    lost = [f"{number} in {scene.name(cell)}" for cell, number in scene.finding.eliminations]
    return (
        f"List the ways to fill {scene.cells}. Each way with {listed(lost, 'or', whole=True)} repeats a number in a "
        f"group, or leaves nothing for {listed(excluders, 'or', whole=True)}. So {scene.outcome}."
    )


def _holding(scene: Scene, part: Sequence[Candidate]) -> str:
    return f"{scene.names(cells_in(part))} ({', '.join(map(str, numbers_in(part)))})"


def als_xz(scene: Scene) -> str:
    finding = scene.finding
    sets = f"Take {_holding(scene, finding.pattern)} as one set, and {_holding(scene, finding.accents)} as another."
    spare = "Each has one number more than cells, so it can do without only one."
    if finding.variant == DOUBLY_LINKED:
        return (
            f"{sets} {spare} Neither {numbers_named(finding.helpers, 'nor')} can be in both sets, so each set has one "
            f"of them, and all its other numbers. So {scene.outcome}."
        )
    return (
        f"{sets} {spare} They cannot both hold {numbers_named(finding.helpers)}, whose places see each other. So one "
        f"of them holds all its other numbers, {numbers_named(finding.eliminations)} included. A cell that sees all "
        f"the places of such a number in both sets loses it: {scene.outcome}."
    )


def sue_de_coq(scene: Scene) -> str:
    finding = scene.finding
    (box, line), cells = finding.bases, cells_in([*finding.pattern, *finding.accents, *finding.helpers])
    twice = set(numbers_in(finding.accents)) & set(numbers_in(finding.helpers))
    but = f", except {listed(sorted(twice))}, once on each side" if twice else ""
    return (
        f"Take {_holding(scene, finding.pattern)}, where {groups_named(finding.bases)} cross, with "
        f"{_holding(scene, finding.accents)} in {box.name} and {_holding(scene, finding.helpers)} in {line.name}. "
        f"No number can appear twice in these {in_words(len(cells))} cells{but}, and there are just enough to fill "
        f"them. So each is used, and {scene.outcome}."
    )
