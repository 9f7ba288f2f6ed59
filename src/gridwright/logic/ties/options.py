"""The options of the searches over ties, and the roles of their notes."""

FITS = 1 << 9  # rule out, in the tie's own cells, the numbers that no filling has
NEEDS = 1 << 10  # rule out, in other cells, the numbers that would leave it no filling
BARE = 1 << 11  # go by the rule and its filled cells alone, as a player without pencil marks does
AT_A_GLANCE = 1 << 12  # go by a sum's bounds, and skip a relation whose diagram is wide
WITH_SERIES = 1 << 13  # look at the lines of different numbers too, which have techniques of their own
LEFTOVERS = 1 << 14  # look at the leftovers, and nothing else
ANY_CELL = 1 << 15  # a chain may start in a cell with many candidates, and use needed numbers and long leftovers
WHOLE_GROUPS = 1 << 16  # a chain may use all that follows within one full group

# A tie that a finding is about; the reasons for a chain's links; a candidate that a link rules out.
TIE, ASSUMED, LAST_NUMBER, LAST_PLACE, BY_TIE, LOST = range(32, 38)

NUMBERS_PER_CELL = 1024  # a candidate, as a subject, is its cell times this, plus its number
