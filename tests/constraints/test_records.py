"""What a setter meets: messages, faults, reasons, names, drawings, and which puzzles count as the same."""

import random
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_rules import BUILT_IN_TYPES, obeys, random_record
from support import SUDOKU_SOLVED, grid

import gridwright as gw
from gridwright.core.drawing import Label
from gridwright.render.fonts import Fonts
from gridwright.render.pdf import pdf
from gridwright.render.print_pictures import print_picture
from manual.pictures import gallery
from manual.samples import SAMPLES, sample

every_type = pytest.mark.parametrize("kind", BUILT_IN_TYPES)
ROW = [f"r1c{column}" for column in range(1, 10)]


def sudoku(*constraints, size=9, **keys):
    return gw.Sudoku(np.zeros((size, size), int), constraints=constraints, **keys)


def any_record(rng, kind, size=9):
    return random_record(rng, kind, BUILT_IN_TYPES[kind].fields, (size, size), range(1, size + 1))


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"type": "whisper", "cells": ROW}, "the field 'difference' is missing"),
        ({"type": "ratio", "cells": ROW[:3]}, "the field 'cells' has 3 cells, but needs 2"),
        ({"type": "thermo", "cells": ["r1c1", "r1c1"]}, "the field 'cells' names r1c1 twice in a row"),
        ({"type": "clone", "groups": [ROW, ["r0c1"]]}, "cell 1 of item 2 of the field 'groups' is r0c1, outside"),
        ({"type": "clone", "groups": [ROW[:2], ROW[2:]]}, "the field 'groups' must be equally long"),
        ({"type": "sum", "cells": ROW, "sum": 4, "coefficients": [1]}, "the field 'coefficients' must have one"),
        ({"type": "arithmetic", "cells": ROW, "op": "-", "value": 1}, "the field 'cells' must have two cells"),
        ({"type": "negative", "relation": "sum", "value": 5, "except": [ROW]}, "item 1 of the field 'except' has 9"),
        ({"type": "entropic", "cells": ROW}, "but the puzzle has 10 numbers"),
        ({"type": "region_sum", "cells": ROW}, "it needs a grid with boxes or regions"),
        ({"type": "disjoint_groups"}, "it needs a grid with boxes"),
    ],
)
def test_a_malformed_constraint_is_named_with_its_field(record, message):
    with pytest.raises(gw.InvalidInput, match=rf"^constraint 2 \({record['type']}\): .*{re.escape(message)}"):
        sudoku({"type": "anti_king"}, record, size=10, box=[1, 10])


JUNK = st.recursive(
    st.sampled_from(
        [None, True, 0, 1, 2, -3, 9, 10, 2.5, 10**18, 10**40, "", "*", "r1c1", "r1c2", "r9c9", "r10c1", {}]
    ),
    lambda inner: st.lists(inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=600)
@given(st.sampled_from(sorted(BUILT_IN_TYPES)), st.integers(0, 99), JUNK)
def test_junk_in_a_field_is_refused_or_harmless(kind, seed, junk):
    rng = random.Random(seed)
    record = any_record(rng, kind)
    record[key := rng.choice([*record, "colour"][len(record) > 1 :])] = junk
    try:
        puzzle = sudoku(record)
        puzzle.check(SUDOKU_SOLVED)
    except gw.InvalidInput as error:
        assert str(error).startswith("constraint 1") or "which is the limit" in str(error)
        assert key == "type" or "field" in str(error) or "which is the limit" in str(error)
    else:
        assert gw.Sudoku.from_record(puzzle.record()) == puzzle
        assert puzzle.instructions.endswith(".") and print_picture(puzzle).shapes


@pytest.mark.parametrize(
    ("record", "fault"),
    [
        (
            {"type": "thermo", "cells": ROW[1:]},
            "the thermometer from r1c2 to r1c9 does not allow 9 in r1c7 and 1 in r1c8",
        ),
        (
            {"type": "palindrome", "cells": ROW},
            "the palindrome from r1c1 to r1c9 does not allow 5 in r1c1 and 2 in r1c9",
        ),
        (
            {"type": "arrow", "bulb": ROW[:1], "cells": ROW[1:3]},
            "the arrow from r1c1 to r1c3 does not add up: 3 + 4 = 7 is not 5",
        ),
        (
            {"type": "renban", "cells": ["r1c3", "r2c7", "r1c2"]},
            "3 appears twice in the renban from r1c3 to r1c2: r2c7 and r1c2",
        ),
        (
            {"type": "x_sum", "cells": ROW, "sum": 20},
            "the X-sum 20 from r1c1 to r1c9 is not true of 5, 3, 4, 6, 7, 8, 9, 1, 2",
        ),
        ({"type": "column_index", "cells": ROW[:1]}, "the column index at r1c1 is 5, so r1c5 must be 1, not 7"),
        (
            {"type": "counting_circles", "cells": ROW[:4]},
            "the set of counting circles at r1c1 has 3 in 1 circle, not in 3",
        ),
        (
            {"type": "negative", "relation": "difference", "value": 1},
            "the ban on neighbours that differ by 1 does not allow 5 in r1c1 and 6 in r2c1",
        ),
    ],
)
def test_a_broken_constraint_is_named_once(record, fault):
    assert list(map(str, sudoku(record).check(SUDOKU_SOLVED).faults)) == [fault]


def test_a_repeat_in_a_row_is_not_blamed_on_a_true_skyscraper_clue():
    answer = grid(SUDOKU_SOLVED)
    answer[0, 8] = 9
    faults = sudoku({"type": "skyscraper", "cells": ROW, "count": 5}).check(answer).faults
    assert faults and not any("skyscraper" in fault.text for fault in faults)


@pytest.mark.parametrize(
    "record",
    [
        {"type": "thermo", "cells": [*ROW, "r2c9"]},
        {"type": "thermo", "cells": ["r1c1", "r1c2", "r2c2", "r1c1"]},
        {"type": "renban", "cells": [*ROW, "r2c9"]},
        {"type": "nabner", "cells": ROW[:6]},
        {"type": "whisper", "cells": ROW[:2], "difference": 9},
        {"type": "parity_line", "cells": ["r1c1", "r1c2", "r2c2", "r1c1"]},
        {"type": "sandwich", "cells": ROW, "sum": 1},
        {"type": "skyscraper", "cells": ROW, "count": 10},
        {"type": "quadruple", "cells": ROW[:2], "values": [1, 2, 3]},
        {"type": "arithmetic", "cells": ROW[:3], "op": "*", "value": 11},
        {"type": "arrow", "bulb": ["r2c1"], "cells": [*ROW, "r2c9"]},
        {"type": "candidates", "cells": ROW[:1], "values": [10]},
        {"type": "equality_cage", "cells": ROW[:3]},
    ],
    ids=lambda record: record["type"],
)
def test_a_plain_impossibility_is_the_reason(record):
    puzzle = sudoku(record)
    assert puzzle.constraints[0].name in (puzzle.obstacle() or "")


def test_names():
    dots = [{"type": kind, "cells": ROW[:2]} for kind in ("ratio", "difference")]
    assert sudoku(*dots).name == "Kropki Sudoku"
    assert sudoku({"type": "thermo", "cells": ROW}, {"type": "cage", "cells": ROW}).name == "Killer thermo Sudoku"
    assert sudoku({"type": "negative", "relation": "difference", "value": 1}).name == "Non-consecutive Sudoku"


def test_drawings_differ_in_more_than_colour_and_sentences_differ():
    def in_black(shape):
        return shape._replace(colour="") if isinstance(shape, Label) else shape._replace(stroke=None, fill=None)

    puzzles = [sample({"type": kind, **fields}) for kind, fields in SAMPLES.items() if kind != "ratio"]  # a black dot
    pictures = [repr(list(map(in_black, print_picture(puzzle).shapes))) for puzzle in (sample(), *puzzles)]
    assert len(set(pictures)) == len(pictures)
    assert len({puzzle.instructions for puzzle in puzzles}) == len(puzzles)
    assert not any("cells" in BUILT_IN_TYPES[kind].fields for kind in BUILT_IN_TYPES.keys() - SAMPLES.keys())


def test_a_pdf_has_every_letter():
    fonts, texts = Fonts(), [shape.text for shape in gallery().shapes if isinstance(shape, Label)]
    for text in texts + [sudoku(any_record(random.Random(0), kind)).instructions for kind in BUILT_IN_TYPES]:
        assert fonts.printable(text, "a drawing")
    assert pdf([gallery()], "Constraints", fonts).startswith(b"%PDF")


def test_all_types_at_once_make_one_picture():
    rng = random.Random(0)
    puzzle = sudoku(*(any_record(rng, kind) for kind in BUILT_IN_TYPES for _ in range(2)))
    assert ElementTree.fromstring(puzzle.svg()).tag.endswith("svg")
    assert puzzle.name == "Variant Sudoku"


def moved(value, move):
    """A record with its cells moved."""
    if isinstance(value, dict):
        return {key: moved(item, move) for key, item in value.items()}
    if isinstance(value, list):
        return [moved(item, move) for item in value]
    match = isinstance(value, str) and re.fullmatch(r"r(\d+)c(\d+)", value)
    return "r{}c{}".format(*move(*map(int, match.groups()))) if match else value


def key(*constraints, size=9):
    return sudoku(*constraints, size=size).equivalence_key()


WITH_A_DIRECTION = ("diagonal", "dutch_flatmates", "column_index", "row_index")
REVERSIBLE = ["whisper", "renban", "nabner", "palindrome", "parity_line", "between", "lockout", "zipper", "region_sum"]
REVERSIBLE += [
    "double_arrow",
    "modular",
    "entropic",
    "lunchbox",
    "sandwich",
    "difference",
    "ratio",
    "xv",
    "cage",
    "rellik",
]


@pytest.mark.parametrize("kind", [kind for kind in BUILT_IN_TYPES if kind not in WITH_A_DIRECTION])
def test_turned_and_mirrored_puzzles_are_equivalent(kind):
    rng = random.Random(kind)
    records = [any_record(rng, kind), {"type": "thermo", "cells": ["r1c2", "r2c3", "r2c4"]}]
    for move in (lambda row, column: (column, 10 - row), lambda row, column: (row, 10 - column)):
        assert key(*moved(records, move)[::-1]) == key(*records)
    for _ in range(4 * (kind in REVERSIBLE)):
        record = any_record(rng, kind)
        assert key(record | {"cells": record["cells"][::-1]}, records[1]) == key(record, records[1]), record


def test_puzzles_with_one_key_have_equally_many_solutions():
    rng, grids, counts = random.Random(0), list(gw.Sudoku("." * 16).solutions()), {}
    for kind in [kind for kind in BUILT_IN_TYPES if kind not in ("entropic", "global_entropy", "dutch_flatmates")] * 6:
        record = any_record(rng, kind, 4)
        counts.setdefault(key(record, size=4), []).append(record)
    shared = [same for same in counts.values() if any(record != same[0] for record in same)]
    assert len(shared) > 5
    for same in shared:
        assert len({sum(obeys(each, one, range(1, 5), (2, 2)) for one in grids) for each in same}) == 1, same


def test_a_reversed_thermometer_is_another_puzzle():
    one = {"type": "candidates", "cells": ["r5c5"], "values": [1]}
    anchor = {"type": "cage", "cells": ROW[:1], "sum": 3}
    assert key(one, anchor, {"type": "thermo", "cells": ROW[:3]}) != key(
        one, anchor, {"type": "thermo", "cells": ROW[2::-1]}
    )
