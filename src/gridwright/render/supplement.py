"""Japanese letters and signs such as ★, from Noto Sans JP. Only a text that needs one loads this."""

import functools
import io
import threading
from hashlib import blake2b
from importlib.resources import files

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

EM, ASCENT, DESCENT = 1000, 880, -120  # in the font's units
CURVE_ERROR = 1.0
NO_GLYPH = ".notdef"

_reading = threading.Lock()  # fontTools reads tables as they are asked for


@functools.cache
def _noto() -> TTFont:
    return TTFont(io.BytesIO((files("pylopdf_fonts_jp") / "NotoSansJP-Regular.otf").read_bytes()))


@functools.cache
def advance(letter: str) -> float | None:
    """The letter's width as a share of the type's size, or None if the font lacks it."""
    with _reading:
        glyph = _noto().getBestCmap().get(ord(letter))
        return _noto()["hmtx"][glyph][0] / EM if glyph else None


def subset(letters: str) -> tuple[str, bytes]:
    """The name and the file of a TrueType font with these letters. ReportLab cannot embed the original's curves."""
    name = f"NotoSansJP-{blake2b(letters.encode(), digest_size=6).hexdigest()}"
    with _reading:
        names = {ord(letter): _noto().getBestCmap()[ord(letter)] for letter in letters}
        originals, glyphs, metrics = _noto().getGlyphSet(), {}, {}
        for glyph in dict.fromkeys([NO_GLYPH, *names.values()]):
            pen = TTGlyphPen(None)
            originals[glyph].draw(Cu2QuPen(pen, CURVE_ERROR, reverse_direction=True))
            glyphs[glyph], metrics[glyph] = pen.glyph(), _noto()["hmtx"][glyph]
    builder, file = FontBuilder(EM), io.BytesIO()
    builder.font.recalcTimestamp = False
    builder.updateHead(created=0, modified=0)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupOS2(fsType=0, sTypoAscender=ASCENT, sTypoDescender=DESCENT)
    builder.setupPost()
    builder.save(file)
    return name, file.getvalue()
