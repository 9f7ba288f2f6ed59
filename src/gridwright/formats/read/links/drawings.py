"""From a link's drawing and words to its rules."""

from collections.abc import Sequence

from gridwright.families.family import Record
from gridwright.formats.read.links.doubts import bending_sentences, unaccounted, unusual_sentences
from gridwright.formats.read.links.draft import Draft
from gridwright.formats.read.links.marks import CLEAR, WHITE, Mark
from gridwright.formats.read.links.meanings import Meanings
from gridwright.formats.read.links.paths import read_paths
from gridwright.formats.read.links.prose import Prose, add_undrawn_rules
from gridwright.formats.read.links.spots import read_spots
from gridwright.formats.read.links.strokes import is_bulb, read_strokes
from gridwright.formats.read.options import Options


def interpreted(draft: Draft, marks: Sequence[Mark], options: Options) -> Record:
    """The record of the draft, with what its marks and its rules' words add.

    Typed rules that leave one solution confirm the rest, as the link's own solution does.
    """
    prose, stated = Prose(draft.words.get("rules_text", "")), len(draft.constraints)
    meanings, has_solution = Meanings(draft, prose, marks), draft.solution is not None
    if not has_solution and draft.constraints and (prose.sentences or marks) and not bending_sentences(draft, prose):
        draft.take_own_solution()
    meanings.drop([spot for spot in meanings.spots if not spot.text and not spot.has_shape])
    circles = [spot for spot in meanings.spots if is_bulb(spot) and spot.fill in (CLEAR, WHITE)]
    read_strokes(meanings)
    read_paths(meanings)
    read_spots(meanings, circles)
    broken = add_undrawn_rules(draft, prose)
    draft.unread += [] if has_solution else broken  # the setter's solution shows that the words meant something else
    draft.unread += [mark.description for mark in meanings.left]
    unconfirmed = unusual_sentences(draft, prose) if draft.solution is None else []
    draft.unread += unaccounted(draft, prose, unconfirmed)
    return draft.finished(options, must_be_unique=bool(unconfirmed) or len(draft.constraints) > stated)
