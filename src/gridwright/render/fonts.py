"""The typefaces of a PDF. They are embedded, so that every letter prints the same everywhere."""

import functools
import io
import os
import re
import struct
import unicodedata
from collections.abc import Iterator
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted

_FOLDER = files("font_source_sans_pro") / "files"  # Latin, Greek and Cyrillic
_RIGHT_TO_LEFT = ("R", "AL")
_JAPANESE = "\u3000-\u9fff\uff00-\uffef"
_CLOSING = "、。，）」』：ーぁぃぅぇぉっゃゅょァィゥェォッャュョ"  # no line starts with one
# What a line may end after: a word, or in Japanese any letter.
_UNBROKEN = re.compile(f"[（「『]*(?:[^ {_JAPANESE}]+|.)[{_CLOSING}]* *")
_EMOJI_STYLES = dict.fromkeys([0xFE0E, 0xFE0F])  # invisible marks that keyboards put after a sign such as ♥


@functools.cache
def _registered(path: str) -> TTFont:
    try:
        font = TTFont(path, io.BytesIO(Path(path).read_bytes()))
    except (TTFError, ValueError, KeyError, IndexError, AssertionError, struct.error) as error:
        raise InvalidInput(f"{path} is not a TrueType font that can be embedded: {error}") from None
    pdfmetrics.registerFont(font)
    return font


class Fonts:
    """Source Sans for one PDF. A letter that it lacks comes from the user's own font, or else from the supplement."""

    def __init__(self, fallback: str | os.PathLike[str] | None = None) -> None:
        self._regular, self._bold = (_registered(str(_FOLDER / f"SourceSansPro-{w}.ttf")) for w in ("Regular", "Bold"))
        self._own = [] if fallback is None else [_registered(os.fspath(fallback))]
        self._subset_of: dict[str, str | None] = {}  # for each of the supplement's letters that has been measured
        self.regular: str = self._regular.fontName

    def _stretches(self, text: str, bold: bool) -> list[tuple[TTFont | None, str]]:
        """The text in parts of one font each, where None is the supplement. One font for all of it is preferred."""
        fonts = [self._bold if bold else self._regular, *self._own]
        if whole := fonts[0] if text.isascii() else _first_with(text, fonts):
            return [(whole, text)]
        return [(font, "".join(letters)) for font, letters in groupby(text, lambda each: _first_with(each, fonts))]

    def runs(self, text: str, bold: bool = False) -> Iterator[tuple[str, str]]:
        """The text in parts, each after the name of its font."""
        for font, part in self._stretches(text, bold):
            if font:
                yield font.fontName, part
            else:
                yield from ((name, "".join(letters)) for name, letters in groupby(part, self._subset_with))

    def _subset_with(self, letter: str) -> str:
        """A new subset takes all the letters measured so far, so a book needs only one or two."""
        from gridwright.render import supplement

        self._advance(letter)
        if name := self._subset_of[letter]:
            return name
        waiting = sorted(each for each, subset in self._subset_of.items() if not subset)
        name, file = supplement.subset("".join(waiting))
        pdfmetrics.registerFont(TTFont(name, io.BytesIO(file)))
        self._subset_of |= dict.fromkeys(waiting, name)
        return name

    def _advance(self, letter: str) -> float:
        from gridwright.render import supplement

        if (advance := supplement.advance(letter)) is None:
            raise InvalidInput(f"the font has no {quoted(letter)}")
        self._subset_of.setdefault(letter)
        return advance

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return sum(
            font.stringWidth(part, size) if font else size * sum(map(self._advance, part))
            for font, part in self._stretches(text, bold)
        )

    def wrapped(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        """Lines that fit the room. A word is broken only if it is longer than a line."""
        if "\n" in text:
            return [line for part in text.splitlines() for line in self.wrapped(part, size, room, bold)]
        lines, used, space = list[str](), room, self.width(" ", size, bold)
        for word in _UNBROKEN.findall(text):
            whole = self.width(word, size, bold)
            for piece in [word] if whole <= room + space else word:
                width = whole if piece == word else self.width(piece, size, bold)
                if used + width - space * piece.endswith(" ") > room or not lines:
                    lines, used = [*lines, ""], 0
                lines[-1] += piece
                used += width
        return [line.rstrip() for line in lines]

    def printable(self, text: str, what: str) -> str:
        """The text on one line. What would print as empty boxes, or backwards, is refused."""
        text = unicodedata.normalize("NFC", " ".join(text.translate(_EMOJI_STYLES).split()))
        if any(unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT for letter in text):
            raise InvalidInput(f"{what} is written from right to left, which cannot be printed")
        try:
            self.width(text, 1)
        except InvalidInput as error:
            raise InvalidInput(f"{error} for {what}; name one that has with --font") from None
        return text


def _first_with(text: str, fonts: list[TTFont]) -> TTFont | None:
    return next((font for font in fonts if all(ord(letter) in font.face.charToGlyph for letter in text)), None)
