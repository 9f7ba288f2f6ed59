"""The editor's calls. Those that only edit are made in this process, so that a test can register a constraint."""

import json
import time
from contextlib import suppress
from itertools import takewhile
from random import Random

import numpy as np
import pytest
from serving import PATIENCE
from support import SUDOKU, SURVO

import gridwright as gw
from gridwright.constraints.bases import OutsideClue
from gridwright.constraints.fields import Choice, Flag, ListOf, Whole
from gridwright.constraints.registry import constraint_types
from gridwright.core.drawing import Label
from gridwright.formats.records import puzzle_from
from gridwright.render.sheet import Sheet
from gridwright.web.call import Call
from gridwright.web.editor import analysis, buttons, edits
from manual.samples import SAMPLES

KINDS = ["sudoku", "survo", "magic", "kakuro", "latin", "calcudoku", "futoshiki", "skyscrapers"]


def puzzle_of(record):
    return puzzle_from(record, None)


def ask(handler, **request):
    answer = handler(Call(json.dumps(request).encode(), {}, None, None))
    return json.loads(
        json.dumps(answer if isinstance(answer, dict) else [line for line in answer if not callable(line)])
    )


class Desk:
    """What the page keeps. A stroke's cells are like `r1c1 r1c2`."""

    def __init__(self, kind="sudoku", rows=9, columns=None, record=None):
        draft = ask(edits.new, kind=kind, rows=rows, columns=columns or rows, record=record)["draft"]
        self.tool, self.view = "numbers", {"draft": draft, "selected": None}
        self.edit()

    draft = property(lambda self: self.view["draft"])
    constraints = property(lambda self: self.draft.get("constraints", []))
    selected = property(lambda self: self.view["selected"] and self.view["selected"]["id"])

    def edit(self, action=None, **edit):
        edit = action and {"action": action, **edit}
        self.view = ask(edits.edit, draft=self.draft, tool=self.tool, selected=self.selected, edit=edit)
        return self

    def take(self, type):
        self.tool, self.view["selected"] = f"type:{type}", None
        return self.edit()

    def drag(self, cells, action="draw", **more):
        places = [list(map(int, cell[1:].split("c"))) for cell in cells.split()]
        return self.edit(action, cells=places, at=[index - 0.5 for index in places[0]], **more)

    def tap(self, *at, action="draw"):
        return self.edit(action, at=at)

    def type(self, key, text, clue=None):
        return self.edit("change", clue=clue or self.selected, key=key, text=text)

    def analysis(self):
        return {key: value for line in ask(analysis.analyse, draft=self.draft) for key, value in line.items()}

    def press(self, name):
        return ask(
            buttons.HANDLERS[name], draft=self.draft, **({"tool": self.tool} if name in ("suggest", "unique") else {})
        )


def as_text(value):
    if not isinstance(value, list):
        return str(value).lower()
    return (", " if value and isinstance(value[0], list) else " ").join(map(as_text, value))


def make(desk, type, values):
    """By nothing but the gesture and the form that the server gives for the tool."""
    tool = next((tool for tool in desk.view["tools"] if tool["name"] == f"type:{type}"), {"gesture": "switch"})
    if tool["gesture"] == "switch":
        desk.edit(
            "add", record=next(each["record"] for each in desk.view["switches"] if each["record"]["type"] == type)
        )
    elif tool["gesture"] in ("edge", "corner", "outside"):
        desk.take(type).tap(*desk.view["spots"][0])
    elif tool["gesture"] == "pieces":
        desk.take(type).drag("r1c1 r2c1").drag("r1c3 r2c3")
    else:
        desk.take(type).drag("r2c1 r1c1 r1c2" if "coefficients" in values else "r2c1 r1c1 r1c2 r2c3")
    for field in desk.view["selected"]["fields"]:
        if field["control"] != "cells" and field["key"] in values:
            desk.type(field["key"], as_text(values[field["key"]]))
    return desk.constraints[-1]


@pytest.mark.parametrize("type", [name for name, kind in constraint_types().items() if "gridwright" in kind.__module__])
def test_every_type_can_be_made_selected_and_deleted(type):
    desk, values = Desk(), SAMPLES.get(type, {})
    record = make(desk, type, values)
    assert desk.view["unfinished"] == []
    (constraint,) = gw.Sudoku("." * 81, constraints=desk.constraints).constraints
    assert constraint.type == type
    assert all(record[key] == value for key, value in values.items() if "r1c1" not in str(value) and key != "cells")
    if (clue := desk.view["selected"])["cells"]:
        desk.take(type).tap(*clue["spot"] or [index - 0.5 for index in clue["cells"][0]], action="pick")
    assert desk.edit("remove", clue=desk.selected).constraints == []


def test_a_new_type_gets_its_tool_and_its_form():
    class Ends(OutsideClue):
        type, noun, sentence = "ends", "pair of ends", "The ends differ by it."
        gap, side, strict, spare = Whole(1), Choice("near", "far"), Flag(False), ListOf(Whole(1), least=0, default=())
        clue = property(lambda self: self.gap)

        def parts(self):
            yield gw.WeightedSum((self.cells[0], self.cells[-1]), (1, -1), self.gap, self.name)

    gw.register_constraint(Ends)
    try:
        desk = Desk(rows=4)
        record = make(desk, "ends", {"gap": 3, "side": "far", "strict": True, "spare": [1, 2]})
        cells = ["r4c1", "r3c1", "r2c1", "r1c1"]
        assert record == {"type": "ends", "cells": cells, "gap": 3, "side": "far", "strict": True, "spare": [1, 2]}
        assert desk.analysis()["candidates"][3][0] == [4]
    finally:
        del constraint_types()["ends"]


def test_strokes_lengthen_shorten_and_cycle():
    desk = Desk().take("thermo").drag("r1c1").drag("r1c2").drag("r1c2 r2c3").drag("r5c5", adds=True)
    assert desk.constraints == [{"type": "thermo", "cells": ["r1c1", "r1c2", "r2c3", "r5c5"]}]
    desk = Desk().take("cage").drag("r1c1 r1c2 r1c1").drag("r1c2 r2c2").drag("r1c1", adds=True).type("sum", "9")
    assert desk.constraints == [{"type": "cage", "cells": ["r1c2", "r2c2"], "sum": 9}]
    desk = Desk().take("arrow").drag("r1c2 r2c2 r3c2").drag("r1c1 r1c2", key="bulb").drag("r1c1 r2c1 r3c1")
    assert [arrow["bulb"] for arrow in desk.constraints] == [["r1c1", "r1c2"]] * 2
    assert Desk().take("odd").drag("r1c1").drag("r1c1").constraints == []
    for type, turns in {"xv": [10, 5], "difference": [1], "greater_than": [["r1c1", "r1c2"], ["r1c2", "r1c1"]]}.items():
        desk = Desk().take(type)
        for expected in turns:
            assert expected in desk.tap(0.5, 1).constraints[0].values()
        assert desk.tap(0.5, 1).constraints == []
    desk = Desk().take("little_killer").tap(-0.3, 6.7).tap(-0.3, 2.3)
    assert [each["cells"] for each in desk.constraints] == [["r1c8", "r2c9"], ["r1c2", "r2c1"]]


def test_a_half_made_draft_is_analysed_as_far_as_it_goes():
    survo = Desk("survo", 2, 3).tap(0.5, 3.5, action="pick").type("sum", "6")
    assert survo.view["unfinished"] == ["4 sums are still blank."]
    assert survo.analysis()["count"] == 36 and survo.analysis()["candidates"][0][0] == [1, 2, 3]
    kakuro = Desk("kakuro", 3)
    assert kakuro.analysis()["count"] == 9 * 8 * (8 + 7 * 7)
    assert Desk("kakuro", 2, 11).view["unfinished"][0] == "The run across from r2c2 has 10 cells, and needs a block."
    jigsaw = Desk(rows=4).drag("r1c2 r1c3", "paint")
    assert jigsaw.view["unfinished"][0] == "The region at r1c1 has 5 cells, but needs 4."
    jigsaw.edit("add", record={"type": "region_sum", "cells": ["r1c1", "r2c2", "r3c3"]})
    assert jigsaw.analysis()["count"] == 288  # the two boxes below, and no rule that needs them all
    jigsaw.drag("r2c3 r2c2", "paint")
    assert jigsaw.view["unfinished"] == [] and jigsaw.draft["regions"][:2] == [[1, 1, 1, 2], [1, 2, 2, 2]]
    cages = Desk("calcudoku", 4).take("arithmetic").drag("r1c1 r1c2")
    assert cages.view["unfinished"] == ["The cage at r1c1 needs its value."] and cages.analysis()["count"] == 576
    with pytest.raises(gw.InvalidInput, match="not finished: the cage at r1c1 needs its value"):
        cages.press("grade")


def test_a_mark_lifts_a_ban_for_as_long_as_it_is_there():
    def count(*constraints):
        return gw.Latin(size=7, constraints=constraints).count()

    desk, dot = Desk("latin", 7), {"type": "difference", "cells": ["r1c1", "r1c2"]}
    bans = [each["record"] for each in desk.view["switches"] if each["record"]["type"] == "negative"]
    assert [ban["value"] for ban in bans] == [1, 2, 10, 5]
    desk.edit("add", record=bans[0]).take("difference").tap(0.5, 1)
    assert desk.analysis()["count"] == count(bans[0] | {"except": [dot["cells"]]}, dot) > 0
    assert desk.tap(0.5, 0.5, action="pick").selected is None
    assert desk.edit("add", record=bans[1]).constraints[2]["except"] == [dot["cells"]]
    assert desk.edit("add", record=bans[3]).constraints[3]["except"] == []
    assert desk.tap(0.5, 1, action="erase").constraints == [bans[0], bans[1], bans[3]]
    unique = Desk("latin", 7).edit("add", record=bans[0]).take("ratio").press("unique")["draft"]
    assert unique["constraints"] == bans[:1] and puzzle_of(unique).count() == 1


def test_outside_clues_keep_clear_of_each_other_and_of_sums():
    desk = Desk(rows=4).take("sandwich").tap(-0.5, 0.5).type("sum", "0").take("x_sum").tap(-0.5, 0.5).type("sum", "3")
    assert [desk.tap(down, 0.5, action="pick").selected for down in (-0.5, -1.5)] == ["constraints.0", "constraints.1"]
    desk = Desk(rows=4).take("little_killer").tap(-0.2, 0.8)
    assert desk.view["selected"]["spot"] == [-0.5, 0.5] and [-0.5, 0.5] not in desk.take("sandwich").view["spots"]
    desk = Desk("survo", 2).take("skyscraper").tap(0.5, 2.5).type("count", "2")
    assert desk.view["selected"]["spot"] == [0.5, 3.5]
    sheet = Sheet(gw.Survo([3, 7], [4, 6], constraints=desk.constraints).rules)
    (clue,) = (shape for shape in sheet.ruling() if isinstance(shape, Label))
    assert clue.at[0] == sheet.point(0.5, 3.5)[0]


def test_a_stroke_that_is_made_again_selects_its_clue():
    desk = Desk(rows=4).take("thermo").drag("r1c1 r1c2").drag("r3c1 r3c2").drag("r1c1 r1c2")
    assert (len(desk.constraints), desk.selected) == (2, "constraints.0")


def test_what_a_drawing_lacks_is_said_plainly():
    desk = Desk("kakuro", 3).take("thermo").drag("r2c2").take("cage").drag("r3c2 r3c3").drag("r3c3", "paint")
    assert desk.view["unfinished"][1:] == [
        "The thermometer at r2c2 needs more cells.",
        "The cage at r3c2 lies on a block, r3c3.",
    ]
    assert Desk().take("clone").drag("r1c1 r1c2").view["selected"]["text"] == "It needs another part."


def test_a_jigsaw_is_drawn_region_by_region():
    desk = Desk(rows=5)
    for row in range(1, 5):
        desk.drag(" ".join(f"r{row}c{column}" for column in range(1, 6)), "paint")
    assert desk.draft["regions"] == [[label] * 5 for label in range(1, 6)] and desk.view["unfinished"] == []


def test_a_block_splits_runs_and_keeps_other_sums():
    desk = Desk("kakuro", 3, 6).type("sum", "17", "sums.2").drag("r2c4", "paint")
    runs = {" ".join(run["cells"]): run["sum"] for run in desk.draft["runs"]}
    assert runs["r2c2 r3c2"] == 17 and {"r2c2 r2c3", "r2c5 r2c6"} <= runs.keys() and "r2c4 r3c4" not in runs
    assert len(desk.drag("r2c4", "paint").draft["runs"]) == 7


@pytest.mark.parametrize("kind", KINDS)
def test_an_empty_draft_of_every_kind_can_be_made_unique(kind):
    desk = Desk(kind, 4, 3 if kind == "survo" else 4)
    assert 0 < (answer := desk.press("suggest"))["left"] < answer["among"]
    desk = Desk(record=desk.press("unique")["draft"])
    puzzle = puzzle_of(desk.draft)
    known = desk.analysis()
    assert puzzle.kind == kind and puzzle.count() == known["count"] == 1
    assert known["candidates"] == puzzle.true_candidates()


def test_missing_numbers_are_filled_in_from_a_solution():
    desk = (
        Desk("calcudoku", 4).take("arithmetic").drag("r1c1 r1c2 r1c3").type("op", "+").drag("r2c1 r3c1").type("op", "/")
    )
    first, second, *_ = (draft := desk.press("unique")["draft"])["constraints"]
    assert first["op"] == "+" and second["cells"] == ["r2c1", "r3c1"] and puzzle_of(draft).count() == 1
    caged = {cell for cage in draft["constraints"] for cell in cage["cells"]}
    assert all(f"r{row + 1}c{column + 1}" in caged or draft["givens"][row][column] for row, column in np.ndindex(4, 4))


def test_paths_are_suggested_on_a_grid_with_fewer_cells_than_a_usual_one():
    assert puzzle_of(Desk("survo", 2).take("parity_line").press("unique")["draft"]).count() == 1
    assert Desk("survo", 2).take("parity_line").press("suggest")["left"] < 24


def test_a_blank_quadruple_is_filled_in_and_an_unfinished_layout_gets_no_suggestion():
    draft = Desk(rows=4).take("quadruple").tap(1, 1).press("unique")["draft"]
    assert draft["constraints"][0]["values"] == [1, 2, 3, 4]
    with pytest.raises(gw.InvalidInput, match="needs a block"):
        Desk("kakuro", 2, 11).press("suggest")


def test_bare_cages_get_sums_only_if_there_are_several_solutions():
    draft = Desk(rows=4).take("cage").drag("r1c1 r1c2").press("unique")["draft"]
    assert draft["constraints"][0]["sum"] == puzzle_of(draft).solve().solution[0, :2].sum()
    desk = Desk(record=gw.Sudoku(SUDOKU).record()).take("cage").drag("r1c3 r1c4")
    assert desk.press("unique")["draft"] == desk.draft


def test_an_opened_puzzle_keeps_nothing_that_a_change_would_make_wrong():
    known = {"solution": [[1, 2], [3, 4]], "grade": "easy", "score": 1, "candidate_numbers": [2, 3, 4]}
    desk = Desk(record=gw.Survo([3, 7], [4, 6], [[1, 0], [0, 0]]).record() | known)
    assert known.keys().isdisjoint(desk.draft)
    assert desk.edit("give", cells=[[1, 1]], number=2).view["numbers"] == [1, 2, 3, 4]


def test_no_solution_comes_with_just_the_clues_at_fault():
    desk = Desk(rows=4).edit("give", cells=[[1, 1], [1, 4]], number=2)
    assert desk.analysis()["cells"] == [[1, 1], [1, 4]] and "row 1" in desk.analysis()["text"]
    desk = (
        Desk(rows=6).take("thermo").drag("r1c1 r1c2 r1c3 r1c4").drag("r6c1 r6c2").edit("give", cells=[[4, 4]], number=1)
    )
    known = desk.take("cage").drag("r1c5 r1c6").type("sum", "11").take("odd").drag("r1c4").analysis()
    assert known["status"] == "none" and known["cells"] == []
    assert [clue["id"] for clue in known["clues"]] == ["constraints.0", "constraints.2", "constraints.3"]
    survo = Desk("survo", 3).type("sum", "6", "sums.0").type("sum", "24", "sums.3").type("sum", "15", "sums.1")
    assert [clue["name"] for clue in survo.analysis()["clues"]] == ["Row 1", "Column A"]


def test_the_marked_clues_are_those_that_the_reason_names():
    desk = (
        Desk(record=gw.Sudoku(SUDOKU).record()).take("thermo").drag("r1c3 r1c4").edit("give", cells=[[1, 3]], number=9)
    )
    desk.edit("give", cells=[[3, 2]], number=0)
    known = desk.analysis()
    assert "thermometer" in known["text"]
    assert (known["cells"], [clue["id"] for clue in known["clues"]]) == ([[1, 3]], ["constraints.0"])


def test_opening_a_puzzle_loses_nothing():
    labels = {"title": "<b>Killer</b>", "author": "A", "rules_text": "Mine.", "id": "7"}
    marked = gw.Sudoku(candidates=[[[1], [2, 3], [], []], *[[[]] * 4] * 3], diagonals=True)
    killer = gw.Sudoku("." * 16, cages=[{"sum": 3, "cells": [[1, 1], [1, 2]]}], regions=[[row] * 4 for row in range(4)])
    kakuro = gw.Kakuro([2, 2], [{"sum": 3, "cells": [[1, 1], [1, 2]]}, {"sum": 4, "cells": [[1, 2], [2, 2]]}])
    for puzzle in (
        puzzle_of(SURVO),
        kakuro,
        gw.Futoshiki(size=3),
        marked,
        killer,
        gw.Magic(3, numbers=range(2, 13), sum=21),
    ):
        draft = Desk(record=puzzle.record() | labels).draft
        again = puzzle_of(draft)
        assert labels.items() <= draft.items() and (again.givens >= puzzle.givens).all()
        assert again.true_candidates() == puzzle.true_candidates() and again.count() == puzzle.count()
    with pytest.raises(gw.InvalidInput, match="thermos"):
        Desk(record=Desk(rows=4).draft | {"thermos": [["r1c1", "r1c2"]]})


def test_spare_clues_and_the_grade_are_the_library_s():
    puzzle = gw.Sudoku(SUDOKU, constraints=[{"type": "odd", "cells": ["r1c1"]}])
    desk = Desk(record=puzzle.record())
    spare = desk.press("spare")
    assert spare["cells"] == puzzle.spare_clues()["givens"] and spare["clues"][0]["id"] == "constraints.0"
    assert desk.press("grade")["grade"] == puzzle.rate().grade


JUNK = [None, True, -1, 0, 3, 10**30, 1.5, "", "r1c1", "1-9", "x", [], {}, [[]], [1, 2], [[1, 1]], ["r1c1", "r9c9"]]


@pytest.mark.parametrize("kind", KINDS[:5])
def test_random_edits_and_damaged_drafts_are_taken_or_refused(kind):
    random, desk = Random(kind), Desk(kind, 4)
    for _ in range(80):
        cells = [[random.randint(1, 4), random.randint(1, 4)] for _ in range(random.randint(1, 4))]
        keys = [field["key"] for field in (desk.view["selected"] or {"fields": desk.view["settings"]})["fields"]]
        edit = {"cells": cells, "at": [random.uniform(-1, 5) for _ in "yx"], "number": random.randint(0, 4)}
        edit |= {"clue": desk.selected or "grid", "text": random.choice(["", "2", "1 2", "r1c1", "true", "jigsaw"])}
        edit |= {"key": random.choice([None, *keys]), "record": random.choice(desk.view["switches"])["record"]}
        if random.random() < 0.2:
            edit[random.choice(list(edit))] = random.choice(JUNK)
        desk.tool = random.choice([desk.tool, random.choice(desk.view["tools"])["name"]])
        with suppress(gw.InvalidInput):
            desk.edit(random.choice([*edits.ACTIONS, "draw", "draw", "change"]), **edit)
        damaged = json.loads(json.dumps(desk.draft))
        part = random.choice([damaged, *damaged.get("constraints", [])[-1:], *damaged.get("runs", [])[-1:]])
        part[random.choice(list(part))] = random.choice(JUNK)
        with suppress(gw.InvalidInput):
            ask(edits.edit, draft=damaged)
    assert desk.constraints and desk.edit().view["picture"].startswith("<svg")


def test_candidates_grow_and_a_refusal_is_the_last_line(api):
    draft = {"kind": "sudoku", "givens": [[0] * 6] * 6}
    lines = analysis.analyse(Call(json.dumps({"draft": draft}).encode(), {}, None, None))
    sizes = [len(str(line()["candidates"])) for line in takewhile(callable, lines)]
    assert len(sizes) > 1 and sizes == sorted(set(sizes))
    last = api.post("/analyse", json={"draft": {**SURVO, "givens": [[0] * 4] * 4}}).text.splitlines()[-1]
    assert json.loads(last)["verdict"] == "One solution"
    assert "the kind is" in api.post("/analyse", json={"draft": {}}).json()["error"]


def test_leaving_stops_an_analysis_that_would_go_on_and_on(api):
    def comes_to(working):
        return any(api.get("/status").json()["working"] == working or time.sleep(0.1) for _ in range(10 * PATIENCE))

    bans = [{"type": "anti_knight"}, {"type": "anti_king"}, {"type": "negative", "relation": "difference", "value": 1}]
    assert comes_to(0)
    with api.stream(
        "POST", "/analyse", json={"draft": {"kind": "sudoku", "givens": [[0] * 25] * 25, "constraints": bans}}
    ):
        assert comes_to(1)
    assert comes_to(0)
