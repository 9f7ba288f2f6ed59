"""A reply's lines without their markup, so that every way to write a grid comes out as rows of plain cells.

A plain line is lower-case ASCII. A tab stands for any delimiter between cells, and a colon for anything that ends a
phrase. Rows that shared a line have one each.
"""

import re
import unicodedata
from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase

PIECE = 500  # characters cleaned at a time, since the answer is mostly near the end

_SIGNS = {"|": "│┃║", "#": "■█⬛▪◼▓", ".": "·•□⬜☐◻∙", "-": "−–—", "\n": "\x85\u2028\u2029"}
_ASCII_OF = [(sign, plain) for plain, signs in _SIGNS.items() for sign in signs]
_FOLDED = bytes.maketrans(f"{ascii_uppercase}\r\f\v".encode(), f"{ascii_lowercase}\n\n\n".encode())
_PUNCTUATION = {b"\n": b"/;]", b"\t": b"|,&", b" ": b"[(){}<>^$`'\"=+~!?"}
_PLAIN = bytes.maketrans(b"".join(_PUNCTUATION.values()), b"".join(to * len(of) for to, of in _PUNCTUATION.items()))

Rewrite = tuple[bytes, re.Pattern[bytes], bytes]


def _rewrites(*rules: tuple[bytes, bytes, bytes]) -> list[Rewrite]:
    """A pattern is tried only on text that has its sign. Each must take time linear in the text."""
    return [(sign, re.compile(pattern), result) for sign, pattern, result in rules]


_LINE_BREAKS = _rewrites(
    (b"\\", rb"\\(?:newline|cr\b|(?:r\\)?n(?![a-z])|n(?=row))", b"\n"),  # as in a JSON string
    (b"&", rb"&nbsp;", b" "),
    (b"&", rb"\\\\(?:\[\w*+\])?", b"\n"),  # LaTeX
    (b"<", rb"<(?:/tr|br ?/?)>", b"\n"),
    (b"<t", rb"<t[dh]\b[^<>]*+> *+(?=</)", b" . "),
    (b"<", rb"</?[a-z][^<>\n]*+>", b" "),
)
_CLUE_CELLS = _rewrites(
    (b"\\", rb"\\(?:diagbox|backslashbox|slashbox)(?:\{[^{}]*+\}){2}|\\blacksquare", b" # "),
    (b"\\", rb" ?\\(?:text)?backslash ?", rb"\\"),
    (b"\\", rb"[\d-]{0,3}(?:\\{1,2}+(?![a-z])| \\ )[\d-]{0,3}", b" # "),
    (b"/", rb"(?<![^\s|,&\"'])[\d-]{0,2}/[\d-]{0,2}(?<! /)(?![^\s|,&\"'\]])", b"#"),
    (b"b", rb"\b(?:b|block|black)\b(?!:)", b"#"),
)
_DECORATIONS = _rewrites(
    (b"\\", rb"\\(?:cdot|square|_|phantom\{\w*+\})", b" . "),
    (b"\\", rb"\\(?:begin|end)\{[\w*]*+\}(?:\{[^{}]*+\})?", b" : "),
    (b"\\", rb"\\(?:(?:text|cell)?color|cline|hspace)\{[^{}]*+\}|\\[a-z]*+", b" "),
    (b"`", rb"```[a-z]*+", b" : "),
    (b"**", rb"\*\*", b""),
    (b"*", rb"(?<![^\s|])\*(\d++)\*(?![^\s|,])", rb"\1"),
    (b"_", rb"(?<![^\s|])_{1,2}(\d++)_{1,2}(?![^\s|])", rb"\1"),
    (b"[", rb"= *+\[", b":"),  # A = [1 2; 3 4]
    (b"]", rb"\[(\d++)\]", rb" \1 "),
    (b")", rb"\((\d++)\)", rb" \1 "),
    (b",", rb"[)}]\s*+,\s*+[({]", b"\n"),  # between tuples
    (b"+", rb"\+(?= *+\d)(?<=[\d ]\+)", b" plus "),  # arithmetic checks a grid, and is none
    (b"|", rb"\|(?= ++\|)", b"| ."),
    (b"null", rb"null", b"."),
    (b"none", rb"none(?=[,\]])", b"."),
    (b"r", rb"r(?<![a-z]r)(?:ow[ _#]?)?\d++\b(?: is\b|[\"' ]?:)?", b"\n"),  # Row 1:
    (b":", rb":", b" : "),
)


def plain_lines_backward(text: str, has_blocks: bool) -> Iterator[bytes]:
    rewrites = _LINE_BREAKS + _CLUE_CELLS * has_blocks + _DECORATIONS
    end = len(text)
    while end > 0:
        start = text.rfind("\n", 0, max(end - PIECE, 0))
        piece = _in_ascii(text[start + 1 : end]).translate(_FOLDED)
        for sign, pattern, result in rewrites:
            if sign in piece:
                piece = pattern.sub(result, piece)
        yield from reversed(piece.translate(_PLAIN).split(b"\n"))
        end = start


def _in_ascii(text: str) -> bytes:
    """What has no likeness in ASCII, such as a ruling or a tick, becomes a question mark, and later a space."""
    text = text.replace("?", ".").replace("\r\n", "\n")
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        for sign, plain in _ASCII_OF:
            text = text.replace(sign, plain)
    return text.encode("ascii", "replace")
