"""Long files. Where many lines are alike they are taken as a block, and only the others are read one by one."""

from collections.abc import Iterator
from functools import cached_property

from gridwright.families.text.form import BlockForm
from gridwright.formats.blocks.block import Block, block_forms
from gridwright.formats.items import RawItem
from gridwright.formats.read.json_text import MAX_PARTS
from gridwright.formats.read.options import Options
from gridwright.formats.read.streams import as_utf8
from gridwright.formats.read.text import Form, TextReader

LINES_BEFORE_BLOCKS = 200  # a short file is not worth loading a kernel for
SMALLEST_BLOCK = 4  # puzzles
FIRST_LOOK = 64  # lines; a look goes twice as far as the last one got, so that little work is in vain
LONGEST_PAUSE = 256  # lines between looks, in a file that has no blocks


class LongTextReader(TextReader):
    def __init__(self, options: Options) -> None:
        super().__init__(options)
        self._look = FIRST_LOOK

    @cached_property
    def _forms(self) -> dict[str, BlockForm]:
        return dict(block_forms(self._options.kind))

    @cached_property
    def _packed_kind(self) -> str | None:
        return next((kind for kind, form in block_forms(self._options.kind) if not form.sum_keys), None)

    def feed(self, data: bytes) -> Iterator[RawItem]:
        """Read whole lines."""
        if self._form is Form.LINE and self._wants_blocks and self._packed_kind and not (self._grids or self._stray):
            from gridwright.formats.blocks.plain_lines import read_lines

            block, end, lines = read_lines(self._packed_kind, data, self._line_number + 1)
            self._line_number, data = self._line_number + lines, data[end:]
            if block:
                yield block
        # Only one huge line makes the data so long, and the limits on that are the general reader's.
        yield from self._feed_lines(as_utf8(data).splitlines(), in_blocks=len(data) <= MAX_PARTS)

    @property
    def _wants_blocks(self) -> bool:
        is_after_data_set = self._delimited.data_set and self._form is not Form.DATA_SET_ROW
        is_waiting = (
            self._document or self._quoted or self._in_prose or self._wrapped or self._drawing or self._rules_lead
        )
        return self._line_number > LINES_BEFORE_BLOCKS and not is_waiting and not is_after_data_set

    def _feed_lines(self, lines: list[bytes], in_blocks: bool) -> Iterator[RawItem]:
        first, pause = self._line_number, 1
        while (start := self._line_number - first) < len(lines):
            if self._quoted:  # a block can start only where a row does
                yield from self.read_lines(lines[start : start + 1])
                continue
            if in_blocks and self._wants_blocks and (block := self._block_in(lines[start : start + self._look])):
                yield from self._take(block, lines, first)
                pause = 1
            else:
                yield from self.read_lines(lines[start : start + pause])
                pause = min(2 * pause, LONGEST_PAUSE)
            if start + self._look <= len(lines):  # or else it was the end of the data that cut this look short
                self._look = max(2 * (self._line_number - first - start), FIRST_LOOK)

    def _block_in(self, lines: list[bytes]) -> Block | None:
        blocks = self._blocks_in(lines) if len(lines) >= SMALLEST_BLOCK else ()
        return next((block for block in blocks if block and len(block) >= SMALLEST_BLOCK), None)

    def _blocks_in(self, lines: list[bytes]) -> Iterator[Block | None]:
        """The ways to start a block in the form that the latest puzzle had. Each is loaded only when it is tried."""
        first_line, data_set = self._line_number + 1, self._delimited.data_set
        if self._form is Form.RECORD and self._options.column is None:
            from gridwright.formats.blocks.plain_records import read_block

            yield read_block(lines, first_line, self._forms)
        elif self._form is Form.DATA_SET_ROW and data_set and data_set.header and not data_set.companions:
            from gridwright.formats.blocks.plain_rows import columns_in, read_columns

            columns, starts = columns_in(lines, first_line, self._delimited.delimiter, len(data_set.keys))
            for form in self._forms.items() if len(starts) else ():
                yield read_columns(columns, starts, data_set.header, data_set.keys, self._options.answers, form)
        elif self._form is Form.LINE and self._packed_kind:
            from gridwright.formats.blocks.plain_lines import read_lines

            yield read_lines(self._packed_kind, b"\n".join([*lines, b""]), first_line)[0]
        if self._form in (Form.LINE, Form.SLASHED_ROWS, Form.GRID):
            from gridwright.formats.blocks.plain_text import read_fields, read_grids

            for kind, each in self._forms.items():
                if bool(each.sum_keys) != (self._form is Form.SLASHED_ROWS):
                    continue
                if self._form is Form.GRID:
                    yield read_grids(lines, first_line, kind)
                else:
                    yield read_fields(lines, first_line, kind, each)

    def _take(self, block: Block, lines: list[bytes], first: int) -> Iterator[RawItem]:
        """Its first and last puzzles are left to the general reader, to which the text around them matters."""
        form, data_set, (second, last) = self._form, self._delimited.data_set, block.lines[[1, -1]].tolist()
        yield from self.read_lines(lines[self._line_number - first : second - 1 - first])
        if self._form is form and self._delimited.data_set is data_set and not (self._document or self._quoted):
            yield from self.finish()
            yield block[1:-1]
            self._line_number = last - 1
