"""What `rate` and `generate` are told about where to work and write, and the output that follows from it."""

from itertools import chain, product
from pathlib import Path
from typing import NamedTuple

from gridwright.cli.checkpoint import Checkpoint, Terms
from gridwright.cli.output import Output
from gridwright.cli.parquet_output import ParquetOutput, require_parquet
from gridwright.cli.resuming import CHECKPOINT, DRAFT, ROWS, Order, ResumableOutput, beside
from gridwright.cli.sources import Source
from gridwright.core.errors import InvalidInput, RunFailure


class LongRun(NamedTuple):
    """What a command that can be resumed was told."""

    path: Path | None
    format_name: str
    terms: Terms
    resume: bool
    scheduler: str | None

    def output(self, inputs: dict[str, list[Source]], drawn_seed: int | None = None) -> Output:
        """`inputs` has all that the run reads, under the names that the user knows."""
        digests = {name: [each.digest() for each in sources] for name, sources in inputs.items() if self.path}
        is_repeatable, is_parquet = all(map(all, digests.values())), self.format_name == "parquet"
        if self.resume and not is_repeatable:
            raise RunFailure("--resume cannot tell whether standard input or a pipe is the same as before; name a file")
        if is_parquet:
            require_parquet()
        if self.path and (self.path.resolve().is_file() or not self.path.exists()):  # /dev/stdout may have no name
            for source, ending in product(chain(*inputs.values()), (CHECKPOINT, DRAFT, ROWS)):
                source.refuse_to_overwrite(beside(self.path, ending))
            try:
                checkpoint = Checkpoint.held(beside(self.path, CHECKPOINT), self.path)
            except (OSError, InvalidInput):  # as in a folder that cannot be written
                if self.resume:
                    raise
            else:
                order = Order(self.terms | digests, drawn_seed, self.resume, is_repeatable, is_parquet)
                return ResumableOutput(self.path, checkpoint, order)
        if self.resume:
            raise RunFailure("--resume carries on a plain file; name one with -o")
        return (ParquetOutput if is_parquet else Output)(self.path)
