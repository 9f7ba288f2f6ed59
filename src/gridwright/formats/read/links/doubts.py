"""Sentences in a link's rules that cast doubt on what was read."""

import re
from collections.abc import Iterator

from gridwright.formats.read.links.draft import Draft
from gridwright.formats.read.links.prose import NOT_ALL_GIVEN, PATTERNS, Prose, less_our_own, rule_in_words

_NO_REPEATS = r"(?:(?:do|may|must|can) ?not|without|no) repe\w+"
_USUAL_RULES = """
    a all and any appear appears applies apply bold box boxes cell classic column columns contain contains default digit
    digits e each every exactly fill from grid i ie in into irregular marked must normal number numbers of once or
    outlined place put region regions regular row rows rule rules so standard such sudoku that the usual with
"""
_USUAL_WORDS = frozenset(_USUAL_RULES.split())
_AMOUNT = re.compile(r"(?:differ\w* (?:by|of|is)|at least|(?:sum|add)\w* (?:up )?(?:to|of)) ([0-9]+)")
_HAS_AN_AMOUNT = ("difference", "xv", "whisper")
_BENDS = re.compile(
    r"off by|one (?:higher|lower|more|less)|\b(?:lie|lies|liar|lying|false|wrong|wrogn|fake|broken|mistake|invalid)\b"
    r"|doubler|halver|negator|multiplier|schr.dinger|knapp|rules? (?:\w+ )?(?:not|\w+n't|almost) appl"
    r"|\b0.{1,4}[1-9]\b|^however|except|\b(?:knight|king)[^,;]*(?:consecutive|sum)"
    r"|too (?:high|low|big|large|small)|instead|ignore|revers|opposite|swap|cipher|rounded|average|product|multiply"
    r"|(?:not|n't|never) increase|(?:must|strictly|digits|thermo\w*) decrease|increase\w* towards? the bulb"
    r"|(?:cage|arrow)[^,;]*(?:double|twice|half|(?:not|n't) (?:sum|add|equal)|(?:more|less|greater) than|at most)"
    r"|cage.*(?:may|can) repeat(?! along)|(?:may|can) repeat[^,;]*cage"
    r"|white dot(?:(?!black).)*(?:ratio|double)|black dot(?:(?!white).)*consecutive"
)
# Sentences in other words may bend a rule, as in "every clue is off by one".
_PLAIN = """
    a above add adding adds adjacent all along also amount an and another anti any apart appear applies apply are
    area around arrow arrows as at attached away backwards be below between black blue bold border borders both box
    boxes bulb bulbs by cage cages can cannot cell cells chess circle circled circles classic clone clones clue
    clues column columns connect connected connecting connects consecutive constraint constraints contain containing
    contains corner default denote diagonal diagonals differ difference different digit digits directions disjoint
    divide do does dot dots double dutch each eight either end endpoints ends entropic equal even every exactly fill
    filled five form forwards four from german give given gives gray greater green grey grid half have high higher
    hold holds i identical ie if in inclusive increase increasing indicate indicated indicates into irregular is it
    its joined just killer king kings knight knights kropki large larger largest least left less line lines little
    low lower main marked may mean means middle more move must necessarily negative neighboring neighbors
    neighbouring neighbours nine no non normal not number numbers odd of on once one only or order orthogonal
    orthogonally other outside pair palindrome palindromes pink place placed pointed possible present provided
    purple put quad quadruple quadruples quads range ratio read region regions regular renban repeat repeated
    repeating repeats row rows rules s same sandwich sandwiched sandwiches segments separated sequence set sets
    seven share show shown shows side single six size skyscraper skyscrapers small smaller so some square squares
    standard starting strictly sudoku sum sums surrounding than that the their them then there thermo thermometer
    thermometers thermos these they this those three tip tips to top total touch touches touching twice two up usual
    v value values vs which whisper whispers white whose will with within written x xs xv
"""
_PLAIN_WORDS = frozenset(_PLAIN.split())


def bending_sentences(draft: Draft, prose: Prose) -> list[str]:
    """Sentences that may change what the usual rules mean, or that give a mark another amount than was read."""
    present = {each["type"] for each in draft.constraints}
    amounts = {str(each.get(field)) for each in draft.constraints for field in ("value", "sum", "difference")}
    amounts |= {"5", "10"} if "xv" in present else set()
    of_marks = {sentence for type in present.intersection(_HAS_AN_AMOUNT) for sentence in prose.about(type)}
    return [
        sentence
        for sentence in prose.sentences
        if _BENDS.search(sentence) or (sentence in of_marks and not amounts.issuperset(_AMOUNT.findall(sentence)))
    ]


def unusual_sentences(draft: Draft, prose: Prose) -> list[str]:
    """The sentences that say more than the usual rules, and than we would write for what was read."""
    usual = re.compile(rf"\b1 ?(?:-|–|to|through) ?{draft.size}\b|\b\d+ ?[x×] ?\d+\b|{_NO_REPEATS}")
    sentences = less_our_own(draft, prose).sentences
    return [each for each in sentences if not _USUAL_WORDS.issuperset(re.findall(r"\w+", usual.sub(" ", each)))]


def unaccounted(draft: Draft, prose: Prose, sentences: list[str]) -> Iterator[str]:
    """With nothing to confirm a reading, each sentence must be a plain statement of a rule that was read."""
    present, bent = {each["type"] for each in draft.constraints} & PATTERNS.keys(), bending_sentences(draft, prose)
    for sentence in sentences:
        is_plain = _PLAIN_WORDS.issuperset(re.findall(r"[^\W\d_]+", sentence)) and sentence not in bent
        is_read = any(sentence in prose.about(type) for type in present) or NOT_ALL_GIVEN.search(sentence)
        if not (is_plain and is_read):
            yield rule_in_words(sentence)
