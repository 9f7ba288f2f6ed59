"""From the payload of a link to the JSON value in it."""

import json
import re
from typing import Any

import lzstring

from gridwright.core.errors import InvalidInput, TooLarge

MAX_PAYLOAD = 500_000  # characters
MAX_UNPACKED = 4_000_000

_ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_BITS = {ord(character): f"{value:06b}" for value, character in enumerate(_ALPHABET)}
_TO_BASE64 = str.maketrans({"-": "/", " ": "+", "$": None, "=": None})
_LITERAL_BITS, _END = {0: 8, 1: 16}, 2  # lz-string's first three codes
_DAMAGED = "this link is cut off or damaged; copy the whole of it again"

_KEYS = """
    ce=cells ca=cages re=regions l=lines a=arrows o=overlays u=underlays v=value c=color c1=borderColor
    c2=backgroundColor ct=center w=width h=height r=rounded te=text fs=fontSize th=thickness hl=headLength
    wp=wayPoints cs=cellSize t=title vd=videos d=duration d2=d
"""
_LONG_KEY = dict(pair.split("=") for pair in _KEYS.split())
_ZIPPED_TOKEN = re.compile(
    r"""(?P<key>[\w-]++|"[^"]*+"):"""
    r"|'(?P<string>(?:[^'\\]|\\.)*+)(?:'|\\?\Z)"
    r"|(?P<word>[^][{},:'\s]++)"
    r"|(?P<gap>(?<=,)(?=[],])|(?<=\[)(?=,))",
    re.DOTALL,
)
_QUOTES = {"\\'": "'", '"': '\\"'}  # as JSON has them
_WORDS = {"t": True, "f": False, "true": True, "false": False, "null": None, "#0": "#000000", "#F": "#FFFFFF"}


def unpacked(payload: str) -> Any:
    """The payload is lz-string, in its Base64 or its URI form, of JSON or of SudokuPad's zipped text."""
    if len(payload) > MAX_PAYLOAD:
        raise TooLarge(f"a link may have {MAX_PAYLOAD:,} characters")
    payload = payload.translate(_TO_BASE64)
    _require_small(payload.translate(_BITS))
    units = lzstring.decompress_from_base64(payload + "AAAA") or ""  # it wants padding, which links often lose
    return parsed(units.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def parsed(text: str) -> Any:
    try:
        return json.loads(text if text.startswith('{"') else _unzipped(text), strict=False)
    except (ValueError, RecursionError):
        raise InvalidInput(_DAMAGED) from None


def _require_small(bits: str) -> None:
    """Follow just the lengths of the dictionary's entries, since the library would unpack any amount."""
    lengths, place, total, previous = [0] * (_END + 1), 0, 0, 0
    while True:
        width = len(lengths).bit_length()
        code = bits[place : place + width][::-1]
        if len(code) < width or not set(code) <= {"0", "1"} or (index := int(code, 2)) > len(lengths):
            raise InvalidInput(_DAMAGED)
        if index == _END:
            return
        place += width + _LITERAL_BITS.get(index, 0)
        if index in _LITERAL_BITS:
            index = len(lengths)
            lengths.append(1)
        lengths += [previous + 1] * bool(previous)
        previous = lengths[index] if index < len(lengths) else 0
        if (total := total + previous) > MAX_UNPACKED:
            raise TooLarge(f"this link unpacks to more than {MAX_UNPACKED:,} characters, which is the limit")


def _unzipped(text: str) -> str:
    """As JSON. Zipped text has short bare keys, single quotes, bare colours, and nothing at all for an empty object."""
    return _ZIPPED_TOKEN.sub(_as_json, text)


def _as_json(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "key":
            key = token["key"].strip('"')
            return f'"{_LONG_KEY.get(key, key)}":'
        case "string":
            escaped = re.sub(r'\\.|"', lambda each: _QUOTES.get(each[0], each[0]), token["string"])
            return f'"{escaped}"'
        case "word" if re.fullmatch("[0-9a-fA-F]{6}", token["word"]):
            return f'"#{token["word"]}"'
        case "word":
            return json.dumps(_WORDS[token["word"]]) if token["word"] in _WORDS else token["word"]
    return "{}"
