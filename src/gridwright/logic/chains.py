"""The techniques that follow consequences from cell to cell, and how their chains are told."""

from collections.abc import Sequence

from gridwright.core.words import listed
from gridwright.logic.basics import CLAIMING, FISH, HIDDEN, NAKED, POINTING
from gridwright.logic.board import has_unmarked_groups
from gridwright.logic.finding import Claim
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

LONGEST_SENTENCE = 6  # claims; a variant's longer chains are told in lines


def _stated(scene: Scene, claim: Claim) -> str:
    cell, number = claim.candidate
    return f"{scene.name(cell)} is {number}" if claim.holds else f"{scene.name(cell)} is not {number}"


def _with_reason(scene: Scene, claim: Claim) -> str:
    if claim.holds:
        return f"{_stated(scene, claim)} ({f'last place in {claim.group.name}' if claim.group else 'last candidate'})"
    return _stated(scene, claim) + (f" ({claim.technique})" if claim.technique else "")


def _consequences(scene: Scene, claims: Sequence[Claim], has_forks: bool) -> str:
    """A plain chain is told link by link. One with forks leaves out what a placed number plainly rules out."""
    if not has_forks:
        return ", so ".join(_with_reason(scene, claim) for claim in claims)
    told = [claim for claim in claims if claim.holds or claim.technique or claim is claims[-1]]
    return ", then ".join(_with_reason(scene, claim) for claim in told)


def _in_lines(scene: Scene, claims: Sequence[Claim]) -> str:
    """As variants tell their other chains. What a placed number plainly rules out is left out."""
    told = [claim for claim in claims if claim.holds or claim.technique or claim is claims[-1]]
    return "".join(f"\n({line}) {_with_reason(scene, claim)}." for line, claim in enumerate(told, 1)) + "\n"


def _has_forks(chain: Sequence[Claim]) -> bool:
    return any(len(claim.causes) > 1 for claim in chain)


def told(scene: Scene, chain: Sequence[Claim]) -> str:
    """`If r1c1 is 5, then r1c7 is not 5, so r4c7 is 5 (last place in column 7).`"""
    assumption, *rest = chain
    if not rest:
        return f"One case is that {_stated(scene, assumption)}."
    rules = scene.board.rules
    if len(rest) > LONGEST_SENTENCE and (len(rules.parts) > len(rules.groups) or has_unmarked_groups(rules)):
        return f"If {_stated(scene, assumption)}:{_in_lines(scene, rest)}"
    return f"If {_stated(scene, assumption)}, then {_consequences(scene, rest, _has_forks(chain))}."


def one_end_holds(scene: Scene) -> str:
    """For a chain that starts by denying a number to one cell, and ends by giving it to another."""
    (chain,) = scene.finding.chains
    (first, number), (last, _) = chain[0].candidate, chain[-1].candidate
    ends = f"{scene.name(first)} or {scene.name(last)} is {number}"
    return f"{told(scene, chain)} So {ends}, and a cell that sees both is not: {scene.outcome}."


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
        return f"{told(scene, chain)} That contradicts the assumption, so {scene.outcome}."
    backwards = f"If {_stated(scene, chain[0]._replace(holds=False))}, the loop runs backwards and each claim flips."
    return f"{told(scene, chain)} {backwards} Either way, {scene.outcome}."


def _refutation(scene: Scene) -> str:
    true, false = scene.finding.chains
    first, second = (false, true) if len(true) == 1 else (true, false)
    known = {claim[:2] for claim in first}
    news = [claim for claim in second[1:-1] if claim[:2] not in known] + [second[-1]]
    clash = "" if len(second) == 1 else f" But also {_consequences(scene, news, has_forks=True)}."
    return f"{told(scene, first)}{clash} That is a contradiction, so {scene.outcome}."


def _cases(scene: Scene) -> str:
    starts = [chain[0].candidate for chain in scene.finding.chains]
    cell, number = starts[0]
    if scene.finding.variant == DOUBLE:
        return f"Either {scene.name(cell)} is {number} or it is not."
    if scene.finding.variant == CELL_SPLIT:
        return f"{scene.name(cell)} is {scene.options(cell)}."
    return f"In {scene.bases}, {number} is in {listed(cells_in(starts), 'or', scene.name, whole=True)}."


def _forcing(scene: Scene) -> str:
    if scene.finding.variant == REFUTATION:
        return _refutation(scene)
    branches = " ".join(told(scene, chain) for chain in scene.finding.chains)
    return f"{_cases(scene)} {branches} In every case, {scene.outcome}."


def _open_chain(name: str, rating: float, fewest_nodes: int, options: int, sentence: Sentence) -> Technique:
    search = Compiled("gridwright.logic.compiled.alternating:open_chain", fewest_nodes, options, BEST, sweeps=1)
    return Technique(
        name, rating, Level.PATTERNS if options & OTHER_FORM else Level.CHAINS, search, sentence, needs=Need.FEW_NUMBERS
    )


def _forcing_chain(name: str, rating: float, options: int, inner: tuple[Technique, ...] = ()) -> Technique:
    search = Compiled("gridwright.logic.compiled.forcing:forcing_chain", 0, options, BEST, sweeps=1, inner=inner)
    return Technique(name, rating, Level.FORCING_CHAINS, search, _forcing, needs=Need.FEW_NUMBERS | Need.FULL_GROUPS)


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
)

_PATTERNS = tuple(pattern.tuned(EXPLAINER) for pattern in (POINTING, CLAIMING, HIDDEN[2], NAKED[2], FISH[2]))

NISHIO = _forcing_chain("Nishio", 7.5, GROUP_CHOICES | DYNAMIC)
MULTIPLE_CHAINS = _forcing_chain("multiple forcing chains", 8.0, ALL_LINKS | SPLITS)
DYNAMIC_CHAINS = _forcing_chain("dynamic forcing chains", 8.5, ALL_LINKS | SPLITS | DYNAMIC)
DYNAMIC_CHAINS_PLUS = _forcing_chain("dynamic chains plus", 9.0, ALL_LINKS | SPLITS | DYNAMIC | OTHER_FORM, _PATTERNS)

FORCING_CHAINS = (NISHIO, MULTIPLE_CHAINS, DYNAMIC_CHAINS, DYNAMIC_CHAINS_PLUS)
