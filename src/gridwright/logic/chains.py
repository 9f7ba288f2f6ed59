"""The techniques that follow consequences from cell to cell, and how their chains are told."""

from gridwright.core.words import listed
from gridwright.logic import eureka
from gridwright.logic.basics import CLAIMING, FISH, HIDDEN, NAKED, POINTING
from gridwright.logic.lines import in_lines, stated
from gridwright.logic.scene import Scene, cells_in, numbers_named
from gridwright.logic.technique import (
    ALL_LINKS,
    BEST,
    CELL_CHOICES,
    CELL_SPLIT,
    CYCLE,
    DOUBLE,
    DYNAMIC,
    EXPLAINER,
    GROUP_CHOICES,
    OTHER_FORM,
    REFUTATION,
    SPLITS,
    Compiled,
    Level,
    Need,
    Sentence,
    Technique,
)

FOLLOW = "Follow the chain."


def one_end_holds(scene: Scene) -> str:
    """For a chain that starts by denying a number to one cell, and ends by giving it to another."""
    (chain,) = scene.finding.chains
    (first, number), (last, _) = chain[0].candidate, chain[-1].candidate
    ends = f"{scene.name(first)} or {scene.name(last)} is {number}"
    return in_lines(scene, FOLLOW, f"So {ends}, and a cell that sees both is not: {scene.outcome}.")


def either_end(scene: Scene) -> str:
    """For any chain from a false claim to a true one."""
    (chain,), finding = scene.finding.chains, scene.finding
    first, last = stated(scene, chain[0]._replace(holds=True)), stated(scene, chain[-1])
    if finding.variant == CYCLE:
        sets = " each set keeps its other numbers, and" * any(claim.set for claim in chain)
        closing = f"That closes a loop with (1). If instead {first}, the loop runs backwards and each claim flips."
        return in_lines(scene, FOLLOW, f"{closing} Either way,{sets} {scene.outcome}.")
    if first == last:
        return in_lines(scene, FOLLOW, f"That contradicts (1), so {first}, and {scene.outcome}.")
    at_ends = {claim.candidate.number for claim in (chain[0], chain[-1])}
    end_cells = cells_in([*chain[0].node, *chain[-1].node])
    more = [each for each in finding.eliminations if each.number not in at_ends and each.cell not in end_cells]
    also = f" The same goes for {numbers_named(more)}, which both end sets have too." if more else ""
    return in_lines(scene, FOLLOW, f"So {first}, or else {last}.{also} Either way, {scene.outcome}.")


def _remote_pair(scene: Scene) -> str:
    candidates = [claim.candidate for claim in scene.finding.chains[0]]
    cells = cells_in(candidates)
    return (
        f"{scene.names(cells)} can each be only {numbers_named(candidates, 'or')}, and each sees the next, so the two "
        f"numbers alternate: one is in {scene.names(cells[::2])}, the other in {scene.names(cells[1::2])}. "
        f"A cell that sees one of each kind has neither, so {scene.outcome}."
    )


def _alternating(scene: Scene) -> str:
    (chain,) = scene.finding.chains
    if scene.finding.variant != CYCLE:
        return in_lines(scene, FOLLOW, f"That contradicts (1), so {scene.outcome}.")
    backwards = f"If {stated(scene, chain[0]._replace(holds=False))}, the loop runs backwards and each claim flips."
    return in_lines(scene, FOLLOW, f"{backwards} Either way, {scene.outcome}.")


def _cases(scene: Scene) -> str:
    starts = [chain[0].candidate for chain in scene.finding.chains]
    cell, number = starts[0]
    if scene.finding.variant == DOUBLE:
        return f"Either {scene.name(cell)} is {number} or it is not."
    if scene.finding.variant == CELL_SPLIT:
        return f"{scene.name(cell)} is {scene.options(cell)}."
    return f"In {scene.bases}, {number} is in {listed(cells_in(starts), 'or', scene.name, whole=True)}."


def by_cases(scene: Scene) -> str:
    if scene.finding.variant != REFUTATION:
        return in_lines(scene, _cases(scene), f"In every case, {scene.outcome}.")
    first, second = sorted(chain[-1].line for chain in scene.finding.chains)
    return in_lines(scene, "Follow one assumption.", f"But ({second}) contradicts ({first}), so {scene.outcome}.")


def _open_chain(name: str, rating: float, fewest_nodes: int, options: int, sentence: Sentence) -> Technique:
    search = Compiled("gridwright.logic.compiled.alternating:open_chain", fewest_nodes, options, BEST, sweeps=1)
    level = Level.PATTERNS if options & OTHER_FORM else Level.CHAINS
    is_long = level is Level.CHAINS
    return Technique(
        name, rating, level, search, sentence, needs=Need.FEW_NUMBERS, in_lines=is_long, eureka=eureka.chain
    )


def _forcing_chain(name: str, rating: float, options: int, inner: tuple[Technique, ...] = ()) -> Technique:
    search = Compiled("gridwright.logic.compiled.forcing:forcing_chain", 0, options, BEST, sweeps=1, inner=inner)
    needs = Need.FEW_NUMBERS | Need.FULL_GROUPS
    return Technique(
        name, rating, Level.FORCING_CHAINS, search, by_cases, needs=needs, in_lines=True, eureka=eureka.branches
    )


REMOTE_PAIR = _open_chain("remote pair", 4.4, 8, OTHER_FORM, _remote_pair)
X_CHAIN = _open_chain("X-chain", 6.5, 4, GROUP_CHOICES, one_end_holds)
XY_CHAIN = _open_chain("XY-chain", 6.5, 6, CELL_CHOICES, one_end_holds)
ALTERNATING_CHAIN = Technique(
    "alternating chain",
    7.0,
    Level.CHAINS,
    Compiled("gridwright.logic.compiled.alternating:alternating_chain", keep=BEST, sweeps=3),
    _alternating,
    needs=Need.FEW_NUMBERS,
    in_lines=True,
    eureka=eureka.chain,
)

_PATTERNS = tuple(pattern.tuned(EXPLAINER) for pattern in (POINTING, CLAIMING, HIDDEN[2], NAKED[2], FISH[2]))

NISHIO = _forcing_chain("Nishio", 7.5, GROUP_CHOICES | DYNAMIC)
MULTIPLE_CHAINS = _forcing_chain("multiple forcing chains", 8.0, ALL_LINKS | SPLITS)
DYNAMIC_CHAINS = _forcing_chain("dynamic forcing chains", 8.5, ALL_LINKS | SPLITS | DYNAMIC)
DYNAMIC_CHAINS_PLUS = _forcing_chain("dynamic chains plus", 9.0, ALL_LINKS | SPLITS | DYNAMIC | OTHER_FORM, _PATTERNS)

FORCING_CHAINS = (NISHIO, MULTIPLE_CHAINS, DYNAMIC_CHAINS, DYNAMIC_CHAINS_PLUS)
