"""Keys that must not be carried along in silence: near misses of real ones, and names of rules."""

import functools
import itertools
import re
from collections.abc import Collection, Mapping
from typing import Any

from gridwright.bulk.registry import kinds
from gridwright.constraints.registry import constraint_types
from gridwright.core.errors import InvalidInput
from gridwright.core.words import quoted
from gridwright.families.family import GAME_KEYS

OWN_COLUMNS = ("id", "kind", "solution", "rules", "steps")  # of a data set; an empty cell in one says nothing

# What setters and other programs call rules, besides our own names for them.
_OTHER_NAMES = """
    anti_diagonal anti_king anti_knight anti_queen arrow asterisk between_line black_dot centre_dot chess consecutive
    disjoint disjoint_group dot double_arrow dutch_whisper entropic entropic_line extra_region fortress german_whisper
    girandola greater_than hyper inequality irregular jigsaw killer killer_cage king_move knight_move kropki kropki_dot
    less_than little_killer little_killer_sum lockout nabner non_consecutive overlay palindrome parity quadruple
    region_sum region_sum_line renban sandwich sandwich_sum skyscraper slow_thermo sudoku_x thermo thermometer underlay
    whisper white_dot windoku x_sudoku x_sum xv zipper clone difference even line maximum minimum
    negative odd ratio rule
"""
# With a number or some text as their value, these are ordinary words: a puzzle's number, or how many cells are given.
_EVERYDAY = """
    between box case chess clone difference entry even given line maximum minimum negative number odd order parity
    ratio region rule run shape size sum type
"""
# Record keys and their values, as titles have them. Those are listed again so that a title need not load every family.
_IN_TITLES = "associative cage diagonal most_perfect pan_magic pandiagonal semi_magic window"
_SAYING_WHAT_IT_IS = ("type", "variant", "rule", "mode", "option", "setting")
_AROUND_A_FLAG = re.compile("^(is|has|use|with|enable)|(rule|constraint|enabled)$")  # `is_diagonal`, as a stem
_SWITCHED_OFF = ("false", "0", "0.0", "no", "[]", "{}")
_SHORTEST_MISSPELT = 4  # letters; shorter words are all near each other


def puzzle_keys() -> set[str]:
    """Those that are part of some kind of puzzle."""
    return {*GAME_KEYS, *(key for kind in kinds() for key in kind.puzzle_class.own_keys)}


@functools.lru_cache(maxsize=1024)
def _stem(key: str) -> str:
    letters = re.sub(r"[\s_+-]", "", key.lower())
    return re.sub("ies$", "y", letters).removesuffix("s")


_EVERYDAY_STEMS = frozenset(map(_stem, _EVERYDAY.split()))


def _is_one_slip_from(typed: str, real: str) -> bool:
    """A letter lost, added, changed or swapped with the next. People get the first one right."""
    same = next((index for index, pair in enumerate(zip(typed, real, strict=False)) if len(set(pair)) > 1), None)
    if same is None or not same:
        return same is None and abs(len(typed) - len(real)) <= 1
    typed, real = typed[same:], real[same:]
    return typed[1:] in (real, real[1:]) or typed == real[1:] or typed == real[1::-1] + real[2:]


@functools.lru_cache(maxsize=8)
def _rule_stems(types: tuple[str, ...], kinds_known: int) -> frozenset[str]:
    own = puzzle_keys() - set(GAME_KEYS)
    return frozenset(map(_stem, [*types, *own, *_OTHER_NAMES.split()])) - {"count"}  # which our own output has


def _rules() -> frozenset[str]:
    return _rule_stems(tuple(constraint_types()), len(kinds()))


def _first_phrase(text: str, stems: Collection[str]) -> str | None:
    words = re.findall("[A-Z]?[a-z]+|[A-Z]+", text)
    phrases = [*words, *map(" ".join, itertools.pairwise(words))]
    return next((phrase for phrase in phrases if _stem(phrase) in stems), None)


def rule_named_in(text: str) -> str | None:
    """The first word, or pair of words, that could only be a rule's name."""
    return _first_phrase(text, _rules() - _EVERYDAY_STEMS)


@functools.cache
def _title_stems(kind: str) -> frozenset[str]:
    others = (name for each in kinds() if each.name != kind for name in (each.name, *each.aliases))
    own = {_stem(name) for each in kinds() if each.name == kind for name in (each.name, *each.aliases)}
    return frozenset(map(_stem, [*others, *_OTHER_NAMES.split(), *_IN_TITLES.split()])) - _EVERYDAY_STEMS - own


def more_than_kind_in(title: str, kind: str) -> str | None:
    """The first word, or pair of words, that names a rule, or another kind of puzzle than this."""
    return _first_phrase(title, _title_stems(kind))


@functools.lru_cache(maxsize=1024)
def _doubt_about(key: str, real_keys: tuple[str, ...], rules: frozenset[str]) -> str:
    stem = _stem(key)
    for real in real_keys:
        if stem == _stem(real) or (len(stem) >= _SHORTEST_MISSPELT and _is_one_slip_from(stem, _stem(real))):
            return f'is not known; did you mean "{real}"?'
    if stem in rules or any(len(rule) > 5 and _is_one_slip_from(stem, rule) for rule in rules):
        return 'names a rule, which would be ignored; state it under "constraints", or rename the key'
    return ""


def is_doubtful(key: str, own_keys: Collection[str]) -> bool:
    """Whether `require_harmless` could object to this key."""
    doubt = _doubt_about(key, ("kind", *GAME_KEYS, *own_keys), _rules())
    return _stem(key) in _SAYING_WHAT_IT_IS or bool(doubt) or _is_flag_of_a_rule(key, _rules())


@functools.lru_cache(maxsize=1024)
def _is_flag_of_a_rule(key: str, rules: frozenset[str]) -> bool:
    rest = _stem(_AROUND_A_FLAG.sub("", _stem(key)))
    return rest != _stem(key) and rest in rules - _EVERYDAY_STEMS


def _words_in(value: Any) -> str:
    """A text, a list of names, or the names of the flags that are set."""
    names = [name for name, flag in value.items() if flag is True] if isinstance(value, dict) else value
    return ", ".join(name for name in (names if isinstance(names, list) else [names]) if isinstance(name, str))


def require_harmless(record: Mapping[str, Any], own_keys: Collection[str]) -> None:
    """Refuse a record if carrying one of its unknown keys along would answer another puzzle."""
    real_keys = ("kind", *GAME_KEYS, *own_keys)
    for key, value in record.items():
        if key in real_keys or value is None or value == "":
            continue
        states_a_rule = any(record.get(own) for own in own_keys)
        if _is_flag_of_a_rule(key, _rules()) and str(value).lower() not in _SWITCHED_OFF and not states_a_rule:
            raise InvalidInput(f"the key {quoted(key)} speaks of a rule, but no such rule is stated")
        if not (doubt := _doubt_about(key, real_keys, _rules())) and _stem(key) not in _SAYING_WHAT_IT_IS:
            continue
        is_label = isinstance(value, int | float | str) and not isinstance(value, bool)
        if _stem(key) in _SAYING_WHAT_IT_IS and (isinstance(value, str) or not doubt):
            if (rule := rule_named_in(_words_in(value))) and not states_a_rule:
                raise InvalidInput(f"the key {quoted(key)} speaks of {quoted(rule)}, but no such rule is stated")
        elif doubt and not (is_label and _stem(key) in _EVERYDAY_STEMS and len(str(value)) < 16):
            raise InvalidInput(f"the key {quoted(key)} {doubt}")
