"""A reply's lines without their markup, so that every way to write a grid comes out as rows of plain cells.

A plain line is lower-case ASCII. A tab stands for any delimiter between cells, and a colon for anything that ends a
phrase. Rows that shared a line have one each.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import chain

PIECE = 300  # characters cleaned at a time, since the answer is mostly near the end

_SIGNS = {"|": "│┃║", "#": "■█⬛▪◼▓", ".": "·•□⬜☐◻∙", "-": "−–—", "\n": "\x85\u2028\u2029"}
_ASCII_OF = [(sign, plain) for plain, signs in _SIGNS.items() for sign in signs]
_PUNCTUATION = {b"\n": b"/;]", b"\t": b"|,&", b" ": b"[(){}<>^$`'\"=+~!?"}
_PLAIN = bytes.maketrans(b"".join(_PUNCTUATION.values()), b"".join(to * len(of) for to, of in _PUNCTUATION.items()))

Rewrite = tuple[str, re.Pattern[str], str]


def _rewrites(*rules: tuple[str, str, str]) -> list[Rewrite]:
    """A pattern is tried only on text that has its sign. Each must take time linear in the text."""
    return [(sign, re.compile(pattern, re.ASCII), result) for sign, pattern, result in rules]


_LINE_BREAKS = _rewrites(
    ("\\", r"\\(?:newline|cr\b|(?:r\\)?n(?![a-z])|n(?=row))", "\n"),  # as in a JSON string
    ("&", r"&nbsp;", " "),
    ("&", r"\\\\(?:\[\w*+\])?", "\n"),  # LaTeX
    ("<", r"<(?:/tr|br ?/?)>", "\n"),
    ("<", r"</?(?:think|reason|scratch|table)[a-z]*+>", " : "),
    ("<t", r"<t[dh]\b[^<>]*+> *+(?=</)", " . "),
    ("<", r"</?[a-z][^<>\n]*+>", " "),
)
_CLUE_CELLS = _rewrites(
    ("\\", r"\\(?:diagbox|backslashbox|slashbox)(?:\{[^{}]*+\}){2}|\\blacksquare", " # "),
    ("\\", r" ?\\(?:text)?backslash ?", r"\\"),
    ("\\", r"[\d-]{0,3}(?:\\{1,2}+(?![a-z])| \\ )[\d-]{0,3}", " # "),
    ("/", r"(?<![^\s|,&\"'])[\d-]{0,2}/[\d-]{0,2}(?<! /)(?![^\s|,&\"'\]])", "#"),
    ("b", r"\b(?:b|block|black)\b(?!:)", "#"),
)
_CLUES_IN_DRAWINGS = _rewrites(  # of a reply that fills in a grid of closed boxes
    ("-+\n", r"(?m)^ *+\d*+ *+(\|.*\|) *+\d*+ *+$", r"\1"),  # beside a row
    ("-+\n", r"(?m)^( ++\+-[-+]*+\n) ++\d[ \d]*+$(?!\n *+\d)", r"\1"),  # below the grid
    ("-+\n", r"(?m)^(?=.*  )(?:\|(?:\d++[^\s|]?+)?+ *+)++(?=\n\|  |\Z)", ""),  # a line of cages' labels
)
_DECORATIONS = _rewrites(
    ("\\", r"\\(?:cdot|square|_|phantom\{\w*+\})", " . "),
    ("\\", r"\\(?:begin|end)\{[\w*]*+\}(?:\{[^{}]*+\})?", " : "),
    ("\\", r"\\(?:(?:text|cell)?color|cline|hspace)\{[^{}]*+\}|\\[a-z]*+", " "),
    ("//", r"(?:\],? *+)?//(?= *+[a-z])", ":"),  # comments in code
    ("#", r"\],? *+#(?= *+[a-z])", ":"),
    ("`", r"```[a-z]*+", " : "),
    ("**", r"\*\*", ""),
    ("*", r"(?<![^\s|])\*(\d++)\*(?![^\s|,])", r"\1"),
    ("_", r"(?<![^\s|])_{1,2}(\d++)_{1,2}(?![^\s|])", r"\1"),
    ("[", r"= *+\[", ":"),  # A = [1 2; 3 4]
    ("]", r"\[(\d++)\]", r" \1 "),
    (")", r"\((\d++)\)", r" \1 "),
    (",", r"[)}]\s*+,\s*+[({]", "\n"),  # between tuples
    ("+", r"\+(?= *+\d)(?<=[\d ]\+)", " plus "),  # arithmetic checks a grid, and is none
    ("|", r"\|(?= ++\|)", "| ."),
    ("null", r"null", "."),
    ("none", r"none(?=[,\]])", "."),
    ("r", r"r(?=[o\d])(?<![a-z]r)(?:ow[ _#]?)?\d++\b(?: is\b|[\"' ]?:)?", "\n"),  # Row 1:
    (":", r":", " : "),
)
_WITH_BLOCKS = _LINE_BREAKS + _CLUE_CELLS + _DECORATIONS
_WITHOUT_BLOCKS = _LINE_BREAKS + _CLUES_IN_DRAWINGS + _DECORATIONS


def plain_lines_backward(text: str, has_blocks: bool) -> Iterator[bytes]:
    return chain.from_iterable(_plain_pieces_backward(text, has_blocks))


def _plain_pieces_backward(text: str, has_blocks: bool) -> Iterator[Iterator[bytes]]:
    rewrites, end = _WITH_BLOCKS if has_blocks else _WITHOUT_BLOCKS, len(text)
    while end > 0:
        start = text.rfind("\n", 0, max(end - PIECE, 0))
        piece = _in_ascii(text[start + 1 : end]).lower()
        for sign, pattern, result in rewrites:
            if sign in piece:
                piece = pattern.sub(result, piece)
        yield reversed(piece.encode().translate(_PLAIN).split(b"\n"))
        end = start


def _in_ascii(text: str) -> str:
    """What has no likeness in ASCII, such as a ruling or a tick, becomes a question mark, and later a space."""
    text = text.replace("?", ".")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
        for sign, plain in _ASCII_OF:
            text = text.replace(sign, plain)
        text = text.encode("ascii", "replace").decode()
    return text
