"""OpenSudoku's XML collections, and its export of the games in progress."""

from collections.abc import Iterator
from xml.parsers import expat

from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.formats.items import Found, Problem
from gridwright.formats.read.json_text import MAX_DEPTH
from gridwright.formats.read.options import Options
from gridwright.formats.read.streams import PIECE
from gridwright.formats.read.values import puzzles_in_value


def read_collection(data: bytes, options: Options) -> Iterator[Found | Problem]:
    games: list[Found | Problem] = []
    open_tags: list[str] = []
    parser = expat.ParserCreate()

    def start(tag: str, attributes: dict[str, str]) -> None:
        open_tags.append(tag)
        if len(open_tags) > MAX_DEPTH:
            raise TooLarge(f"line {parser.CurrentLineNumber}: the XML is nested more than {MAX_DEPTH} deep")
        if tag == "game":
            place, cells = f"line {parser.CurrentLineNumber}", " ".join(attributes.get("data", "").split())
            games.extend(puzzles_in_value(place, cells, options) or [Found(place, {"givens": cells})])

    def refuse_entity(*_: object) -> None:
        raise InvalidInput(f"line {parser.CurrentLineNumber}: XML entities are not supported")

    parser.StartElementHandler, parser.EntityDeclHandler = start, refuse_entity
    parser.EndElementHandler = lambda _: open_tags.pop()
    for offset in range(0, len(data), PIECE):
        try:
            parser.Parse(data[offset : offset + PIECE], offset + PIECE >= len(data))
        except (expat.ExpatError, LookupError, ValueError) as error:
            yield from games
            if isinstance(error, InvalidInput):
                raise
            raise InvalidInput(f"this is not well-formed XML: {error}") from None
        yield from games
        games.clear()
