"""What to compile ahead for rating classic Sudoku, on a first run."""

import pkgutil
from functools import partial

from gridwright.kernels import ahead

_FOLLOW_PATHS = "gridwright.logic.compiled.runner:follow_paths"
_CHAIN_RUNG = "gridwright.sudoku.chains.rung:best_alternating"


def rating_jobs() -> list[ahead.Job]:
    """In the order of a hard puzzle's needs, but the score's are hardest first, so that no long job comes last."""
    from gridwright.logic.compiling import jobs, searches
    from gridwright.logic.ladders import RATING_LADDER
    from gridwright.logic.rating import CEILINGS, Grade
    from gridwright.sudoku.chains.finder import part_names
    from gridwright.sudoku.layout import CLASSIC, empty_rules
    from gridwright.sudoku.rating import scoring_ladder

    rules = empty_rules(CLASSIC)
    patterns = [_FOLLOW_PATHS, *searches(RATING_LADDER.up_to(CEILINGS[Grade.EXPERT]).techniques), _CHAIN_RUNG]
    scoring = [*searches(reversed(scoring_ladder().techniques)), *RATING_LADDER.drivers]
    return [
        *jobs(patterns, rules),
        *ahead.callbacks(part_names(), partial(pkgutil.resolve_name, "gridwright.sudoku.chains.state:STATE_LAYOUT")),
        ahead.named("gridwright.sudoku.trials:entry_point"),
        *jobs([each for each in scoring if each not in patterns], rules),
    ]
