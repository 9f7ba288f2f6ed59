"""Which reorderings of its cells, and renamings of the numbers, leave a diagram's rule as it is."""

import functools
from collections.abc import Sequence
from hashlib import blake2b
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gridwright.core.diagrams import REFUSED, Diagram, Layer, reduced

MOST_PAIRS = 2_000_000  # of edges and nodes, in reading a layer backwards; beyond that, direction is taken to matter


class Symmetries(NamedTuple):
    digest: bytes  # shared by just those diagrams that are equal, read forwards or backwards
    runs: list[tuple[int, range]]  # places whose order does not matter, each with its rank; equal ranks can swap
    takes_any_renaming: bool


@functools.lru_cache(maxsize=1024)
def symmetries_of(diagram: Diagram, downwards: bool = False, is_reversible: bool = False) -> Symmetries:
    """`downwards` first renames the numbers, by counting them down from the top."""
    count = diagram.layers[0].shape[1]
    layers = _renamed(diagram.layers, np.arange(count)[:: -1 if downwards else 1])
    forwards, backwards = _digest(layers), _digest(layers if is_reversible else _reversed(layers))
    starts = [0, *(place for place, pair in enumerate(pairwise(layers), 1) if not _can_swap(*pair)), len(layers)]
    if is_reversible:  # the diagram itself may differ backwards, on fillings that another part refuses
        starts = sorted({*starts, *(len(layers) - start for start in starts)})
    runs = [range(start, end) for start, end in pairwise(starts)]
    digest = min(filter(None, (forwards, backwards)))
    ranks = [
        min(rank for rank, reading in ((index, forwards), (len(runs) - 1 - index, backwards)) if reading == digest)
        for index in range(len(runs))
    ]
    rotation, swap = np.roll(np.arange(count), 1), [*reversed(range(count)[:2]), *range(2, count)]  # these make all
    is_free = all(_digest(_renamed(layers, order)) == forwards for order in (rotation, np.array(swap)))
    return Symmetries(digest, list(zip(ranks, runs, strict=True)), is_free)


def _digest(layers: Sequence[Layer]) -> bytes:
    """Empty for no layers."""
    content = repr([layer.shape for layer in layers]).encode() + b"".join(layer.tobytes() for layer in layers)
    return blake2b(content, digest_size=16).digest() if layers else b""


def _renamed(layers: Sequence[Layer], order: np.ndarray) -> tuple[Layer, ...]:
    return reduced([np.ascontiguousarray(layer[:, order]) for layer in layers], [True]).layers


def _can_swap(first: Layer, second: Layer) -> bool:
    """Whether two numbers in a row lead to the same node in either order."""
    after_both = np.vstack([second, np.full(second.shape[1], REFUSED)])[first]
    return bool((after_both == after_both.transpose(0, 2, 1)).all())


def _reversed(layers: Sequence[Layer]) -> tuple[Layer, ...]:
    """The diagram of the same fillings read backwards, or nothing. Each of its nodes is a set of the old ones."""
    sets, backwards = np.ones((1, 1), np.bool_), []
    for layer in reversed(layers):
        if len(sets) * layer.size > MOST_PAIRS:
            return ()
        sources = np.pad(sets, ((0, 0), (0, 1)))[:, layer.T].reshape(-1, len(layer))  # REFUSED finds the padding
        sets, targets = np.unique(sources, axis=0, return_inverse=True)
        backwards.append(targets.reshape(-1, layer.shape[1]).astype(np.int32))
    return reduced(backwards, sets[:, 0].tolist()).layers
