"""An output file that a later run can carry on from the last whole shard."""

import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from gridwright.bulk.shards.workers import ClusterFailure
from gridwright.cli.checkpoint import Begun, Checkpoint, Mark, Opening, Receipt, Replaceable, Terms, glance_at
from gridwright.cli.output import Output, Text, as_bytes, notice
from gridwright.core.errors import InvalidInput, RunFailure
from gridwright.core.words import listed

SEED = "--seed"  # the one term that a run which does not state it takes over
OPENING_BYTES = 256
CHECKPOINT, DRAFT, ROWS = ".resume", ".resume.partial", ".resume.rows"  # endings of the files beside the output
CHANGED = "it has changed since the run was stopped"


class Order(NamedTuple):
    """What is to be written."""

    terms: Terms
    drawn_seed: int | None  # for terms that have none
    resume: bool
    is_repeatable: bool  # whether the input can be read again
    is_parquet: bool


def beside(path: Path, ending: str) -> Path:
    return Path(f"{path.resolve()}{ending}")


class ResumableOutput(Output):
    """Results go straight into a new file, into a draft if there is an old one, or into a file of rows for Parquet.

    Entering it finds what an earlier run of the same job has left, or raises `RunFailure` and changes nothing.
    """

    def __init__(self, path: Path, checkpoint: Checkpoint, order: Order) -> None:
        super().__init__(path)
        self._checkpoint, self._order = checkpoint, order
        self._terms = order.terms if order.drawn_seed is None else order.terms | {SEED: str(order.drawn_seed)}
        self._final, self._new_file, self._rows = path.resolve(), beside(path, DRAFT), beside(path, ROWS)
        self._results = self._final  # or one of those other two
        self._checksum, self._is_wanted = 0, True

    def __enter__(self) -> Output:
        begun = None
        try:
            begun = next((entry for entry, _ in self._checkpoint.entries() if isinstance(entry, Begun)), None)
            if self._order.resume:
                self._exit_if_finished(begun)
            if self._final.exists():
                self._final.open("ab").close()  # a read-only file is not replaced
            if not (begun and self._carries_on(begun.terms)):
                self._begin()
        except (InvalidInput, OSError):
            self._checkpoint.close() if begun else self._checkpoint.remove()
            raise
        return super().__enter__()

    def _exit_if_finished(self, begun: Begun | None) -> None:
        receipt = Receipt.of(self._final)
        if receipt and (not begun or begun.terms == receipt.terms):
            self._require_same(receipt.terms, "made")
            self._clear_away()
            notice(f"{self._name} is finished already")
            sys.exit(receipt.status)

    def _drop_drafts(self) -> None:
        self._new_file.unlink(missing_ok=True)
        self._rows.unlink(missing_ok=True)

    def _clear_away(self) -> None:
        self._drop_drafts()
        self._checkpoint.remove()

    def _begin(self) -> None:
        old = glance_at(self._final)
        if old and self._order.resume:
            raise self._refusal("there is no record of a run that wrote it as it is")
        self._drop_drafts()
        self._checkpoint.begin(self._terms)
        if old:
            self._checkpoint.add(Replaceable(old))
        self._results = self._place_of_results(is_replacing=bool(old))

    def _place_of_results(self, is_replacing: bool) -> Path:
        return self._rows if self._order.is_parquet else self._new_file if is_replacing else self._final

    def _carries_on(self, begun: Terms) -> bool:
        """The same job is carried on unasked, so that a forgotten --resume costs nothing."""
        if not self._order.resume:
            if self._checkpoint.is_locked and self._order.is_repeatable and begun == self._terms:
                with suppress(RunFailure):
                    self._go_back_to_last_mark()
                    return True
            notice(f"an unfinished run on {self._name} is given up, and this one starts afresh")
            return False
        if not any(map(glance_at, (self._final, self._new_file, self._rows))) and self._differences(begun):
            return False  # there is nothing to lose
        self._require_same(begun, "begun")
        self._go_back_to_last_mark()
        self._terms, self.seed = begun, begun.get(SEED) and int(begun[SEED])
        return True

    def _differences(self, earlier: Terms) -> list[str]:
        wanted = self._order.terms
        names = [name for name in {**wanted, **earlier} if name != SEED or wanted.get(SEED) is not None]
        return [name for name in names if wanted.get(name) != earlier.get(name)]

    def _require_same(self, earlier: Terms, verb: str) -> None:
        if names := self._differences(earlier):
            raise self._refusal(f"it was {verb} with another {listed(names)}")

    def _refusal(self, reason: str) -> RunFailure:
        return RunFailure(f"{self._name} was left untouched: {reason}. Without --resume, the run would replace it")

    def _go_back_to_last_mark(self) -> None:
        """The last one whose results are all there. What follows it is dropped, from both files."""
        found = glance_at(self._final)
        replaceable = [entry.glance for entry, _ in self._checkpoint.entries() if isinstance(entry, Replaceable)]
        results = self._place_of_results(found in replaceable or self._new_file.exists())
        if results != self._final and found and found not in replaceable:
            raise self._refusal(CHANGED)
        mark, end = self._last_sound_mark(results)
        self._checkpoint.file.truncate(end)
        if results != self._final and found:
            self._checkpoint.add(Replaceable(found))
        if results.exists():
            os.truncate(results, mark.length)
        self._results, self._whole_bytes, self._checksum = results, mark.length, mark.checksum

    def _last_sound_mark(self, results: Path) -> tuple[Mark, int]:
        """With the length of the checkpoint up to it."""
        mark, end, opening = Mark(0, 0, None), 0, b""
        with (results if results.exists() else Path(os.devnull)).open("rb") as file:
            for entry, line_end in self._checkpoint.entries():
                if isinstance(entry, Opening):
                    opening = entry.data
                elif isinstance(entry, Mark):
                    shard = file.read(entry.length - mark.length)
                    if len(shard) < entry.length - mark.length:
                        break
                    if zlib.crc32(shard, mark.checksum) != entry.checksum:
                        raise self._refusal(CHANGED)
                    mark = entry
                end = line_end
            file.seek(0)
            if not opening.startswith(file.read(len(opening) or 1)):
                raise self._refusal(CHANGED)
        return mark, end

    def earlier_states(self) -> Iterator[Any]:
        return (entry.state for entry, _ in self._checkpoint.entries() if isinstance(entry, Mark))

    def mark(self, state: Any) -> None:
        self._checkpoint.add(Mark(self._whole_bytes, self._checksum, state))

    def _write_piece(self, text: Text) -> int:
        data = as_bytes(text)
        if data and not self._checksum and not self._whole_bytes:
            self._checkpoint.add(Opening(bytes(data[:OPENING_BYTES])))
        self._checksum = zlib.crc32(data, self._checksum)
        return super()._write_piece(data)

    def _open(self) -> BinaryIO:
        self._path = self._results
        stream = self._results.open("ab", buffering=0)
        if self._final.exists() and self._results != self._final:
            shutil.copymode(self._final, self._results)
        return stream

    def keep_old_file(self) -> None:
        self._is_wanted = self._results == self._final or not glance_at(self._final)

    def finish(self, status: int, advice: str = "") -> None:
        """The steps are in such an order that a run which is killed between any two can be carried on."""
        if self._stream:
            self._stream.close()
        if not self._results.exists() or not self._is_wanted:
            self._clear_away()
            return
        made = self._as_parquet() if self._results == self._rows else self._results
        may_go_on = bool(advice) and self._order.is_repeatable
        if not may_go_on:
            Receipt(self._terms, glance_at(made), status).keep_for(self._final)
        made.replace(self._final)
        if may_go_on:
            notice(advice)
            self._checkpoint.close()
        else:
            self._clear_away()

    def _as_parquet(self) -> Path:
        from gridwright.formats.write.parquet import write_parquet

        with self._rows.open("rb") as rows, self._new_file.open("wb") as table:
            write_parquet(rows, table)
        shutil.copymode(self._rows, self._new_file)
        if glance := glance_at(self._new_file):
            self._checkpoint.add(Replaceable(glance))
        return self._new_file

    def leave_unfinished(self, error: BaseException | None = None) -> None:
        super().leave_unfinished(error)
        if self._order.is_parquet:
            self._new_file.unlink(missing_ok=True)  # half a table is of no use
        if self._results != self._final and self._results.exists():
            state = "is unchanged" if self._final.exists() else "is not written yet"
            notice(f"{self._name} {state}; the results so far are in {self._results}")
        was_stopped = error is None or isinstance(error, ClusterFailure)
        if self._order.is_repeatable and was_stopped:
            notice("to carry on, run the same command with --resume")
        elif not self._order.is_repeatable or not self._results.exists():
            self._checkpoint.remove()
        if error:
            self._checkpoint.close()
