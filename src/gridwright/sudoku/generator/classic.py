"""Classic 9×9 Sudoku, by the hundred: the lanes dig them, and compiled ladders sift them."""

from itertools import compress

import numpy as np

from gridwright.core.errors import TimedOut
from gridwright.core.values import Mask, frozen
from gridwright.families.recipe import Generated, Random, Shard, in_time
from gridwright.kernels import ahead
from gridwright.kernels.structs import Bytes
from gridwright.logic.ladder import Ladder
from gridwright.logic.ladders import RATING_LADDER
from gridwright.logic.logs import GRIDS_AT_ONCE, OUT_OF_TIME, Log
from gridwright.logic.rating import CEILINGS, Grade
from gridwright.search.deadline import Deadline
from gridwright.sudoku.compiling import rating_jobs
from gridwright.sudoku.generator.grids import dug_further, full_grids, solved
from gridwright.sudoku.generator.request import ANY_RATING, Band, Request
from gridwright.sudoku.generator.sparse import walk_down
from gridwright.sudoku.lanes.digging import dig_grids
from gridwright.sudoku.rating import classic_ratings, follow

FIRST_SHARD = 4  # grids; shards then double, so that one puzzle does not cost hundreds
TRIES_PER_EXCHANGE = 10  # it costs about as much as that many grids


def classic_shard(request: Request, index: int, random: Random, deadline: Deadline) -> Shard:
    if request.rated or request.band != ANY_RATING:
        ahead.expect(rating_jobs)
    tries = min(FIRST_SHARD << min(index, GRIDS_AT_ONCE), GRIDS_AT_ONCE)
    orbits, floors = request.orbits, request.floors(index, tries, random)
    grids = dig_grids(full_grids(tries, random), orbits.orders(tries, random), orbits.sizes, floors)
    if request.givens and request.is_sparse:
        grids, exchanges = walk_down(min(grids, key=np.count_nonzero), request.givens[-1], random, deadline)
        tries += exchanges * TRIES_PER_EXCHANGE
    grids = grids[request.has_right_count(grids)]
    if request.minimal and orbits.sizes.max() > 1:
        grids = grids[(dug_further(grids, random) == grids).all(axis=1)]
    if request.needed and request.is_sifted_in_bulk and len(grids):
        grids = grids[_need_technique(grids, request, deadline)]
    if request.band != ANY_RATING and len(grids):
        grids = grids[_may_be_in_band(grids, request.band, deadline)]
    return Shard(_finds(request, grids, deadline), tries)


def _followed(ladder: Ladder, grids: Bytes, deadline: Deadline) -> Log:
    log = follow(ladder, grids, deadline.remaining())
    if (log.cells_left == OUT_OF_TIME).any():
        raise TimedOut
    return log


def _need_technique(grids: Bytes, request: Request, deadline: Deadline) -> Mask:
    ladder = request.needed_ladder
    log = _followed(ladder, grids, deadline)
    is_needed = np.array([technique.name in request.needed for technique in ladder.techniques])
    return np.asarray((log.cells_left == 0) & (log.reduced(np.maximum, is_needed[log.rungs]) > 0))


def _may_be_in_band(grids: Bytes, band: Band, deadline: Deadline) -> Mask:
    """Climb no higher than the band. Chains are slow, so a band among them only asks that the rest is not enough."""
    low, high = band
    ceiling = min(high, CEILINGS[Grade.EXPERT])
    rungs = RATING_LADDER.techniques
    allowed = rungs[: max(rung for rung, technique in enumerate(rungs) if technique.rating <= ceiling) + 1]
    log = _followed(Ladder(allowed), grids, deadline)
    return np.where(log.cells_left == 0, log.reduced(np.maximum, log.tenths) / 10 >= low, ceiling < high)


def _finds(request: Request, grids: Bytes, deadline: Deadline) -> list[Generated]:
    givens, answers = (frozen(flat.reshape(-1, 9, 9).astype(np.int64)) for flat in (grids, solved(grids)[1]))
    puzzles = list(map(request.blank.with_givens, givens))
    if not puzzles or (not request.rated and request.band == ANY_RATING):
        return list(map(Generated, puzzles, answers))
    ratings = list(map(in_time, classic_ratings(puzzles, grids, deadline.remaining(), with_depths=False)))
    if any(each.lower_bounds or each.score is None for each in ratings):
        raise TimedOut
    low, high = request.band
    fits = [low <= (each.er or 0) <= high for each in ratings]
    return list(compress(map(Generated, puzzles, answers, ratings), fits))
