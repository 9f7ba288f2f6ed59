"""How `convert` writes a puzzle. Only JSON Lines holds everything, so the other formats say what they leave out."""

import sys
from collections.abc import Iterator
from itertools import chain
from typing import NoReturn

from gridwright.bulk.distinct import Seen
from gridwright.cli.job import Job, Runs
from gridwright.cli.output import Text, notice
from gridwright.cli.report import WRONG_INPUT, Reply, drawings, under_heading
from gridwright.cli.work.sifting import Sieve
from gridwright.core.errors import InvalidInput
from gridwright.families.family import Family
from gridwright.formats.blocks.block import Block
from gridwright.formats.items import Problem
from gridwright.formats.read.files import Item
from gridwright.formats.write.lines import csv_rows, json_line, puzzle_line, puzzle_rows, require_plain
from gridwright.render.terminal import draw
from gridwright.sudoku.puzzle import Sudoku
from gridwright.sudoku.symbols import text_lines


def convert_all(job: Job, format_name: str, sieve: Sieve) -> NoReturn:
    seen = Seen()
    try:
        sieve.add_excluded(seen, job)
    except InvalidInput as error:
        notice(f"--exclude {error}")
        sys.exit(WRONG_INPUT)

    def replies(runs: Runs) -> Iterator[Reply]:
        return _replies(sieve.sifted(chain.from_iterable(runs), seen), format_name)

    job.run(replies, spaced=format_name in ("text", "csv"))


def _replies(items: Iterator[Item], format_name: str) -> Iterator[Reply]:
    told = format_name == "jsonl"
    for item in items:
        if isinstance(item, Block):
            yield Reply(_block_written(item, format_name), puzzles=len(item))
            continue
        if isinstance(item, Family):
            try:
                yield Reply(_written(item, format_name))
            except InvalidInput as error:
                item = Problem.at(item.place, error)
        if isinstance(item, Problem):
            yield Reply("", WRONG_INPUT, errors=(item.error,))
        elif not told and (item.entries is not None or (item.marks and not item.marks_are_puzzle)):
            notice(f"the {format_name} format leaves out entries and pencil marks; jsonl keeps them")
            told = True


def _written(puzzle: Family, format_name: str) -> str:
    if format_name == "jsonl":
        return json_line(puzzle.record()) + "\n"
    require_plain(puzzle, format_name)
    if format_name == "csv":
        return csv_rows(puzzle_rows(puzzle))
    return f"{puzzle_line(puzzle)}\n" if format_name == "line" else under_heading(puzzle.extra.get("id"), draw(puzzle))


def _block_written(block: Block, format_name: str) -> Text:
    if format_name == "line" and block.kind == Sudoku.kind:
        return text_lines(block.givens)
    from gridwright.formats.blocks.writing import puzzle_lines, puzzle_tables, record_lines

    if format_name == "text":
        return "\n".join(map(under_heading, block.values("id"), drawings(block, block.givens)))
    if format_name == "jsonl":
        return "".join(record_lines(block.records()))
    if format_name == "csv":
        return "\n".join(puzzle_tables(block, csv_rows))
    return "".join([f"{line}\n" for line in puzzle_lines(block)])
