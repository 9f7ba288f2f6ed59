"""What a request brings. Its body is read as the command reads a file, so faults get the same messages."""

import io
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from gridwright.core.errors import InvalidInput
from gridwright.core.values import named_choice, whole_number
from gridwright.families.family import Family, Record
from gridwright.families.text.cells import FaultyRow
from gridwright.formats.items import Problem
from gridwright.formats.read.files import one_by_one, read_items
from gridwright.formats.read.json_text import decoded
from gridwright.formats.read.options import Options


class Call(NamedTuple):
    body: bytes
    query: Mapping[str, str]
    timeout: float | None  # the server's
    report: Callable[[int, int], None]  # how many parts are done, of how many; the call then keeps its own time

    def items(self) -> Iterator[Family | Problem]:
        stream = io.BytesIO(self.body)
        stream.name = self.query.get("name", "")  # one format is known only by its file's name
        options = Options(self.query.get("kind") or None, self.query.get("column"), remark=lambda _: None)
        options = options._replace(ignore_unread=self.query.get("ignore_unread") == "true")
        return one_by_one(chain.from_iterable(read_items(stream, options)))

    def puzzle(self) -> Family:
        first, *others = islice(self.items(), 2)
        if isinstance(first, Problem):
            raise first.error
        if others:
            raise InvalidInput("there is more than one puzzle in this input; send one at a time")
        return first

    def options(self, known: Collection[str]) -> Record:
        """The body as a JSON object."""
        if not self.body.lstrip().startswith(b"{"):
            raise InvalidInput("the request must be a JSON object")
        try:
            return known_options(decoded(self.body.decode(errors="replace")), known, "the request")
        except FaultyRow as error:
            raise Problem.at("", error).error from None

    def choice(self, name: str, choices: Collection[str]) -> str:
        """From the query. The first choice is the default."""
        return named_choice(self.query.get(name, next(iter(choices))), choices, f"the {name}")

    def place(self, name: str, count: int, default: int = 1) -> int:
        """From the query: one of that many things, counted from 1."""
        text = self.query.get(name, str(default))
        return whole_number(int(text) if re.fullmatch("-?[0-9]{1,30}", text) else text, f"the {name}", 1, count)


def known_options(options: object, known: Collection[str], what: str) -> Record:
    if not isinstance(options, dict):
        raise InvalidInput(f"{what} must be a JSON object")
    for key in options:
        named_choice(key, known, f"a key of {what}")
    return options
