"""The next step for a player, or the mistakes that stand in its way."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from gridwright.core.errors import TimedOut
from gridwright.core.results import Status
from gridwright.core.values import whole_number
from gridwright.core.words import sentence
from gridwright.logic.game import Game, Mistake
from gridwright.logic.step import Step

WHERE, _, MOVE = STAGES = (1, 2, 3)  # between them comes the technique
CANNOT_TELL = "These pencil marks are the puzzle, so mistakes in them cannot be told."


@dataclass(frozen=True, eq=False)
class Hint:
    """The outcome of `hint`: mistakes, or else a step, or else a notice of why there is none."""

    status: Status  # the puzzle's, or unknown if the time ran out
    step: Step | None = None
    mistakes: tuple[Mistake, ...] = ()
    notices: tuple[str, ...] = ()

    def reveal(self, stage: int = MOVE) -> str:
        """Stage 1 says where to look, 2 adds the technique, and 3 the move. Mistakes come at every stage."""
        stage = whole_number(stage, "the stage", WHERE, MOVE)
        stages = []
        if self.step:
            stages = [f"Look at {self.step.where}.", f"Technique: {self.step.technique}.", self.step.text]
        mistakes = dict.fromkeys(mistake.told(stage) for mistake in self.mistakes)
        return "\n".join([*self.notices, *mistakes, *stages[:stage]])

    def in_notation(self, notation: str) -> "Hint":
        return replace(self, step=self.step and self.step.in_notation(notation))

    def record(self, stage: int = MOVE) -> dict[str, Any]:
        """What `hint` adds to a puzzle's record."""
        record: dict[str, Any] = {"status": self.status, "hint": self.reveal(stage)}
        if self.mistakes:
            told = [move._replace(number=0) if erased and stage < MOVE else move for move, erased, *_ in self.mistakes]
            return record | {"mistakes": list(map(list, told))}
        if not self.step:
            return record | {"step": None}
        stages = [{"where": self.step.where}, {"technique": self.step.technique}, self.step.record()]
        return record | {"step": {key: value for part in stages[:stage] for key, value in part.items()}}

    def __str__(self) -> str:
        return self.reveal()


def _first_move(steps: Iterable[Step]) -> Step | None:
    """A player cannot write down a step on series alone, so it is told together with the move that it leads to."""
    texts, facts = [], dict[Any, Any]()
    for step in steps:
        texts.append(step.text)
        facts.update(step.finding.facts)
        if step.finding.placements or step.finding.eliminations:
            return replace(step, text=" ".join(texts), finding=replace(step.finding, facts=facts))
    return None


def _news(game: Game) -> Iterator[Step]:
    """In a grid of marks with no entries, a solved cell is just a single mark, and placing it would tell nothing."""
    settled = game.board.settled_cells() if game.rules.candidates and game.entries is None else set()
    for step in game.path(for_hints=True):
        placed = {cell for cell, _ in step.finding.placements}
        if not placed or step.finding.eliminations or not placed <= settled:
            yield step


def hint(game: Game) -> Hint:
    notices = [CANNOT_TELL] if game.rules.candidates else []
    try:
        status, reason = game.result.status, game.result.reason
        if status is Status.NONE:
            return Hint(status, notices=(*notices, sentence(f"the puzzle has no solution: {reason}")))
        if status is Status.MULTIPLE:
            notices.append("The puzzle has more than one solution.")
        if mistakes := game.mistakes:
            return Hint(status, None, mistakes, tuple(notices))
        step = _first_move(_news(game))
    except TimedOut:
        return Hint(Status.UNKNOWN, notices=("The time ran out before a hint was found.",))
    if not step:
        notices.append(
            "The puzzle is solved."
            if game.board.is_full or status is Status.UNIQUE
            else "No technique applies: try a number."
        )
    return Hint(status, step, (), tuple(notices))
