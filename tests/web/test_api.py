"""The JSON API, its limits and its guards, on a real server."""

import asyncio
import itertools
import json
import mimetypes
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from serving import PATIENCE, served
from support import HARD_SUDOKU, ROOT, SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, grid, records, run, run_apart

import gridwright as gw
from gridwright.logic.board import Board
from gridwright.web.app import HANDLERS, MAX_BODY, application
from gridwright.web.books import BOOK_KEYS
from gridwright.web.forms import generate_keys
from gridwright.web.reach import lines_out_of_reach
from gridwright.web.workers import POLL_SECONDS, Job, Workers

ENDLESS = {"kind": "sudoku", "n": 200, "size": 25, "grade": "extreme"}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 5) | st.floats() | st.sampled_from(["", "survo", "\ud800", 10**30]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["kind", "givens"]), inner),
    max_leaves=5,
)
CAGES = [[[row, column], [row, column + 1], [row + 1, column]] for row in (1, 3, 5) for column in (1, 3, 5)]
RECORD_KEYS = ["kind", "givens", "entries", "candidates", "pencil_notes", "row_sums", "id", "grade"]


def test_a_hint_is_that_of_the_command(api):
    (expected,) = records(run("hint", HARD_SUDOKU, "--format", "jsonl").stdout)
    answer = api.post("hint", content=HARD_SUDOKU).json()
    assert answer["step"] == expected["step"]
    assert answer["stages"][-1]["text"] == expected["hint"]


@pytest.mark.parametrize(
    "record",
    [
        SURVO,
        {"givens": HARD_SUDOKU},
        {
            "kind": "sudoku",
            "candidates": [[[n] if n else list(range(1, 10)) for n in row] for row in grid(SUDOKU).tolist()],
        },
    ],
    ids=["survo", "sudoku", "marks alone"],
)
@pytest.mark.parametrize("with_notes", [False, True])
def test_following_every_hint_solves_the_puzzle(api, record, with_notes):
    if with_notes:
        record = record | {"pencil_notes": [[[1]] * len(row) for row in api.post("view", json=record).json()["givens"]]}
    for _ in range(400):
        if not (after := api.post("hint", json=record).json().get("after")):
            break
        record = record | after
    assert api.post("view", json=record).json()["solved"]


def test_an_erased_mark_is_put_back(api):
    marks = [[[] for _ in range(9)] for _ in range(9)]
    marks[0][2] = [1, 2]
    answer = api.post("check", json={"givens": SUDOKU, "candidates": marks}).json()
    assert answer["mistakes"] == [[1, 3, int(SUDOKU_SOLVED[2])]]
    assert answer["after"]["candidates"][0][2] == [1, 2, 4]


def test_a_full_grid_with_wrong_sums_is_not_solved(api):
    view = api.post("view", json=SURVO | {"entries": np.flipud(SURVO_SOLVED).tolist()}).json()
    assert not view["solved"]
    assert view["clashes"][0]["text"] == "Row 1 adds up to 45, not 27."


@pytest.mark.parametrize("seed", range(12))
def test_a_line_is_stuck_just_when_no_filling_completes_it(seed):
    random = np.random.default_rng(seed)
    cages = [{"sum": int(random.integers(8, 16)), "cells": cells} for cells in CAGES]
    entries = random.integers(1, 7, (6, 6)) * (random.random((6, 6)) < 0.3)
    board = Board.start(gw.Sudoku(np.zeros((6, 6), int), cages=cages).rules, entries)

    def can_be_completed(line):
        fillings = itertools.product(*map(board.candidates, board.blanks(line)))
        return any(sum(each) == board.need(line) and len(set(each)) == len(each) for each in fillings)

    open_lines = list(filter(board.blanks, board.rules.lines))
    assert lines_out_of_reach(board) == [line for line in open_lines if not can_be_completed(line)]


def test_every_frame_of_every_method_is_drawn(api):
    for record in (SURVO, {"kind": "magic", "givens": [[2, 0, 0], [0, 0, 1], [0, 0, 0]]}):
        for method in api.post("view", json=record).json()["methods"]:
            count = api.post("walk", params={"method": method}, json=record).json()["frames"]
            for frame in [*range(1, min(count, 60)), count]:
                answer = api.post("walk", params={"method": method, "frame": frame}, json=record).json()
                assert answer["text"] and answer["picture"].startswith("<svg")


def test_a_generated_puzzle_comes_without_its_answer(api):
    (puzzle,) = api.post("generate", json={"grade": "hard", "seed": 1}).json()["puzzles"]
    (expected,) = records(run("generate", "sudoku", "--grade", "hard", "--seed", 1, "--format", "jsonl").stdout)
    assert puzzle["record"] == {key: expected[key] for key in ("kind", "grade", "givens")}


@pytest.mark.parametrize("text", [SUDOKU[:-1], '{"kind": "kakuro"}', '{"givens": [[1, 2], [3', json.dumps(SURVO)[:-1]])
@pytest.mark.parametrize("name", ["read", "hint"])
def test_bad_input_gets_the_message_of_the_command(api, name, text):
    reply = api.post(name, content=text)
    assert reply.status_code == 400
    assert f"gridwright: {reply.json()['error']}\n" == run("hint", "-", stdin=text).stderr


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("book", {"font": "font.ttf"}, 400, "a key of the request is 'font'"),
        ("book", {"generate": {"threads": 99}}, 400, "a key of generate is 'threads'"),
        ("book", {"puzzles": [{"givens": "55" + SUDOKU[2:]}]}, 422, "there is no solution"),
        ("generate", {"n": 201}, 400, "at most 200"),
        ("generate", {"kind": "magic", "size": 6, "type": "pandiagonal"}, 422, "pandiagonal"),
        ("walk?frame=0", SURVO, 400, "at least 1"),
        ("walk?method=backtrack", SURVO, 400, "steps or matrix"),
        ("series?line=x", SURVO, 400, "not a whole number"),
        ("series", {"kind": "magic", "order": 20}, 413, "too many series"),
        ("nothing", {}, 404, "Not Found"),
    ],
)
def test_refusals(api, path, body, status, message):
    reply = api.post(path, json=body)
    assert (reply.status_code, message in reply.json()["error"]) == (status, True)


def test_no_value_brings_a_server_error(api):
    @settings(max_examples=300)
    @given(st.sampled_from(list(HANDLERS)), st.data())
    def send(name, data):
        starts = dict.fromkeys(("generate", "grades"), ({"size": 4}, generate_keys()))
        starts |= dict.fromkeys(("book", "booklet"), ({"puzzles": [SURVO]}, BOOK_KEYS))
        body, keys = starts.get(name, (SURVO, RECORD_KEYS))
        body = body | {data.draw(st.sampled_from(keys)): data.draw(JSON)}
        assert api.post(name, content=json.dumps(body)).status_code < 500

    send()


def test_a_request_may_not_be_huge(api):
    assert api.post("read", content=b" " * (MAX_BODY + 1)).status_code == 413


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "puzzles.example"},
        {"host": "localhost.puzzles.example"},
        {"origin": "http://puzzles.example"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": "null"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(api, address, headers):
    assert api.post("view", json=SURVO, headers=headers).status_code == 403
    assert api.get(address, headers=headers).status_code == 403


def wait_until_working(api, count):
    end = time.monotonic() + PATIENCE
    while api.get("status").json()["working"] != count:
        assert time.monotonic() < end
        time.sleep(0.02)


def test_a_slow_request_blocks_no_other_and_stops_when_its_time_is_up():
    with (
        served("--timeout", 3) as address,
        httpx.Client(base_url=f"{address}api", timeout=PATIENCE, trust_env=False) as api,
        ThreadPoolExecutor(1) as thread,
    ):
        slow = thread.submit(api.post, "generate", json=ENDLESS)
        wait_until_working(api, 1)
        assert api.post("view", json=SURVO).status_code == 200
        assert not slow.done()
        assert slow.result().status_code == 422
        assert "more than the 3 s allowed" in slow.result().json()["error"]
        wait_until_working(api, 0)


def test_a_booklet_has_the_time_for_each_puzzle_and_keeps_what_was_made(api):
    job = Job("")

    def work():
        job.report(0, 1)
        time.sleep(3 * POLL_SECONDS)
        return "finished"

    running = Workers(POLL_SECONDS).run(work, job, lambda: asyncio.sleep(0, False))
    with ThreadPoolExecutor(1) as thread:  # a browser's tests leave their own loop running on this one
        assert thread.submit(asyncio.run, running).result() == "finished"
    answer = api.post("booklet", json={"generate": {"kind": "survo", "size": "2x2", "open": True, "n": 9}}).json()
    assert answer["printed"] == 1 and answer["left_out"][0].startswith("found 1 of 9")


def test_files_keep_their_types_whatever_the_system_says():
    for suffix in (".css", ".js", ".svg"):
        mimetypes.add_type("text/plain", suffix)  # as the Windows registry may
    application(None)
    types = [mimetypes.guess_type(name)[0] for name in ("theme.css", "main.js", "icon.svg")]
    assert types == ["text/css", "text/javascript", "image/svg+xml"]


def test_work_stops_when_its_client_leaves(api):
    with pytest.raises(httpx.ReadTimeout):
        api.post("generate", json=ENDLESS, timeout=1)
    wait_until_working(api, 0)


def test_a_busy_port_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        outcome = run_apart("serve", "--port", port)
    assert outcome.returncode == 2
    assert outcome.stderr.startswith(f"gridwright: port {port} is already in use; choose another with --port")


def test_every_static_file_is_served_and_every_call_is_documented(api, address):
    static = ROOT / "src/gridwright/web/static"
    for file in static.rglob("*.*"):
        assert api.get(address + file.relative_to(static).as_posix()).content == file.read_bytes()
    manual = (ROOT / "docs/web-api.md").read_text(encoding="utf-8")
    assert [name for name in (*HANDLERS, "kinds", "status") if f"/api/{name}`" not in manual] == []
