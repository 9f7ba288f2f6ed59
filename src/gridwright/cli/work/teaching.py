"""How `hint` and `explain` word their answers."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gridwright.cli.output import Output
from gridwright.cli.report import ANSWERED, UNANSWERED, Answer, Report
from gridwright.core.results import Status
from gridwright.families.family import Family, Record
from gridwright.logic.explanation import Explanation
from gridwright.logic.hint import Hint
from gridwright.logic.narration import narrate
from gridwright.logic.step import Step
from gridwright.render.subset_work import work

_HINT_KEYS = ("status", "reason", "mistakes", "hint", "step")
_EXPLAIN_KEYS = ("status", "reason", "mistakes", "steps", "order_grid", "counts", "crux")


def _exit_status(status: Status) -> int:
    return UNANSWERED if status in (Status.NONE, Status.UNKNOWN) else ANSWERED


def hint_report(format_name: str) -> Report:
    return Report(format_name, ("hint", "status"), 2, ("", "invalid"), _HINT_KEYS)


def hint_answer(hint: Hint, stage: int) -> Answer:
    text = hint.reveal(stage)
    row = [text.replace("\n", " "), hint.status]
    return Answer(hint.record(stage), lambda: text, lambda: [row], _exit_status(hint.status))


def explain_report(format_name: str) -> Report:
    return Report(format_name, ("step", "technique", "text", "status"), 4, ("", "", "", "invalid"), _EXPLAIN_KEYS)


@dataclass
class Explaining:
    techniques: str | None
    notation: str
    ladder: str
    show_work: bool
    pictures: Path | None
    timeout: float
    format_name: str
    puzzles_drawn: int = 0

    def answer(self, puzzle: Family) -> Answer:
        explanation = puzzle.explain(self.techniques, self.ladder, self.timeout).in_notation(self.notation)
        if self.pictures:
            self._draw(explanation, self.pictures)

        def work_of(step: Step) -> str:
            return work(step, from_the_start=step is explanation[0]) if self.show_work else ""

        record = _record(explanation, work_of) if self.format_name == "jsonl" else {}
        status = explanation.status
        rows = [[count, step.technique, step.text, status] for count, step in enumerate(explanation, 1)]
        rows = rows or [["", "", explanation.reason or "", status]]
        return Answer(record, lambda: narrate(explanation, work_of), lambda: rows, _exit_status(status))

    def _draw(self, explanation: Explanation, folder: Path) -> None:
        self.puzzles_drawn += 1
        folder.mkdir(parents=True, exist_ok=True)
        for count, step in enumerate(explanation, 1):
            with Output(folder / f"puzzle-{self.puzzles_drawn}-step-{count:03}.svg") as picture:
                picture.write(step.svg())


def _record(explanation: Explanation, work_of: Callable[[Step], str]) -> Record:
    record = explanation.record()
    for step, fields in zip(explanation, record["steps"], strict=True):
        if shown := work_of(step):
            fields["work"] = shown
    return record
