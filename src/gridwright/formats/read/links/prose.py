"""A link's rules in words. They say what a drawing means, and hold the rules that have no drawing."""

import re
from collections.abc import Iterator

from gridwright.constraints.types.groups import FullGroup
from gridwright.core.errors import InvalidInput, TooLarge
from gridwright.families.family import Record
from gridwright.families.text.squares import (
    constraint,
)
from gridwright.formats.read.links.draft import Draft

MAX_RULES = 20_000  # characters
LONGEST_SENTENCE = 600  # characters that are searched

_DOTS = ("difference", "ratio")
_DIFFER = r"differ\w* (?:\w+ ){0,3}(?:at least|minimum)|differ\w* (?:by|of) \w+ or more|minimum diff|at least \w+ apart"
_SAME_SUM = r"(?:same|equal) (?:sum|total|number|value)|sums? .{0,30}equal"
_NEIGHBOURS = r"adjacent|neighbou?r|orthogonal|shar\w+ an? (?:edge|border)"

# What a sentence has if it speaks of each type.
PATTERNS = {
    "cage": r"cage|killer",
    "sum": r"(?:may|can) repeat|line.*sums? to \d",
    "arithmetic": r"product|multipl",
    "all_different": r"(?:shad|extra|colou?r|gr[ae]y|highlight).{1,14}(?:region|area|box|cell)|windoku|repeat.*line",
    "thermo": r"thermo|from (?:the|its) bulb",
    "slow_thermo": r"slow.thermo|(?:stay|remain)\w* the same|(?:not|never) decrease",
    "arrow": r"arrow",
    "double_arrow": r"double.arrow|sum.*circle",
    "between": r"between",
    "lockout": r"lockout|diamond",
    "whisper": f"whisper|{_DIFFER}",
    "renban": r"renban|consecutive.*(?:any order|set|sequence|repeat)|(?:set|sequence|run) of.*consecutive",
    "nabner": r"nabner|no two.*consecutive",
    "region_sum": f"region.sum|(?:box|region).*(?:{_SAME_SUM})|(?:{_SAME_SUM}).*(?:box|region)",
    "equal_sum": f"region.sum|{_SAME_SUM}",
    "pair_table": r"(?:adjacent|neighbou?r).*line.*consecutive",
    "palindrome": r"palindrom|same.*(?:backwards|both directions|either (?:direction|end))",
    "entropic": r"entrop|low.*(?:mid|medium).*high",
    "modular": r"modul|\bmod\b|remainder|1\W*4\W*7",
    "parity_line": r"parity|alternat|one (?:odd|even) and one",
    "zipper": r"zipper|(?:equal|same) distance|equidistant",
    "sum_line": r"ten.line|10.line|(?:groups|segments|strings).*(?:10|ten)\b",
    "difference": r"white (?:\w+ )?(?:dot|circle)|kropki|dots?\b.*consecutive",
    "ratio": r"black (?:\w+ )?(?:dot|circle)|kropki|ratio",
    "xv": r"\b(?:x|v|xv|xs|vs)\b",
    "greater_than": r"inequalit|greater.than|less.than|[<>]|points? (?:to|at|towards) the (?:small|low|less)",
    "odd": r"\bodd",
    "even": r"\beven",
    "quadruple": r"quad|(?:four|4) (?:\w+ )?cells|surrounding|cells (?:touching|around)",
    "counting_circles": r"counting circle|number of circles|(?:times|many).*circle|circle.*(?:times|many)",
    "maximum": r"fortress|maxim|(?:greater|larger|higher) than",
    "minimum": r"minim|(?:less|smaller|lower) than",
    "column_index": r"index|159|1-5-9|what column|which column",
    "row_index": r"index",
    "clone": r"clone",
    "diagonal": r"diagonal",
    "little_killer": r"little.killer|outside.*diagonal|diagonal.*outside|indicated diagonal",
    "sandwich": r"sandwich|between (?:the )?1 and",
    "x_sum": r"x.sum|first [xn]\b",
    "skyscraper": r"skyscraper|building",
    "numbered_room": r"numbered room",
    "anti_knight": r"knight",
    "anti_king": r"\bking|antiking|touch.*diagonal",
    "disjoint_groups": r"disjoint|same (?:relative )?(?:position|place)",
    "global_entropy": r"global entropy|2.?[x×].?2.*low",
    "global_mod": r"global mod|2.?[x×].?2.*(?:remainder|1\W*4\W*7)",
    "dutch_flatmates": r"flat.?mate",
    "negative": rf"non.?consec|negative con|\ball\b.*(?:given|shown|marked)|(?:{_NEIGHBOURS}).*(?:consec|sum|diff)",
}
_SPEAKS_OF = {type: re.compile(pattern) for type, pattern in PATTERNS.items()}
_HAS_NO_DRAWING = ("anti_knight", "anti_king", "disjoint_groups", "global_entropy", "global_mod", "dutch_flatmates")
NOT_ALL_GIVEN = re.compile(
    r"not (?:\w+ ){0,2}(?:all|every)|no negative|(?:not|n't) (?:necessarily|appl)|may (?:not|exist)"
)


class Prose:
    def __init__(self, text: str) -> None:
        if len(text) > MAX_RULES:
            raise TooLarge(f"this link's rules have {len(text):,} characters; the limit is {MAX_RULES:,}")
        self._about: dict[str, list[str]] = {}
        parts = re.split(r"(?<=[.!?])\s+|\n", text.lower())
        self.sentences = [part.strip(" .!-+•*")[:LONGEST_SENTENCE] for part in parts if any(map(str.isalpha, part))]

    def about(self, type: str) -> list[str]:
        if type not in self._about:
            self._about[type] = list(filter(_SPEAKS_OF[type].search, self.sentences))
        return self._about[type]

    def whisper_differences(self, size: int) -> list[int]:
        sentences = " ".join(self.about("whisper")).replace("five", "5").replace("four", "4")
        stated = re.findall(r"(?:least|of) (\d\d?)\b|\b(\d\d?) or more", sentences)
        usual = (size + 1) // 2 - ("dutch" in sentences)
        return list(dict.fromkeys(int(first or second) for first, second in stated)) or [usual]


def add_undrawn_rules(draft: Draft, prose: Prose) -> list[str]:
    """Add those that the words speak of, and that the solution obeys. Gives the sentences of those that it breaks."""
    present, prose = {each["type"] for each in draft.constraints}, less_our_own(draft, prose)
    spoken = [[constraint(type)] for type in _HAS_NO_DRAWING if type not in present and prose.about(type)]
    for rule in spoken + list(_bans(draft, prose, present)) * ("negative" not in present):
        if rule and draft.allows(rule):
            draft.extend(rule)
    broken = [rule["type"] for (rule,) in spoken if rule not in draft.constraints]
    return [rule_in_words(sentence) for type in broken for sentence in prose.about(type)]


def less_our_own(draft: Draft, prose: Prose) -> Prose:
    """Without the sentences that we write for the rules read so far, which can mean no further rule."""
    if not prose.sentences:
        return prose
    try:
        puzzle = draft.puzzle()
    except InvalidInput:  # which is told when the record is checked
        return Prose("")
    drawn = [each.sentence for each in puzzle.rules.constraints if isinstance(each, FullGroup)]
    our_own = Prose(" ".join(dict.fromkeys([puzzle.instructions, *drawn]))).sentences
    return Prose("\n".join(sentence for sentence in prose.sentences if sentence not in our_own))


def _bans(draft: Draft, prose: Prose, present: set[str]) -> Iterator[list[Record]]:
    said = " ".join(sentence for sentence in prose.about("negative") if not NOT_ALL_GIVEN.search(sentence))
    has_dots, says_all = not present.isdisjoint(_DOTS), bool(re.search(r"\ball\b|negative", said))
    names_no_mark = not re.search(r"dot|kropki|\b[xv]v?s?\b", said)
    if says_all and has_dots and (names_no_mark or re.search("dot|kropki", said)):
        yield from [[draft.ban("difference", 1, _DOTS)]] * ("white" in said or "black" not in said)
        yield from [[draft.ban("ratio", 2, _DOTS)]] * ("black" in said or "white" not in said)
    elif re.search(r"non.?consecutive|(?:not|never|no)\b.*consecutive", said) and "line" not in said:
        yield [draft.ban("difference", 1, _DOTS)]
    for sentence in prose.about("negative"):
        if re.search(_NEIGHBOURS, sentence) and not re.search("line|whisper|dot|cage|diagonal|region", sentence):
            totals = re.search(r"(?:not|no|never)\b.*sum\w* to (\d\d?)(?: or (\d\d?))?$", sentence)
            yield from [[draft.ban("sum", int(total)) for total in totals.groups() if total]] if totals else ()
            least = re.search(r"differ.* at least (\d|two|three)$", sentence)
            gaps = range(1, int(least[1].replace("two", "2").replace("three", "3"))) if least else ()
            yield [draft.ban("difference", gap) for gap in gaps]
    if says_all and "xv" in present and (names_no_mark or re.search(r"\b[xv]v?'?s?\b", said)):
        yield from ([draft.ban("sum", total, ["xv"])] for total in (5, 10))


def rule_in_words(sentence: str) -> str:
    return f"the rule “{sentence[:60]}{'…' * (len(sentence) > 60)}”"
