"""A chain told in short numbered lines, with one inference in each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridwright.core.words import listed
from gridwright.logic.finding import Claim, Finding
from gridwright.logic.scene import Scene, cells_in, numbers_in

Chain = Sequence[Claim]


def _has_own_line(chain: Chain, claim: Claim) -> bool:
    """What a true claim plainly rules out is told in the line that makes use of it."""
    return claim.holds or not claim.causes or bool(claim.technique) or claim is chain[-1]


def numbered(finding: Finding) -> Finding:
    """With the line of each claim. Two chains from one assumption share the lines that they have in common."""
    lines, chains = dict[object, int](), []
    for chain in sorted(finding.chains, key=lambda chain: len(chain) > 1) if _is_one_case(finding) else finding.chains:
        own = dict[int, int]()
        for index, claim in enumerate(chain):
            if _has_own_line(chain, claim):
                key = chain[0][:2], claim[:2], claim.others, index and claim[:2] == chain[0][:2]
                own[index] = lines.setdefault(key, len(lines) + 1)
                own |= {cause: own[index] for cause in claim.causes if cause not in own}
        chains.append(tuple(claim._replace(line=own.get(index, 0)) for index, claim in enumerate(chain)))
    return replace(finding, chains=tuple(chains))


def as_far_as(chain: Chain, line: int) -> Chain:
    """The claims of the lines up to this one. An assumption may stand before the first."""
    kept = [index for index, claim in enumerate(chain) if claim.line <= line and (claim.line or not index)]
    causes = [tuple(kept.index(cause) for cause in chain[index].causes if cause in kept) for index in kept]
    return [chain[index]._replace(causes=own) for index, own in zip(kept, causes, strict=True)]


def _is_one_case(finding: Finding) -> bool:
    return len({chain[0][:2] for chain in finding.chains}) == 1


def stated(scene: Scene, claim: Claim) -> str:
    cells, number = cells_in(claim.node), claim.candidate.number
    if claim.holds:
        return f"{scene.names(cells, 'or')} is {number}"
    return f"{scene.names(cells)} {'are' if cells[1:] else 'is'} not {number}"


def _reason(scene: Scene, chain: Chain, claim: Claim) -> str:
    if claim.set:
        left = {number for cell in claim.set for number in scene.board.candidates(cell)}
        left.remove(chain[claim.causes[0]].candidate.number)
        return f" (just {listed(sorted(left), whole=True)} are left for {scene.names(claim.set)})"
    if claim.holds:
        return f" (last place{'s' * bool(claim.others)} in {claim.group.name})" if claim.group else " (last candidate)"
    return f" ({claim.technique})" if claim.technique else ""


def _ruled_out(scene: Scene, claims: Chain) -> str:
    lost = [candidate for claim in claims for candidate in claim.node]
    cells, numbers = sorted(cells_in(lost)), numbers_in(lost)
    if cells[1:] and numbers[1:]:
        return listed([stated(scene, claim) for claim in claims], whole=True)
    return f"{scene.names(cells)} {'are' if cells[1:] else 'is'} not {listed(numbers, 'or', whole=True)}"


def _inference(scene: Scene, chain: Chain, claim: Claim) -> str:
    if not claim.causes:
        return f"Suppose {stated(scene, claim)}."
    causes = [chain[index] for index in claim.causes]
    untold = [cause for cause in causes if not _has_own_line(chain, cause)]
    sources = sorted({chain[cause.causes[0]].line if cause in untold else cause.line for cause in causes})
    lead = "Then" if sources == [claim.line - 1] else f"By {listed([f'({line})' for line in sources], whole=True)},"
    because = f"{_ruled_out(scene, untold)}, so " if untold else ""
    return f"{lead} {because}{stated(scene, claim)}{_reason(scene, chain, claim)}."


def _lines(scene: Scene) -> Iterator[tuple[int, str]]:
    for chain in reversed(scene.finding.chains):
        yield from ((claim.line, _inference(scene, chain, claim)) for claim in chain if _has_own_line(chain, claim))


def in_lines(scene: Scene, opening: str, closing: str) -> str:
    """The finding must be `numbered`."""
    return "\n".join([opening, *(f"({line}) {text}" for line, text in sorted(dict(_lines(scene)).items())), closing])
