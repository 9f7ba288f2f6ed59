"""What shows only in a real process: imports, pipes and Ctrl-C."""

import json
import os
import signal
import subprocess

import pytest
from support import COMMAND, SUDOKU, SUDOKU_SOLVED, run_apart

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes")


def start(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, arguments)], text=True, **pipes, **options)


def heed_ctrl_c():
    """A shell's background job ignores it, and so would its children."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("arguments", [["--help"], ["solve", "--help"], ["solve", SUDOKU[1:]], ["convert", SUDOKU]])
def test_numba_is_not_imported_without_need(arguments):
    imports = run_apart(*arguments, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in imports
    assert "numba" not in imports


@pytest.mark.parametrize("threads", [1, 2])
def test_each_line_of_a_pipe_is_answered_before_the_next_arrives(threads):
    with start("solve", "-", "--format=line", "--threads", threads) as process:
        for _ in range(2):
            print(SUDOKU, file=process.stdin, flush=True)
            assert process.stdout.readline() == f"{SUDOKU_SOLVED}\tunique\n"
    assert process.returncode == 0


@posix_only
def test_ctrl_c_leaves_whole_results():
    with start("count", f"{SUDOKU}\n{'.' * 81}", "--format=jsonl", "--timeout=120", preexec_fn=heed_ctrl_c) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        rest, errors = process.communicate(timeout=60)
    assert (json.loads(first)["count"], rest, errors, process.returncode) == (1, "", "gridwright: interrupted\n", 130)
