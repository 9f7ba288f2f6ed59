"""What a title or a comment says about the grid beside it."""

import json
import re

from gridwright.bulk.registry import kind_named, kinds
from gridwright.core.errors import InvalidInput
from gridwright.core.words import FURTHER_RULES, quoted
from gridwright.families.family import Record
from gridwright.formats.items import Found, Problem
from gridwright.formats.keys import puzzle_keys
from gridwright.formats.read.rows import normalised

LOOSE_RULES = "these rules belong to no puzzle; put each puzzle's rules right below it"

_LONG_RUN = re.compile(r"(?=[0.#]{0,25}[1-9])[0-9.#_*xX?-]{26}")
_NUMBERS = re.compile(
    r"(?i)(?:numbers(?: *[:=,;\t][,;\t ]*[\[{]?|[a-z: ]{0,30}[\[{])|(?:use|using|with|place) (?:the )?numbers) *"
    r"([0-9]{1,16}(?:[,;\t ]+(?:and )?[0-9]{1,16})*) *(?:[\]}]|\.?$)"
)


def stated_in(note: str) -> Record:
    """The part of a record that a comment holds, as we write it: a kind's name alone, or the further rules."""
    if not note.startswith(FURTHER_RULES):
        return {"kind": note} if names_a_kind(note) else {}
    text = note.removeprefix(FURTHER_RULES).strip()
    if not text:
        raise InvalidInput("further rules cannot be read from this text; use --format jsonl or csv")
    return rules_in(text)


def as_note(line: str) -> str:
    """The further rules, if prose lists a grid's numbers: `Numbers: 2 4 4`, or `use the numbers [2, 4, 4]`."""
    match = _NUMBERS.search(normalised(line).replace('"', "").rstrip(" ,;\t"))
    return f"{FURTHER_RULES} {json.dumps({'numbers': list(map(int, re.findall('[0-9]+', match[1])))})}" if match else ""


def names_a_kind(note: str) -> bool:
    return bool(note) and any(note == kind.name for kind in kinds())


def rules_in(text: str) -> Record:
    try:
        rules = json.loads(text.replace("\xa0", " "))
    except (ValueError, RecursionError):
        rules = None
    if not isinstance(rules, dict) or not rules.keys() <= {"kind", *puzzle_keys()}:
        raise InvalidInput(f"the rules are {quoted(text)}, but must be a JSON object with a record's keys")
    return rules


def with_stated(record: Record, stated: Record) -> Record:
    """Stated candidates are the puzzle, and its grid was only a blank one. Prose on a Sudoku's numbers is no rule."""
    kind = record.get("kind")
    if stated.keys() == {"numbers"} and kind and "numbers" not in kind_named(kind).puzzle_class.own_keys:
        return record
    return {key: value for key, value in record.items() if key != "givens" or "candidates" not in stated} | stated


def with_note(item: Found | Problem, note: str) -> Found | Problem:
    """With the further rules, if the note states any."""
    if isinstance(item, Problem) or not note.startswith(FURTHER_RULES):
        return item
    try:
        return item._replace(record=with_stated(item.record, stated_in(note)))
    except InvalidInput as error:
        return Problem.at(item.place, error)


def kind_mentioned_in(note: str, or_alias: bool = False) -> str | None:
    words = set(re.findall("[a-z]+", note.lower()))
    mentioned = {kind.name for kind in kinds() if words & {kind.name, *kind.aliases * or_alias}} if words else set()
    return mentioned.pop() if len(mentioned) == 1 else None


def holds_a_grid(comment: str) -> bool:
    return bool(_LONG_RUN.search(comment)) and not comment.startswith(FURTHER_RULES)
