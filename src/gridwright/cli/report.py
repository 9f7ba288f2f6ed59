"""One puzzle's answer, in each output format."""

import json
from collections.abc import Callable, Iterable, Mapping
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.cli.output import Text
from gridwright.core.errors import InvalidInput
from gridwright.families.family import Family
from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.items import Problem
from gridwright.formats.write.lines import csv_label, csv_rows, further_rules, json_line, puzzle_line
from gridwright.render.terminal import draw
from gridwright.sudoku.puzzle import Sudoku

ANSWERED, UNANSWERED, WRONG_INPUT = 0, 1, 2  # exit statuses

# A record may be an earlier command's output, and must not carry an old answer beside the new one.
WORK_KEYS = ("stages", "first_table", "swap_count", "mutations", "swaps", "nodes", "trace")
SOLVE_KEYS = ("status", "solution", "solutions", "reason", "timed_out", "cut_short", *WORK_KEYS)


class Reply(NamedTuple):
    """Finished output for one puzzle or several."""

    text: Text
    status: int = ANSWERED
    puzzles: int = 1
    errors: tuple[InvalidInput, ...] = ()


class Answer(NamedTuple):
    """What a command has to say about a puzzle. Only the form that is asked for gets made."""

    fields: dict[str, Any]  # added to the record
    text: Callable[[], str]
    rows: Callable[[], list[list[Any]]]  # each is one line, and one CSV row
    status: int = ANSWERED


class BlockAnswer(NamedTuple):
    """The same for all the puzzles of a block, in columns."""

    fields: dict[str, Column]
    texts: Callable[[], Iterable[str]]
    columns: Callable[[], list[Iterable[str]]]  # of each puzzle's one row


class Report(NamedTuple):
    """How a command writes its answers."""

    format_name: str
    columns: tuple[str, ...]  # of an answer's rows
    line_columns: int  # how many of them `--format line` shows
    invalid_row: tuple[str, ...]
    replaces: tuple[str, ...] = ()  # keys that are dropped from the record

    @property
    def is_spaced(self) -> bool:
        """Whether an empty line stands between two answers."""
        return self.format_name == "text"

    def header(self) -> str:
        return csv_rows([["id", "kind", "puzzle", *self.columns, "rules"]]) if self.format_name == "csv" else ""

    def reply(self, puzzle: Family, answer: Answer) -> Reply:
        if self.format_name == "jsonl":
            text = self._json(puzzle.record(), answer.fields)
        elif self.format_name == "csv":
            start = [csv_label(puzzle.extra.get("id")), puzzle.kind, puzzle_line(puzzle)]
            rules = json_line(further) if (further := further_rules(puzzle)) else ""
            text = csv_rows([*start, *row, rules] for row in answer.rows())
        elif self.format_name == "line":
            text = "".join("\t".join(map(str, row[: self.line_columns])) + "\n" for row in answer.rows())
        else:
            text = under_heading(puzzle.extra.get("id"), answer.text())
        return Reply(text, answer.status)

    def texts(self, block: Block, answer: BlockAnswer) -> list[str]:
        """The text of `reply` for each puzzle."""
        from gridwright.formats.blocks.writing import csv_lines, puzzle_lines, record_lines

        if self.format_name == "jsonl":
            return record_lines(self._with_fields(block.records(), answer.fields))
        if self.format_name == "csv":
            start = map(csv_label, block.values("id")), repeat(block.kind), puzzle_lines(block)
            return csv_lines([*start, *answer.columns(), repeat("")])
        if self.format_name == "line":
            return [f"{line}\n" for line in map("\t".join, zip(*answer.columns()[: self.line_columns], strict=False))]
        return list(map(under_heading, block.values("id"), answer.texts()))

    def refusal(self, problem: Problem) -> Reply:
        """A bad puzzle keeps its place in the output, so that line n still answers puzzle n."""
        text = {
            "jsonl": self._json(problem.record, {"status": "invalid", "reason": str(problem.error)}),
            "csv": csv_rows([[csv_label(problem.record.get("id")), "", "", *self.invalid_row, ""]]),
            "line": "\t".join(self.invalid_row[: self.line_columns]) + "\n",
        }
        return Reply(text.get(self.format_name, ""), WRONG_INPUT, errors=(problem.error,))

    def _json(self, record: Mapping[str, Any], fields: dict[str, Any]) -> str:
        return json_line(self._with_fields(record, fields)) + "\n"

    def _with_fields(self, record: Mapping[str, Any], fields: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in record.items() if key not in self.replaces} | fields


def under_heading(label: object, text: str) -> str:
    """A record's id is a comment line. Control characters are escaped, so that it cannot drive the terminal."""
    if label is None:
        return f"{text}\n"
    heading = str(label)
    return f"# {heading if heading.isprintable() else json.dumps(heading)}\n{text}\n"


def drawings(block: Block, grids: NDArray[Any]) -> Iterable[str]:
    """`draw` for each puzzle and its grid. A Survo table's numbers decide its layout, so it has no stencil."""
    from gridwright.formats.blocks.stencils import filled

    if block.kind != Sudoku.kind or not block:
        return map(draw, block.puzzles(), grids)
    stencil = draw(next(block.puzzles()), np.zeros(grids.shape[1:], np.int64)).replace(".", "0")
    return (text.replace("0", ".") for text in filled(stencil, grids))


def joined(replies: list[Reply], spaced: bool = False) -> Reply:
    return Reply(
        ("\n" if spaced else "").join([str(reply.text) for reply in replies if reply.text]),
        max(reply.status for reply in replies),
        sum(reply.puzzles for reply in replies),
        tuple(error for reply in replies for error in reply.errors),
    )
