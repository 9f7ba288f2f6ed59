"""One puzzle's answer, in each output format."""

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridwright.cli.output import Text, notice
from gridwright.core.errors import InvalidInput
from gridwright.core.results import Status
from gridwright.core.words import listed, quoted
from gridwright.families.family import Family
from gridwright.families.origin import Header, Origin
from gridwright.formats.blocks.block import Block, Column
from gridwright.formats.items import Item, Problem
from gridwright.formats.readable import under_heading
from gridwright.formats.write.lines import (
    csv_grid,
    csv_label,
    csv_rows,
    further_rules,
    json_line,
    puzzle_line,
    unique_names,
)
from gridwright.render.terminal import draw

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
    remarks: tuple[str, ...] = ()
    cut_short: int = 0  # how many of the answers depend on the clock


class Answer(NamedTuple):
    """What a command has to say about a puzzle. Only the form that is asked for gets made."""

    fields: dict[str, Any]  # added to the record
    text: Callable[[], str]
    rows: Callable[[], list[list[Any]]]  # each is one line, and one CSV row
    status: int = ANSWERED
    puzzle: Family | None = None  # to be written in place of the one that was read

    @property
    def is_surprising(self) -> bool:
        """Whether a proper puzzle would have been answered otherwise."""
        return (
            self.status != ANSWERED or self.fields.get("status") == Status.MULTIPLE or self.fields.get("count", 1) != 1
        )


class BlockAnswer(NamedTuple):
    """The same for all the puzzles of a block, in columns."""

    fields: dict[str, Column]
    texts: Callable[[], Iterable[str]]
    columns: Callable[[], list[Iterable[str]]]  # of each puzzle's one row


@dataclass
class Report:
    """How a command writes its answers."""

    format_name: str
    columns: tuple[str, ...]  # of an answer's rows
    line_columns: int  # how many of them `--format line` shows
    invalid_row: tuple[str, ...]
    replaces: tuple[str, ...] = ()  # keys that are dropped from the record
    carried: tuple[str, ...] | None = None  # the input's other columns, for CSV; its first puzzle decides
    _known: set[str] = field(default_factory=set)

    @property
    def is_spaced(self) -> bool:
        """Whether an empty line stands between two answers."""
        return self.format_name == "text"

    def header(self) -> str:
        if self.format_name != "csv":
            return ""
        own = ["id", "kind", "puzzle", *self.columns]
        return csv_rows([[*own, *map(csv_label, unique_names(self.carried or (), [*own, "rules"])), "rules"]])

    def noting_columns(self, run: Iterator[Item]) -> Iterator[Item]:
        return map(self._noted, run) if self.format_name == "csv" else run

    def _noted(self, item: Item) -> Item:
        """A CSV file has one header, so a later table's further columns have no place."""
        names = _other_columns(item.origin.header, self.columns)
        if self.carried is None:
            self.carried, self._known = tuple(names), set(names)
        if lost := [name for name in names if name not in self._known]:
            notice(f"the CSV's header has no room for {listed(map(quoted, lost))} of a later table; jsonl has")
            self._known.update(lost)
        return item

    def carry(self, names: Iterable[str]) -> None:
        """Make room in the header for more columns than the input has."""
        self.carried = tuple(dict.fromkeys([*(self.carried or ()), *names]))

    def _carried_cells(self, origin: Origin) -> list[str]:
        places = _other_columns(origin.header, self.columns)
        return [csv_label(origin.row[places[name]]) if name in places else "" for name in self.carried or ()]

    def reply(self, puzzle: Family, answer: Answer) -> Reply:
        puzzle = answer.puzzle or puzzle
        if self.format_name == "jsonl":
            text = self._json(puzzle.record(), answer.fields, puzzle.origin.header)
        elif self.format_name == "csv":
            start = [csv_label(puzzle.extra.get("id")), puzzle.kind, csv_grid(puzzle_line(puzzle))]
            end = [*self._carried_cells(puzzle.origin), json_line(rules) if (rules := further_rules(puzzle)) else ""]
            rows = ([csv_grid(row[0]), *row[1:]] if self.columns[0] == "solution" else row for row in answer.rows())
            text = csv_rows([*start, *row, *end] for row in rows)
        elif self.format_name == "line":
            text = "".join("\t".join(map(str, row[: self.line_columns])) + "\n" for row in answer.rows())
        else:
            text = under_heading(puzzle.extra.get("id"), answer.text())
        if puzzle.origin.guess and answer.is_surprising:
            return Reply(text, answer.status, remarks=(f"{puzzle.place}: this was read as {puzzle.origin.guess}",))
        return Reply(text, answer.status)

    def texts(self, block: Block, answer: BlockAnswer) -> list[str]:
        """The text of `reply` for each puzzle."""
        from gridwright.formats.blocks.writing import csv_labels, csv_lines, csv_puzzles, record_lines

        if self.format_name == "jsonl":
            return record_lines(self._with_fields(block.records(), answer.fields, block.header))
        if self.format_name == "csv":
            start = _ids(block), repeat(block.kind), csv_puzzles(block)
            places, columns = _other_columns(block.header, self.columns), block.columns
            carried = (
                csv_labels(columns[places[name]]) if name in places else repeat("") for name in self.carried or ()
            )
            return csv_lines([*start, *answer.columns(), *carried, repeat("")])
        if self.format_name == "line":
            return [f"{line}\n" for line in map("\t".join, zip(*answer.columns()[: self.line_columns], strict=False))]
        return list(map(under_heading, block.values("id"), answer.texts()))

    def refusal(self, problem: Problem) -> Reply:
        """A bad puzzle keeps its place in the output, so that line n still answers puzzle n."""
        carried = self._carried_cells(problem.origin)
        text = {
            "jsonl": self._json(
                problem.record, {"status": "invalid", "reason": str(problem.error)}, problem.origin.header
            ),
            "csv": csv_rows([[csv_label(problem.record.get("id")), "", "", *self.invalid_row, *carried, ""]]),
            "line": "\t".join(self.invalid_row[: self.line_columns]) + "\n",
        }
        return Reply(text.get(self.format_name, ""), WRONG_INPUT, errors=(problem.error,))

    def _json(self, record: Mapping[str, Any], fields: dict[str, Any], header: Header | None) -> str:
        return json_line(self._with_fields(record, fields, header)) + "\n"

    def _with_fields(self, record: Mapping[str, Any], fields: dict[str, Any], header: Header | None) -> dict[str, Any]:
        """A user's column that has the name of a field is kept under another."""
        kept = {key: value for key, value in record.items() if key not in self.replaces} | fields
        if header is None or _is_ours(header):
            return kept
        clashing = [
            key for key in record if key in header.names and key != "solution" and key in (*self.replaces, *fields)
        ]
        return kept | dict(
            zip(unique_names(clashing, list({**record, **fields})), map(record.get, clashing), strict=True)
        )


def _is_ours(header: Header) -> bool:
    """Whether a command wrote the table, so that its answers may be replaced."""
    return any(name.strip().lower() == "kind" for name in header.names)


@functools.lru_cache(maxsize=8)
def _other_columns(header: Header | None, replaced: tuple[str, ...]) -> dict[str, int]:
    """The places of a data set's columns for which a command's CSV has none of its own."""
    if header is None:
        return {}
    own = {"id", "kind", "rules", *replaced} if _is_ours(header) else {"id", *{"solution"} & set(replaced)}
    names = enumerate(unique_names(header.names))
    return {name: index for index, name in names if index != header.puzzle and name.strip().lower() not in own}


def _ids(block: Block) -> Iterable[str]:
    from gridwright.formats.blocks.writing import csv_labels

    ids = block.extra.get("id")
    return csv_labels(ids) if block.header and isinstance(ids, list) else map(csv_label, block.values("id"))


def drawings(block: Block, grids: NDArray[Any]) -> Iterable[str]:
    """`draw` for each puzzle and its grid. Sums decide a table's layout, so that has no stencil."""
    from gridwright.formats.blocks.stencils import filled

    if block.form.sum_keys or not block:
        return map(draw, block.puzzles(), grids)
    stencil = draw(next(block.puzzles()), np.zeros(grids.shape[1:], np.int64)).replace(".", "0")
    return (text.replace("0", ".") for text in filled(stencil, grids))


def joined(replies: list[Reply], spaced: bool = False) -> Reply:
    return Reply(
        ("\n" if spaced else "").join([str(reply.text) for reply in replies if reply.text]),
        max(reply.status for reply in replies),
        sum(reply.puzzles for reply in replies),
        tuple(error for reply in replies for error in reply.errors),
        tuple(remark for reply in replies for remark in reply.remarks),
        sum(reply.cut_short for reply in replies),
    )
