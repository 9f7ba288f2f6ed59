from collections.abc import Iterator, Mapping
from functools import partial

from benchmarks import table
from benchmarks.batches import Batch
from benchmarks.settings import Settings
from benchmarks.timing import Trial, race

TARGETS = {"easy36": 2.5, "minimal": 3, "17_givens": 3, "top1465": 3, "hardest_1905": 2, "hardest_1106": 2, "serg": 2}
OURS = ""  # a name that no peer can have


def run(settings: Settings) -> Iterator[table.Row]:
    """solve_many on 9x9 Sudoku, against the fastest native solver on each set"""
    return rows(settings, TARGETS)


def rows(settings: Settings, targets: Mapping[str, float]) -> Iterator[table.Row]:
    sets = settings.inputs.sudoku_sets(settings.rng())
    for name, originals in sets.items():
        batch = Batch.shuffled(name, originals, settings.rng())
        trials: dict[str, Trial] = {peer.name: partial(peer.solve, batch) for peer in settings.native_solvers}
        times = race({OURS: batch.solve, **trials}, settings.runs)
        ours = times.pop(OURS)
        work, target = f"Sudoku, {name}", targets.get(name)
        if times:
            fastest = min(times, key=times.__getitem__)
            peer = f"{fastest} {table.rate(times[fastest])}"
            yield table.faster_than(work, table.rate(ours), peer, times[fastest] / ours, target)
        else:
            yield table.without_peer(work, table.rate(ours), "--peer", target)
    if not settings.inputs.files:
        yield table.skipped("Sudoku, 17 givens and the hard sets", "the corpus")
