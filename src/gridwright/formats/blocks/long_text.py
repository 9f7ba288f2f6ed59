"""Long files. Where many lines are alike they are taken as a block, and only the others are read one by one."""

from collections.abc import Collection, Iterator

from gridwright.formats.blocks import plain_text
from gridwright.formats.blocks.block import Block
from gridwright.formats.items import RawItem
from gridwright.formats.read.grids import TableReader
from gridwright.formats.read.json_text import MAX_PARTS
from gridwright.formats.read.text import Form, TextReader
from gridwright.sudoku.puzzle import Sudoku

LINES_BEFORE_BLOCKS = 200  # a short file is not worth loading a kernel for
SMALLEST_BLOCK = 4  # puzzles
FIRST_LOOK = 64  # lines; a look goes twice as far as the last one got, so that little work is in vain
LONGEST_PAUSE = 256  # lines between looks, in a file that has no blocks


class LongTextReader(TextReader):
    """It makes blocks of these `kinds` only."""

    def __init__(self, read_table: TableReader, kinds: Collection[str]) -> None:
        super().__init__(read_table)
        self._kinds, self._look = kinds, FIRST_LOOK

    def feed(self, data: bytes) -> Iterator[RawItem]:
        """Read whole lines."""
        if self._form is Form.LINE and self._wants_blocks and self._takes_plain_lines:
            from gridwright.formats.blocks.plain_lines import read_lines

            block, end, lines = read_lines(data, self._line_number + 1)
            self._line_number, data = self._line_number + lines, data[end:]
            if block:
                yield block
        # Only one huge line makes the data so long, and the limits on that are the general reader's.
        yield from self._feed_lines(data.splitlines(), in_blocks=len(data) <= MAX_PARTS)

    @property
    def _wants_blocks(self) -> bool:
        return self._line_number > LINES_BEFORE_BLOCKS and bool(self._kinds) and not self._document

    @property
    def _takes_plain_lines(self) -> bool:
        return Sudoku.kind in self._kinds and not (self._grids or self._stray or self._header)

    def _feed_lines(self, lines: list[bytes], in_blocks: bool) -> Iterator[RawItem]:
        first, pause = self._line_number, 1
        while (start := self._line_number - first) < len(lines):
            window = lines[start : start + self._look]
            if in_blocks and self._wants_blocks and (block := self._block_in(window)):
                yield from self._take(block, lines, first)
                pause = 1
            else:
                yield from self.read_lines(lines[start : start + pause])
                pause = min(2 * pause, LONGEST_PAUSE)
            if start + self._look <= len(lines):  # or else it was the end of the data that cut this look short
                self._look = max(2 * (self._line_number - first - start), FIRST_LOOK)

    def _block_in(self, lines: list[bytes]) -> Block | None:
        """In the form that the latest puzzle had."""
        first_line = self._line_number + 1
        if self._form is Form.RECORD:
            from gridwright.formats.blocks.plain_records import read_block

            block = read_block(lines, first_line)
        elif self._header:
            block = plain_text.read_csv(lines, first_line, self._header)
        elif self._form is Form.SLASHED_ROWS:
            block = plain_text.read_table_lines(lines, first_line)
        elif self._form is Form.GRID:
            block = plain_text.read_grids(lines, first_line)
        else:
            from gridwright.formats.blocks.plain_lines import read_lines

            block = read_lines(b"\n".join([*lines, b""]), first_line)[0] or plain_text.read_fields(lines, first_line)
        return block if block and len(block) >= SMALLEST_BLOCK and block.kind in self._kinds else None

    def _take(self, block: Block, lines: list[bytes], first: int) -> Iterator[RawItem]:
        """Its first and last puzzles are left to the general reader, to which the text around them matters."""
        form, header, (second, last) = self._form, self._header, block.lines[[1, -1]].tolist()
        yield from self.read_lines(lines[self._line_number - first : second - 1 - first])
        if self._form is form and self._header is header and not self._document:
            yield from self.finish()
            yield block[1:-1]
            self._line_number = last - 1
