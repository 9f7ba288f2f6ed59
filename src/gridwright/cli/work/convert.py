"""How `convert` writes a puzzle. Only JSON Lines holds everything, so the other formats say what they leave out."""

import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NoReturn

from gridwright.bulk.distinct import Seen
from gridwright.cli.job import Job, Runs
from gridwright.cli.output import Text, notice
from gridwright.cli.report import WRONG_INPUT, Reply, drawings
from gridwright.cli.work.sifting import Sieve
from gridwright.core.errors import InvalidInput
from gridwright.families.family import Family
from gridwright.families.text.symbols import text_lines
from gridwright.formats.blocks.block import Block
from gridwright.formats.csv_writer import CsvWriter
from gridwright.formats.items import Item, Problem
from gridwright.formats.read.files import one_by_one
from gridwright.formats.readable import as_line, as_text, under_heading
from gridwright.formats.write.lines import json_line
from gridwright.render.terminal import draw

LINK_FORMATS = ("sudokupad", "fpuzzles")


def convert_all(job: Job, format_name: str, sieve: Sieve) -> NoReturn:
    seen = Seen()
    try:
        sieve.add_excluded(seen, job)
    except InvalidInput as error:
        notice(f"--exclude {error}")
        sys.exit(WRONG_INPUT)

    def replies(runs: Runs) -> Iterator[Reply]:
        writer = CsvWriter(is_moved=sieve.canonical) if format_name == "csv" else None
        return _replies(sieve.sifted(chain.from_iterable(runs), seen), format_name, writer)

    job.run(replies)


def _replies(items: Iterable[Item], format_name: str, csv: CsvWriter | None) -> Iterator[Reply]:
    told, gap = format_name == "jsonl", ""
    for item in one_by_one(items) if format_name in LINK_FORMATS else items:
        try:
            if not isinstance(item, Problem) and (text := csv.text_of(item) if csv else _written(item, format_name)):
                yield Reply(f"{gap}{text!s}" if gap else text, puzzles=len(item) if isinstance(item, Block) else 1)
                gap = "\n" * (format_name == "text")
        except InvalidInput as error:
            item = Problem.at(getattr(item, "place", ""), error)
        if isinstance(item, Problem):
            yield Reply("", WRONG_INPUT, errors=(item.error,))
        if not told and isinstance(item, Family) and _is_in_progress(item) and not (csv and item.origin.header):
            notice(f"the {format_name} format leaves out entries and pencil marks; jsonl keeps them")
            told = True


def _is_in_progress(puzzle: Family) -> bool:
    return puzzle.entries is not None or bool(puzzle.marks and not puzzle.marks_are_puzzle)


def _written(item: Family | Block, format_name: str) -> Text:
    if isinstance(item, Block):
        return _block_written(item, format_name)
    if format_name in LINK_FORMATS:
        from gridwright.formats.sharing import to_link

        return f"{to_link(item, format_name)}\n"
    if format_name == "text":
        return under_heading(item.extra.get("id"), as_text(item, draw(item)))
    return f"{json_line(item.record()) if format_name == 'jsonl' else as_line(item)}\n"


def _block_written(block: Block, format_name: str) -> Text:
    if format_name == "line" and not block.form.sum_keys:
        return text_lines(block.givens)
    from gridwright.formats.blocks.writing import puzzle_lines, record_lines

    if format_name == "text":
        return "\n".join(map(under_heading, block.values("id"), drawings(block, block.givens)))
    if format_name == "jsonl":
        return "".join(record_lines(block.records()))
    return "".join([f"{line}\n" for line in puzzle_lines(block)])
