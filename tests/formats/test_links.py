"""Links and strings of other programs: read as the setter's puzzle or refused, and written so that they read back."""

import json
import random
import re
import tracemalloc
from urllib.parse import unquote

import lzstring
import numpy as np
import pytest
from support import SUDOKU, SUDOKU_SOLVED, grid, records, run

import gridwright as gw

SOLVED = "1234341221434321"
WHISPER = {"wayPoints": [[0.5, 0.5], [0.5, 1.5]], "color": "#67f067ff", "thickness": 10}
THERMO = {
    "lines": [{"wayPoints": [[0.5, 0.5], [0.5, 3.5]], "color": "#CFCFCF", "thickness": 21}],
    "underlays": [{"center": [0.5, 0.5], "width": 0.85, "height": 0.85, "rounded": True, "backgroundColor": "#CFCFCF"}],
}


def link(value, address="https://sudokupad.app/scl"):
    return address + lzstring.compress_to_base64(value if isinstance(value, str) else json.dumps(value))


def opened(address):
    return json.loads(lzstring.decompress_from_base64(unquote(address[address.index("N4") :])))


def pad(givens, rules, solution=SOLVED, **drawing):
    cells = [[{"value": int(each)} if each != "." else {} for each in row] for row in re.findall("....", givens)]
    regions = [[[r + top, c + left] for r in (0, 1) for c in (0, 1)] for top in (0, 2) for left in (0, 2)]
    metadata = {"title": "Small", "author": "Aino", "rules": rules, "solution": solution}
    return link({"cells": cells, "regions": regions, "metadata": metadata, **drawing})


def fpuzzles(**keys):
    return link({"size": 4, "grid": [[{}] * 4] * 4, **keys}, "https://f-puzzles.com/?load=")


def one(text, **options):
    (puzzle,) = gw.parse(text, **options)
    return puzzle


def flat(rows):
    return "".join(map(str, np.ravel(rows)))


def test_a_drawing_is_read_with_its_words():
    puzzle = one(pad("....3..2.1..4.2.", "Digits increase along a thermometer 🌡", **THERMO))
    assert puzzle.settings() == {"constraints": [{"type": "thermo", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]}]}
    assert [puzzle.extra[key][-4:] for key in ("title", "author", "rules_text")] == ["mall", "Aino", "er 🌡"]


def test_zipped_text():
    cells = "[[{v:1},,,{v:4}],[,{v:4},{v:1},],[{v:2},,,{v:3}],[,{v:3},{v:2},]]"
    regions = (
        "[[[0,0],[0,1],[1,0],[1,1]],[[0,2],[0,3],[1,2],[1,3]],[[2,0],[2,1],[3,0],[3,1]],[[2,2],[2,3],[3,2],[3,3]]]"
    )
    cages = "[{v:'title: It\\'s \"t:f\"'},{v:'3',ce:[[0,0],[0,1]]}]"
    puzzle = one(link(f"{{id:'x',ce:{cells},re:{regions},ca:{cages}}}"))
    assert (puzzle.extra["title"], flat(puzzle.solve().solution)) == ('It\'s "t:f"', SOLVED)


@pytest.mark.parametrize(
    ("address", "left_out"),
    [
        (pad("1..4.41.2..3.32.", "Lines are odd in some way.", lines=[WHISPER]), "the green line from r1c1"),
        (pad("1..4.41.2..3.32.", "Green lines are whispers.", lines=[WHISPER]), "the green line from r1c1"),
        (pad("1...............", "A secret."), "what was read has several solutions"),
        (pad("2..4.41.1..3.32.", "Normal sudoku rules apply."), "r1c1 is 1, but 2 is given there"),
        (pad("1..4.41.2..3.32.", "Every given is off by one.", solution=""), "the rule “every given is off by one”"),
        (fpuzzles(prime=[{"cell": "R1C1"}]), "the key 'prime'"),
        (fpuzzles(killercage=[{"cells": ["R1C1"], "value": "<3"}]), "the killercage with the value '<3'"),
        (".Shape~4x4.FullRank~R1~3", "the constraint 'FullRank'"),
    ],
    ids=range(8),
)
def test_what_is_not_understood_is_named(address, left_out):
    with pytest.raises(gw.InvalidInput, match=re.escape(left_out)):
        one(address)
    result = run("convert", address, "--ignore-unread")
    assert left_out in json.loads(result.stdout)["unread"][0] and "may be another puzzle" in result.stderr


@pytest.mark.parametrize("address", ["https://sudokupad.app/abc123xyz", "https://f-puzzles.com/?id=yhbzq5xo"])
def test_a_short_link(address):
    with pytest.raises(gw.InvalidInput, match="copy the long link"):
        one(address)


def test_a_value_that_is_not_given_is_no_clue():
    cells = [[{"value": 1, "given": True}, {"value": 2}, {}, {}], *[[{}] * 4] * 3]
    assert flat(one(fpuzzles(grid=cells)).givens) == "1" + "0" * 15


def test_sudokumaker_numbers_its_edges_corners_and_outside_places():
    constraints = [
        {"type": 0},
        {"type": 1, "regions": [0, 0, 1, 1] * 2 + [2, 2, 3, 3] * 2},
        {"type": 200, "clues": [{"value": 1, "edge": 1}, {"value": 2, "edge": 4}], "negative": []},
        {"type": 303, "clues": [{"corner": 12, "digits": [1, 4]}]},
        {"type": 502, "clues": [{"outerCell": 1, "value": 1}]},
        {"type": 301, "disabled": True, "cages": [{"cells": [0], "value": 4}]},
    ]
    value = {"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": [], "constraints": constraints}}
    puzzle = one("https://sudokumaker.app/?puzzle=" + lzstring.compress_to_encoded_uri_component(json.dumps(value)))
    assert [each["cells"] for each in puzzle.settings()["constraints"]] == [
        ["r1c1", "r1c2"],
        ["r1c1", "r2c1"],
        ["r2c2", "r2c3", "r3c2", "r3c3"],
        ["r1c1", "r2c1", "r3c1", "r4c1"],
    ]
    assert puzzle.check(SOLVED)


@pytest.mark.parametrize(
    "game_id",  # as printed by Simon Tatham's Solo, each with one solution
    [
        "2x3:6a2f5_2a4a3f4a3a1_5f2a5",
        "6jx:c5a4d3b1h4b5d2a4c,ab_a__a_befda___ba__a__a__c_a",
        "2x3k:zj,__aa_____a___a_b___a_aaa_a____a_aaa_a_aa_a,9_5_11a3c11_6_7_6_6f6a7_11a7a7a8_9_7e",
    ],
)
def test_solo(game_id):
    assert one(game_id).solve().status == "unique"


def test_sumocue():
    regions = [row // 3 * 3 + column // 3 for row in range(9) for column in range(9)]
    text = "".join(f"={given.replace('.', '0')}J{region}" for given, region in zip(SUDOKU, regions, strict=True))
    assert flat(one(f"SumoCueV1{text}").solve().solution) == SUDOKU_SOLVED


def test_iss_over_several_lines_and_in_a_batch():
    givens = ".".join(
        ["", *(f"~R{cell // 9 + 1}C{cell % 9 + 1}_{n}" for cell, n in enumerate(SUDOKU) if n in "123456789")]
    )
    with pytest.warns(UserWarning, match="lines 1 to 2 were read as one puzzle"):
        assert len(one(f"{givens}\n  .Cage~8~R1C1~R1C2\n").constraints) == 1
    assert [len(each.constraints) for each in gw.parse(f"{givens}\n{givens}.Cage~8~R1C1~R1C2\n")] == [0, 1]


def test_published_iss_texts(corpus):
    for record in records((corpus / "variants.jsonl").read_text("utf-8")):
        puzzle = one(json.dumps({"text": record["iss"]}), column="text")
        assert puzzle.check(grid(record["expect_solution"])), record["id"]
        if record["iss_ms"] < 0.5:
            assert puzzle.solve().status == "unique", record["id"]


@pytest.mark.parametrize(("name", "least"), [("fpuzzles", 30), ("sudokupad", 45)])
def test_published_links_are_right_or_refused(corpus, name, least):
    """A sample; the benchmarks read them all."""
    right = 0
    for record in records((corpus / f"links/{name}.jsonl").read_text("utf-8"))[1::4]:
        try:
            puzzle = one(record["link"])
        except gw.InvalidInput:
            assert not record.get("typed"), record["id"]
            continue
        expected = grid(record["expect_solution"])
        assert np.array_equal(puzzle.solve().solution, expected), record["id"]
        right += 1
    assert right >= least


@pytest.mark.parametrize("kind", ["sudoku", "survo", "magic", "kakuro", "calcudoku", "futoshiki", "skyscrapers"])
def test_our_sudokupad_links(kind):
    (puzzle,) = gw.generate(kind, seed=1)
    address, solution = gw.to_link(puzzle), puzzle.solve().solution
    value = opened(address)
    assert one(address) == puzzle
    assert value["metadata"]["rules"].startswith(puzzle.instructions)
    assert [0 if each == "?" else int(each, 36) for each in value["metadata"]["solution"]] == solution.ravel().tolist()
    value["cells"][0][0] = {"value": 1, "changed": True}
    with pytest.raises(gw.InvalidInput, match="its drawing has been changed"):
        one(link(value))


def test_published_puzzles_as_fpuzzles_links(corpus):
    written = 0
    for record in records((corpus / "variants.jsonl").read_text("utf-8"))[::3]:
        if record["iss_ms"] > 0.7:
            continue
        puzzle = one(json.dumps(record))
        try:
            again = one(gw.to_link(puzzle, "fpuzzles"))
        except gw.InvalidInput as error:
            assert "f-puzzles cannot hold" in str(error), record["id"]
            continue
        assert again.equivalence_key() == puzzle.equivalence_key(), record["id"]
        written += 1
    assert written > 30


@pytest.mark.parametrize("kinds", [["greater_than"], ["greater_than", "thermo"], ["odd", "odd"]])
@pytest.mark.parametrize("family", [gw.Sudoku, gw.Latin])
def test_fpuzzles_reads_back_what_it_draws_another_way(family, kinds):
    constraints = [
        {"type": kind, "cells": ["r1c1", other]} for kind, other in zip(kinds, ("r1c2", "r3c1"), strict=False)
    ]
    puzzle = family(givens=[[0] * 4] * 4, constraints=constraints)
    assert one(gw.to_link(puzzle, "fpuzzles")).count() == puzzle.count() > 0


@pytest.mark.parametrize(
    "constraint",
    [
        {"type": "whisper", "cells": ["r1c1", "r1c2"], "difference": 2},  # not non-consecutive
        {"type": "clone", "groups": [["r2c2"], ["r1c3"]]},  # not disjoint groups
    ],
)
def test_our_own_sentences_add_no_rule(constraint):
    puzzle = gw.Sudoku("." * 36, constraints=[constraint])
    assert one(gw.to_link(puzzle, "fpuzzles")) == puzzle


def test_fpuzzles_names_what_it_cannot_hold():
    record = {"kind": "sudoku", "givens": "." * 16, "constraints": [{"type": "rellik", "cells": ["r1c1"], "sum": 2}]}
    result = run("convert", json.dumps(record), "--format", "fpuzzles")
    assert result.exit_code == 2 and "cannot hold the rellik cage at r1c1" in result.stderr


def test_a_link_that_unpacks_to_too_much():
    address = link('{"a":"' + "a" * 4_100_000)
    tracemalloc.start()
    with pytest.raises(gw.TooLarge, match="unpacks to more than"):
        one(address)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2_000_000


def mangled(value, chance):
    if chance.random() < 0.03:
        return chance.choice([None, -1, 1e300, "x", [], {}, [[None]], True, float("nan"), 10**30])
    if isinstance(value, dict):
        return {key: mangled(each, chance) for key, each in value.items() if chance.random() > 0.02}
    return [mangled(each, chance) for each in value] if isinstance(value, list) else value


def test_damaged_links_get_a_message():
    chance = random.Random(1)
    typed = fpuzzles(
        arrow=[{"cells": ["R1C3"], "lines": [["R1C3", "R1C2", "R1C1"]]}], sandwichsum=[{"cell": "R1C0", "value": "5"}]
    )
    for address in (pad("....3..2.1..4.2.", "Thermometers.", **THERMO), typed):
        for end in range(40, len(address) - 4, 7):
            with pytest.raises(gw.InvalidInput, match="cut off"):
                one(address[:end])
        for _ in range(150):
            try:
                assert one(link(mangled(opened(address), chance))).givens.ndim == 2
            except gw.InvalidInput as error:
                assert len(str(error)) < 1000


CAGE = {"killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}], "xv": [{"cells": ["R1C2", "R1C3"], "value": "V"}]}
NEARLY_FULL = [[{"value": n, "given": True} if n != "1" else {} for n in row] for row in re.findall("....", SOLVED)]


@pytest.mark.parametrize(
    "rules",
    [
        "Normal sudoku rules do not apply.",
        "Place 1-4 in each row, column and diagonal.",
        "Place the digits 2-5 in each row, column and box.",
        "Each digit in a row is greater than the one in the column to its left.",
    ],
)
def test_words_that_only_look_like_the_usual_rules(rules):
    with pytest.raises(gw.InvalidInput, match="the rule “"):
        one(fpuzzles(grid=NEARLY_FULL, ruleset=rules))


@pytest.mark.parametrize(
    "rules",
    [
        "Cages show the product of their digits.",
        "Digits in a cage sum to twice its clue.",
        "Digits may repeat in a cage.",
        "Cells joined by a V sum to 6.",
        "Cells a king's move apart cannot contain the same digit.",
    ],
)
def test_words_that_contradict_typed_rules(rules):
    assert one(fpuzzles(grid=NEARLY_FULL, ruleset="Cells joined by a V sum to 5.", **CAGE)).check(SOLVED)
    with pytest.raises(gw.InvalidInput, match="the rule “"):
        one(fpuzzles(grid=NEARLY_FULL, ruleset=rules, **CAGE))


def test_plain_words_may_hold_a_further_rule():
    usual = "Place 1 to 4 once each in every row, column and 2x2 box."
    assert one(fpuzzles(ruleset=usual, **CAGE)).solve().status == "multiple"
    with pytest.raises(gw.InvalidInput, match="several solutions"):
        one(fpuzzles(ruleset="Each cage contains an odd digit in its left cell.", **CAGE))


def test_cages_that_multiply():
    cages = [{"cells": [[0, 1], [0, 2]], "value": "6"}]
    (cage,) = one(pad("1..4.41.2..3.32.", "Cages show products.", cages=cages)).settings()["constraints"]
    assert (cage["op"], cage["value"]) == ("*", 6)


@pytest.mark.parametrize("gap", [" # from ", "\t"])
def test_a_short_link_beside_a_grid_only_says_where_it_is_from(gap):
    assert one(f"{SUDOKU}{gap}https://sudokupad.app/abc123xyz") == one(SUDOKU)


def test_a_link_in_angle_brackets():
    assert one(f"<{fpuzzles(**CAGE)}>") == one(fpuzzles(**CAGE))


def test_links_that_stand_for_too_much():
    for address in (
        pad("." * 16, "No. " * 6000),
        pad("." * 16, "", lines=[WHISPER | {"wayPoints": [[0.5, 0.5], [90.5, 90.5]] * 100}]),
        ".Shape~25x25" + ".Windoku" * 300,
    ):
        with pytest.raises(gw.TooLarge, match="limit"):
            one(address)
    with pytest.raises(gw.InvalidInput, match="far from the grid"):
        one(fpuzzles(line=[{"lines": [["R1C1", "R99999999C1"]]}]))


def test_rules_in_a_cage_are_not_hidden_by_empty_metadata():
    with pytest.raises(gw.InvalidInput, match="the rule “every given lies”"):
        one(pad("1..4.41.2..3.32.", "", solution="", cages=[{"value": "rules: Every given lies."}]))


def test_a_grid_that_is_filled_in_is_the_solution():
    cells = [[{"value": n, "given": n != "1"} for n in row] for row in re.findall("....", SOLVED)]
    assert one(fpuzzles(grid=cells, ruleset="Enjoy!")).check(SOLVED)
    with pytest.raises(gw.InvalidInput, match="own solution"):
        one(fpuzzles(grid=cells, ruleset="Enjoy!", odd=[{"cell": "R1C2"}]))
