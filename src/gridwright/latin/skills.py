"""What the quick solver may do when it stands in for a player of some grade."""

from typing import NamedTuple

from gridwright.latin.clues import LONGEST_CLUE
from gridwright.logic.rating import Grade


class Skill(NamedTuple):
    most_blanks: int  # of a clue whose fillings are tried on the candidates
    looks_across: bool = False  # from a clue to the rest of its rows and columns, and for subsets
    guesses: int = 0


class Aim(NamedTuple):
    """A puzzle is worth rating if one skill solves it, and another does not."""

    enough: Skill
    too_little: Skill | None = None


def guessing(times: int) -> Skill:
    return Skill(LONGEST_CLUE, True, times)


LAST_BLANKS, PAIRS, SHORT_CLUES = Skill(1), Skill(2), Skill(4)
NO_GUESS, FEW_GUESSES, MANY_GUESSES = guessing(0), guessing(3), guessing(200)

AIMS = {
    None: Aim(NO_GUESS),
    Grade.EASY: Aim(PAIRS),
    Grade.MEDIUM: Aim(SHORT_CLUES, PAIRS),
    Grade.HARD: Aim(NO_GUESS, SHORT_CLUES),
    Grade.EXPERT: Aim(FEW_GUESSES, NO_GUESS),
    Grade.EXTREME: Aim(MANY_GUESSES, FEW_GUESSES),
}
BARE_AIMS = AIMS | {Grade.MEDIUM: Aim(PAIRS), Grade.EXTREME: Aim(MANY_GUESSES, NO_GUESS)}
# The totals of rows, which the quick solver does not know, save a Calcudoku's player some guesses.
CAGE_AIMS = AIMS | {Grade.EXPERT: Aim(guessing(6), guessing(2)), Grade.EXTREME: Aim(MANY_GUESSES, guessing(6))}
SIGN_AIMS = AIMS | {Grade.EASY: Aim(LAST_BLANKS), Grade.MEDIUM: Aim(PAIRS, LAST_BLANKS)}
