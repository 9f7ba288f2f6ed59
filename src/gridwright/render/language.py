"""Printed words in the reader's language, from the gettext catalogues in `locale/`.

Puzzles word their names and rules in English, and know nothing of this. A finished sentence is matched against the
messages, in which `{name}` stands for any text, and what it stands for is translated in turn.
"""

import functools
import re
from importlib.resources import files

import polib

from gridwright.core.values import named_choice

ENGLISH = "en"
LANGUAGES = (ENGLISH, "fi", "de", "fr", "es", "ro", "ja")
FOLDER = files("gridwright.render") / "locale"
REMEMBERED = 4096

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WORD = re.compile("[a-z]{2}")  # numbers, cells such as r1c2 and tags such as RS have none


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) (?=[A-Z])", text)


def _capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def _pattern(message: str) -> re.Pattern[str]:
    parts = enumerate(_PLACEHOLDER.split(message))
    return re.compile("".join(f"(?P<{part}>.+?)" if index % 2 else re.escape(part) for index, part in parts))


class Language:
    """What a catalogue lacks, such as the sentence of a user's own constraint, stays in English."""

    def __init__(self, code: str) -> None:
        self.code = code
        entries = polib.pofile((FOLDER / f"{code}.po").read_text("utf-8")).translated_entries()
        self._messages: dict[str, str] = {each.msgid: each.msgstr for each in entries if not each.msgctxt}
        self._names: dict[str, str] = {each.msgid.lower(): each.msgstr for each in entries if each.msgctxt == "name"}
        open_ended = sorted(
            filter(_PLACEHOLDER.search, self._messages), key=lambda text: -len(_PLACEHOLDER.sub("", text))
        )
        self._patterns = [(_pattern(message), self._messages[message]) for message in open_ended]
        self.translation = functools.lru_cache(REMEMBERED)(self._translation)

    def __call__(self, message: str, **values: object) -> str:
        """One of the book's own messages."""
        return self._messages.get(message, message).format(**values)

    def _translation(self, text: str) -> str | None:
        """Of a sentence, or of a part of one. The message with the most words of its own is tried first."""
        if text in self._messages or not _WORD.search(text):
            return self._messages.get(text, text)
        for pattern, translated in self._patterns:
            if match := pattern.fullmatch(text):
                values = {name: self.translation(part) for name, part in match.groupdict().items()}
                if None not in values.values():
                    return translated.format(**values)
        return None

    def rules(self, text: str) -> str:
        joined = " ".join(_capitalised(self.translation(each) or each) for each in sentences(text))
        return joined.replace("。 ", "。")

    def name(self, name: str) -> str:
        """Of a puzzle: any traits, and then its kind."""
        words, parts = name.lower().split(), []
        while words:
            length = next((count for count in range(len(words), 0, -1) if " ".join(words[:count]) in self._names), 0)
            if not length:
                return name
            parts.append(self._names[" ".join(words[:length])])
            del words[:length]
        *traits, kind = parts
        comma = self("{first}, {rest}", first="", rest="")
        return _capitalised(self("{kind} ({traits})", kind=kind, traits=comma.join(traits)) if traits else kind)


_loaded = functools.cache(Language)


def language_named(code: object) -> Language:
    return _loaded(named_choice(code.lower() if isinstance(code, str) else code, LANGUAGES, "the language"))
