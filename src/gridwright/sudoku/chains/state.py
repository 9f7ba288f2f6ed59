"""The structs of the search. Each depth of nesting has a state of its own, with a trace for each node."""

from numba import float64, int16, int32, int64, uint16

from gridwright.kernels.jit import Struct, inline
from gridwright.kernels.packed import Packed
from gridwright.kernels.shared import Field, SharedStruct, pointer_to, view_as
from gridwright.kernels.vectors import LANES
from gridwright.logic.compiled.fields import arrays, integers
from gridwright.sudoku.chains import geometry
from gridwright.sudoku.chains.geometry import CHOICES, HOUSES, KINDS, NAMES, SIDE
from gridwright.sudoku.chains.sets import MAX_MEMBERS, SET

NONE = -1
MAX_CANDIDATES = MAX_MEMBERS
MAX_NODES = 2 * MAX_CANDIDATES
MAX_RIVALS = 32
MAX_LINKS = KINDS * MAX_RIVALS
CHOICE_VECTORS = CHOICES // LANES + 1
LISTINGS, RECORDS = 1 << 16, 1 << 18  # that the cache holds

# The parts of the search, which are compiled apart and only when a puzzle needs them.
LOAD, SURVEY, PLAN, TRACE, CHOOSE, SEARCH, FIND_PATTERNS, NEST, LIST_ALTERNATING, LIST_FORCING = range(10)

vectors = view_as(Packed(16, LANES))


# A node is derived by an inference, which it shares with the rivals that it rules out if it is true.
_TRACE_FIELDS = {
    **integers("inference_count", "clash", "clash_inference"),
    "false": Field(SET),
    "nested": Field(SET),  # the candidates that inner steps have ruled out
    "sizes": Field(uint16, (MAX_NODES,)),  # of each node's branch; 0 if the node was not derived
    **arrays(int16, (MAX_CANDIDATES,), "inference_of", "turns"),
    "ancestries": Field(SET, (MAX_CANDIDATES + 2,)),  # of each inference
    "choices": Field(int16, (MAX_CANDIDATES + 2,)),  # that left a true node as its last option
    **arrays(int64, (MAX_CANDIDATES + 2,), "complexities", "signatures"),  # of inner steps
}
TRACE_LAYOUT = SharedStruct("ChainTrace", _TRACE_FIELDS)
TRACE_BYTES = TRACE_LAYOUT.size + -TRACE_LAYOUT.size % 64

_GEOMETRY = {
    **arrays(int16, (NAMES, KINDS), "choice_of_name", "position_of_name"),
    "crossings": Field(int16, geometry.CROSSINGS.shape),
    "crossing_at": Field(int16, (CHOICES, 1 << SIDE)),
    "pairs": Field(int16, geometry.PAIRS.shape),
    "mate_counts": Field(int16, (geometry.X_WING + 1, CHOICES)),
    "mates": Field(int16, (geometry.X_WING + 1, CHOICES, geometry.MAX_MATES, 2)),
}
_POSITION = {
    **integers("count", "open_count", "has_rivals"),
    "full": Field(uint16, (CHOICE_VECTORS * LANES,)),  # each choice's options
    "empty_cells": Field(int16, (HOUSES,)),
    "open": Field(int16, (CHOICES + 1,)),  # the choices that have options
    "options": Field(SET, (CHOICES,)),
    "option_at": Field(int16, (CHOICES, SIDE)),
    "id_of": Field(int16, (NAMES,)),  # candidates are numbered in reading order
    **arrays(int16, (MAX_CANDIDATES,), "name_of", "rival_counts"),
    **arrays(int16, (MAX_CANDIDATES, KINDS), "choices_of", "bits_of"),
    "rivals": Field(int16, (MAX_CANDIDATES, MAX_RIVALS)),
}
_SURVEY = {
    **arrays(SET, (MAX_CANDIDATES,), "holds", "fails"),  # for each candidate, the assumptions under which it does
    "ruled_out": Field(SET, (MAX_CANDIDATES,)),  # by each assumption, at most
    "refuted": Field(SET),
    "denied": Field(SET),  # the candidates that are worth assuming false
    "common": Field(SET, (CHOICES,)),  # what all of a choice's options may rule out
    **integers("split_count", "root_count"),
    "splits": Field(int16, (CHOICES,)),
    "roots": Field(int16, (MAX_NODES,)),  # those to be traced
}
_TRACING = {
    **integers("length", "pattern_count"),
    "left": Field(uint16, (CHOICE_VECTORS * LANES,)),  # the options that the running trace has left
    "queue": Field(int16, (MAX_CANDIDATES + MAX_RIVALS,)),  # its false candidates
    "fresh": Field(int16, (KINDS,)),  # and the true ones that it has yet to follow
    "patterns": Field(int16, (len(geometry.PAIRS),)),
}
_STEPS = {
    **integers("case_count", "step_count", "met_count"),
    "cases": Field(int16, (SIDE,)),
    "met": Field(int64, (SIDE * MAX_CANDIDATES,)),  # the inner steps of the step that is being measured
    # The best step for each conclusion.
    **arrays(int64, (MAX_NODES,), "ranks", "complexities", "signatures"),
    "limits": Field(uint16, (MAX_NODES,)),  # its complexity, if that is small
    "supports": Field(SET, (MAX_NODES,)),  # the choices that it rests on
    **arrays(int64, (MAX_NODES,), "unsorted", "conclusions"),
    "victims": Field(SET, (MAX_NODES,)),
}
_WALKS = {
    **integers("form", "walk", "serial", "best_only", "best_rank"),
    "best_rating": Field(float64),
    **arrays(int16, (MAX_CANDIDATES,), "partner_counts", "link_counts"),
    "paired": Field(SET),  # the candidates that have a partner
    "partners": Field(int32, (MAX_CANDIDATES, KINDS)),
    "links": Field(int32, (MAX_CANDIDATES, MAX_LINKS)),
    "walked": Field(int64, (MAX_CANDIDATES,)),
    **arrays(int32, (MAX_CANDIDATES + 2,), "path_links", "path_before", "path_lengths"),
}
_CACHE = {
    **integers("record_count"),
    **arrays(int64, (LISTINGS,), "listing_keys", "listing_starts", "listing_ends"),
    **arrays(int64, (RECORDS,), "record_complexities", "record_signatures"),
    "record_victims": Field(int16, (RECORDS,)),
    "record_supports": Field(SET, (RECORDS,)),
}
_TASK = {
    **integers("family", "rules", "traces", "inner", "root", "loaded"),
    "parts": Field(int64, (LIST_FORCING + 1,)),
}
STATE_LAYOUT = SharedStruct("ChainState", _TASK | _GEOMETRY | _POSITION | _SURVEY | _TRACING | _STEPS | _WALKS | _CACHE)

state_at, _trace_at = pointer_to(STATE_LAYOUT), pointer_to(TRACE_LAYOUT)


@inline
def trace_of(state: Struct, root: int) -> Struct:
    return _trace_at(state.traces + TRACE_BYTES * root)
