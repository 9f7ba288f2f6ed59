"""Compiling ahead in child processes, with kernels that take no time to compile."""

import json
import os
import pickle
import pkgutil
import re
import signal
import subprocess
import sys
import time

import click
import pytest
from support import COMMAND, HARD_SUDOKU, SUDOKU, SUDOKU_SOLVED, SURVO

import gridwright as gw
from gridwright.kernels import ahead, cache, claims
from gridwright.kernels.children import ALONE
from gridwright.kernels.shared import SharedStruct
from gridwright.logic.compiled import deducer
from gridwright.logic.compiling import ladder_jobs, searches
from gridwright.sudoku.compiling import rating_jobs
from gridwright.sudoku.rating import scoring_ladder

KERNELS = """
import os, time
from pathlib import Path
from numba import int64

def one(_):
    return 1

def two(_):
    return 2

def linger():
    Path("draft").write_text(str(os.getpid()))
    Path("draft").rename("child")
    time.sleep(600)
"""
# It has no `__main__` guard, so a child that imported it would print twice.
SCRIPT = """
import functools, os, pkgutil, sys, time
from gridwright.kernels import ahead, children
from gridwright.kernels.jit import callback
import small

children.available_cores = lambda: 2
jobs = ahead.callbacks(["small:two"], functools.partial(pkgutil.resolve_name, "small:int64"))
ahead.expect(lambda: [*jobs, ahead.named("small:linger")])
first = callback(small.one, small.int64)
while ahead.is_busy() and not os.path.exists("child"):
    time.sleep(0.05)
second = callback(small.two, small.int64)
print(first.ctypes(0), second.ctypes(0), second.cache_hits, flush=True)
sys.stdin.read()
"""


@pytest.fixture
def script(tmp_path):
    (tmp_path / "small.py").write_text(KERNELS)
    (tmp_path / "script.py").write_text(SCRIPT)

    def start(**settings):
        environment = os.environ | {"GRIDWRIGHT_CACHE": "cache", ALONE: ""} | settings
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen([sys.executable, "script.py"], cwd=tmp_path, env=environment, text=True, **pipes)

    return start


def has_ended(process_id):
    state = subprocess.run(["ps", "-o", "stat=", "-p", process_id], capture_output=True, text=True, check=False).stdout
    return state.strip()[:1] in ("", "Z")


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("is_killed", [False, True])
def test_a_child_compiles_ahead_and_ends_with_its_parent(script, tmp_path, is_killed):
    with script() as parent:
        assert parent.stdout.readline() == "1 2 1\n"
        if is_killed:
            parent.send_signal(signal.SIGKILL)
        assert parent.communicate() == ("", "")
    child, end = (tmp_path / "child").read_text(), time.monotonic() + 30 * is_killed
    while not has_ended(child):
        assert time.monotonic() < end
        time.sleep(0.05)


def test_no_child_without_a_cache_to_fill(script, tmp_path):
    assert script(GRIDWRIGHT_CACHE="script.py/cache").communicate() == ("1 2 0\n", "")
    assert not (tmp_path / "child").exists()


def test_a_process_that_waits_does_other_jobs(tmp_path):
    file, done = tmp_path / "kernel.nbc", []
    other = cache.lock(file)

    def same_kernel():
        with claims.claim("kernel", file):
            done.append("twice")

    other.acquire()
    ahead.expect(lambda: [same_kernel, lambda: done.append("another"), other.release, lambda: done.append("too many")])
    with claims.claim("kernel", file):
        assert done == ["another"]


def test_a_suspended_process_is_not_awaited_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(claims, "PATIENCE", 0.05)
    ahead.expect(list)
    with cache.lock(tmp_path / "kernel") as other, claims.claim("kernel", tmp_path / "kernel"):
        assert other.is_locked


def planned(jobs):
    lists = [job.args[0] for job in pickle.loads(pickle.dumps(jobs)) if isinstance(job.args[0], list)]
    return {pkgutil.resolve_name(name) for names in lists for name in names}


@pytest.fixture
def reached(monkeypatch):
    """The functions that deducers ask for."""
    functions, entry_point = set(), SharedStruct.entry_point
    deducer.entry_point.cache_clear()
    monkeypatch.setattr(SharedStruct, "entry_point", lambda own, each: functions.add(each) or entry_point(own, each))
    return functions


KILLER = {
    "kind": "sudoku",
    "givens": "1.3..4....4.4..1",
    "constraints": [{"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3}],
}


@pytest.mark.parametrize("record", [SURVO, KILLER, {"kind": "sudoku", "givens": HARD_SUDOKU}])
def test_a_ladder_names_what_follows_it(record, reached):
    (puzzle,) = gw.parse(json.dumps(record))
    puzzle.explain(), puzzle.hint()
    assert reached and reached <= planned(ladder_jobs(puzzle.ladder(), puzzle.rules))


def test_the_jobs_for_rating_can_be_done():
    jobs = pickle.loads(pickle.dumps(rating_jobs()))
    for job in jobs:
        job()
    assert set(map(pkgutil.resolve_name, searches(scoring_ladder().techniques))) <= planned(jobs)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_shows_what_is_compiled(tmp_path):
    screen, terminal = os.openpty()
    environment = os.environ | {"GRIDWRIGHT_CACHE": str(tmp_path)}
    output = subprocess.check_output([*COMMAND, "solve", SUDOKU, "--format=line"], stderr=terminal, env=environment)
    os.close(terminal)
    with os.fdopen(screen, "rb", buffering=0) as shown:
        *lines, wiped, rest = click.unstyle(shown.read(4096).decode()).split("\r")
    assert output.decode() == f"{SUDOKU_SOLVED}\tunique\n"
    assert any(re.search(r"\d s: compiling \w", line) for line in lines)
    assert (wiped.strip(), rest) == ("", "")
