"""What shows only in a real process: imports, pipes and signals."""

import json
import os
import signal
import subprocess
import sys

import pytest
from support import COMMAND, SUDOKU, SUDOKU_SOLVED, records, run_apart

from benchmarks.cluster import wait_until

# The command on a disk that takes half of the second piece, and then stalls for longer than a pipe may.
SLOW_DISK = """
import io, itertools, pathlib, time
from gridwright.cli import main, output
writes = itertools.count()
class Slow(io.FileIO):
    def write(self, data):
        if next(writes) != 1:
            return super().write(data)
        half = super().write(data[: len(data) // 2])
        pathlib.Path("stalled").touch()
        time.sleep(0.5)
        return half
output.LAST_WRITE_SECONDS = 0.01
output.Output._open = lambda self: Slow("out.jsonl", "wb")
main()
"""

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and pipes")


def start(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([*COMMAND, *map(str, arguments)], text=True, **pipes, **options)


def heed_signals():
    """A shell's background job may ignore them, and so would its children."""
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)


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
    with start("count", f"{SUDOKU}\n{'.' * 81}", "--format=jsonl", "--timeout=120", preexec_fn=heed_signals) as process:
        first = process.stdout.readline()
        process.send_signal(signal.SIGINT)
        rest, errors = process.communicate(timeout=60)
    assert (json.loads(first)["count"], rest, errors, process.returncode) == (1, "", "gridwright: interrupted\n", 130)


def stopped_while_writing(arguments, stop, folder):
    command = [sys.executable, "-c", SLOW_DISK, *arguments, "-o", "out.jsonl"]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL, preexec_fn=heed_signals) as process:
        wait_until((folder / "stalled").exists)
        process.send_signal(stop)
    return process.returncode


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129), ("SIGINT", 130)])
def test_a_signal_leaves_no_half_record_in_a_new_file(name, status, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"kind": "magic", "order": 3}\n' * 50_000)
    assert stopped_while_writing(["convert", "in.jsonl"], signal.Signals[name], tmp_path) == status
    assert 0 < len(records((tmp_path / "out.jsonl").read_text())) < 50_000


@posix_only
def test_a_signal_leaves_no_half_of_a_large_square(tmp_path):
    assert stopped_while_writing(["magic", "3001"], signal.SIGTERM, tmp_path) == 143
    assert not (tmp_path / "out.jsonl").exists()
