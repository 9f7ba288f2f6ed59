"""The help, and what a command says when it is called wrongly."""

import shlex
import shutil

import pytest
from support import ROOT, SUDOKU, run

from gridwright.cli import gridwright
from gridwright.families.kind import GRADES
from gridwright.logic.rating import Grade

RUN_UNTIL_STOPPED = ("serve",)


@pytest.fixture(autouse=True)
def beside_puzzles(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path, dirs_exist_ok=True)
    shutil.copy(tmp_path / "hard_sudoku.txt", tmp_path / "puzzles.txt")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", gridwright.commands)
def test_the_examples_in_the_help_work(name):
    examples = run(name, "--help").stdout.partition("Examples:\n")[2].splitlines()
    assert examples
    for example in () if name in RUN_UNTIL_STOPPED else examples:
        assert run(*shlex.split(example)[1:]).exit_code == 0, example


def test_no_summary_is_cut_short():
    assert "..." not in run("--help").stdout.partition("Commands:")[2]


def test_the_choices_that_help_lists_without_importing_them():
    assert tuple(Grade) == GRADES


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["solve"], "INPUT is a file"),
        (["rate", "sudoku.txt", "survo.txt"], "cat a.txt b.txt | gridwright rate -"),
        (["solve", "sudoku.txt", "-o", "answer.pdf"], "only print and generate"),
        (["generate", "survo", "-o", "puzzles.xlsx"], "name a .csv"),
        (["print", "sudoku.txt", "-o", "missing/book.pdf"], "there is no folder missing"),
        (["generate", "killer"], "killer is a rule for the kind sudoku"),
        (["solve", "sudoku.txt", "--kind=thermo"], "thermo is a rule for the kind sudoku"),
        (["solve", '{"kind": "sudoku", "diagonals": true}'], 'if it has none, its "size"'),
        (["solve", '{"kind": "sudoku", "size": 99}'], "the size is 99, but must be at most 25"),
        (["print", "sudoku.txt", "-o", "-"], "must end in .pdf, .svg or .png"),
    ],
)
def test_a_wrong_call_gets_advice(arguments, advice):
    result = run(*arguments)
    assert (result.exit_code, advice in result.stderr) == (2, True)


def test_a_dash_is_standard_output():
    assert run("convert", SUDOKU, "--format=line", "-o", "-").stdout == f"{SUDOKU}\n"
