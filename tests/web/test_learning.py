"""Lessons, practice, chains link by link, and a puzzle's rating and crux."""

import json
import re

import pytest
from browsing import PHONE, SUDOKU_RECORD, button, expect_advice
from playwright.sync_api import expect
from support import ROOT

import gridwright as gw
from gridwright.lessons.catalogue import lessons

HARD = next(gw.read(ROOT / "examples/hard_sudoku.txt"))
CELL_NAME = r"r\dc\d|(row|column|box) \d"


def ask(api, name, record=None, **query):
    return api.post(name, params=query, json=record).raise_for_status().json()


@pytest.mark.parametrize("technique", ["X-chain", "death blossom", "dynamic chains plus", "forcing chain"])
def test_each_link_adds_a_line_and_only_the_last_has_the_outcome(api, technique):
    example = ask(api, "example", technique=technique)
    frames = [ask(api, "links", example["record"], frame=frame + 1) for frame in range(example["links"])]
    assert len(frames) == len(re.findall(r"^\(\d+\)", example["text"], re.M)) > 1
    for number, frame in enumerate(frames, 1):
        assert example["text"].startswith(frame["text"])
        assert re.findall(r"^\((\d+)\)", frame["text"][frame["told"] :], re.M) == [str(number)]
        assert bool(re.search("ruled out|placed", frame["legend"])) == (number == len(frames))
    assert frames[-1]["text"] == example["text"]
    assert len({frame["picture"] for frame in frames}) == len(frames)


def test_a_seed_repeats_a_practice_position_and_reading_keeps_its_purpose(api):
    first, again, other = (ask(api, "practice", technique="Siamese fish", seed=seed)["record"] for seed in (1, 1, 2))
    assert first == again != other
    assert ask(api, "hint", ask(api, "read", first)["puzzles"][0]["record"])["step"]["technique"] == "Siamese fish"


@pytest.mark.parametrize("purpose", [1, "X-wing", {"technique": 5, "marks": 0}, {"technique": "fitting", "marks": 0}])
def test_a_key_that_only_looks_like_practice_changes_no_hint(api, purpose):
    assert ask(api, "hint", SUDOKU_RECORD | {"practice": purpose}) == ask(api, "hint", SUDOKU_RECORD)


@pytest.mark.parametrize(
    ("name", "query", "words"),
    [
        ("example", {"technique": "x-wig"}, "the technique"),
        ("practice", {}, "the technique"),
        ("practice", {"technique": "fitting", "puzzle": "chess"}, "the puzzle"),
        ("practice", {"technique": "X-wing", "seed": "-1"}, "the seed"),
        ("links", {}, "no chain"),
    ],
)
def test_bad_requests_are_refused(api, name, query, words):
    reply = api.post(name, params=query, json=SUDOKU_RECORD)
    assert reply.status_code == 400 and words in reply.json()["error"]


def test_the_rating_and_the_crux_name_no_place(api):
    rating, crux, explanation = ask(api, "rating", HARD.record()), ask(api, "crux", HARD.record()), HARD.explain()
    assert (rating["grade"], rating["er"], crux["crux"]["technique"]) == ("hard", 3.8, "swordfish")
    assert crux["crux"]["filled"] == ((explanation.order > 0) & (explanation.order < crux["crux"]["step"])).sum()
    assert not re.search(CELL_NAME, json.dumps([rating, crux]))
    assert ask(api, "crux", {"kind": "sudoku", "givens": "." * 16})["crux"] is None


def test_the_index_lists_every_lesson_and_draws_only_those_in_view(new_page, address):
    page = new_page(f"{address}learn.html")
    cards = page.locator("#chapters li:visible")
    expect(cards).to_have_count(len(lessons()))
    expect(cards.first.locator("svg")).to_be_visible()
    assert cards.last.locator("svg").count() == 0
    for search, names in {"y wing": "XY-wing", "rule of 45": "Innies and outies", "thumb": "Finned swordfish"}.items():
        page.get_by_role("searchbox").fill(search)
        expect(cards.get_by_role("link", name=names, exact=True)).to_be_visible()
    expect(cards).to_have_count(1)
    cards.get_by_role("link").click()
    expect(page.locator("#reasoning")).to_contain_text("fin")
    page.go_back()
    expect(cards.get_by_role("link")).to_be_focused()


def test_a_chain_is_followed_in_its_lesson_and_then_in_practice(new_page, address):
    page = new_page(f"{address}learn.html#nishio")
    button(page, "Link by link").click()
    expect(page.locator("#example-heading")).to_have_text("Nishio: line 1")
    expect(button(page, "Next link")).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#reasoning")).to_contain_text(re.compile(r"\(2\)[^\n]*$"))

    button(page, "Practise").click()
    expect(page.get_by_role("gridcell", selected=True)).to_have_attribute("aria-label", re.compile("empty"))
    button(page, "Clear marks").click()
    button(page, "Restart").click()
    button(page, "Hint").click()
    button(page, "Which technique?").click()
    expect_advice(page, "Technique: Nishio.")
    button(page, "Link by link").click()
    expect_advice(page, "(1) Suppose")
    button(page, "Next link").click()
    expect_advice(page, "Nishio: line 2")
    picture = page.locator("#picture").inner_html()
    button(page, "Another position").click()
    expect(button(page, "Next link")).to_be_hidden()
    assert page.locator("#picture").inner_html() != picture


def test_a_kakuro_is_practised_on_a_phone(new_page, address):
    page = new_page(f"{address}learn.html#fitting", **PHONE)
    page.get_by_label("What to practise in").select_option("Kakuro")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    button(page, "Practise").tap()
    expect(page.locator("#name")).to_have_text("Kakuro")
    button(page, "Print").tap()
    expect(button(page, "Add these as a section of a book")).to_be_in_viewport(ratio=1)
    button(page, "Cancel").tap()
    button(page, "Hint").tap()
    button(page, "Which technique?").tap()
    page.get_by_role("link", name="Lesson: fitting").tap()
    expect(page.locator("#technique")).to_have_text("Fitting")


def test_the_crux_comes_out_by_degrees(play):
    page = play(HARD.record())
    page.get_by_text("Rating and crux").click()
    expect(page.locator("#crux")).to_contain_text("by swordfish")
    expect(page.locator("#figures")).to_contain_text("3.8 ER")
    assert not re.search(CELL_NAME, page.locator("#difficulty").inner_text())
    button(page, "Where is it?").click()
    expect(page.locator("#crux")).to_contain_text(HARD.explain().crux.where)
    page.locator("#reveal-crux").click()
    expect(page.locator("#frame-title")).to_contain_text("swordfish")
