"""Every command that writes, when the writing goes wrong."""

import os
import subprocess
from pathlib import Path

import pytest
from support import COMMAND, SUDOKU, records, run

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's /dev/full and limits")

READERS = [[name, "in.txt"] for name in ("solve", "count", "check", "convert", "hint", "explain", "rate")]
GENERATE = ["generate", "sudoku", "--seed=1", "--no-rating"]
WRITERS = [*READERS, GENERATE, ["magic", "5"], ["census", "survo", "2x3"]]


def each_of(commands):
    return pytest.mark.parametrize("arguments", commands, ids=lambda arguments: arguments[0])


@pytest.fixture(autouse=True)
def beside_a_puzzle(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text(f"{SUDOKU}\n")


def outcome(arguments, stdout=subprocess.DEVNULL, **options):
    process = subprocess.run([*COMMAND, *arguments], stdout=stdout, stderr=subprocess.PIPE, text=True, **options)
    return process.returncode, process.stderr


def with_room(arguments, room):
    """To the command, a limit on the size of files is a disk that fills up."""
    import resource

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}  # Python would keep a module's bytecode cut short
    return outcome(
        arguments, env=environment, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
    )


@each_of([*WRITERS, ["serve", "--port=0"]])
def test_a_closed_pipe_ends_the_run_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        assert outcome(arguments, pipe) == (141, "")


@each_of([*WRITERS, ["serve", "--port=0"], ["--help"]])
def test_a_full_disk_under_standard_output(arguments):
    with Path("/dev/full").open("wb") as full:
        assert outcome(arguments, full) == (2, "gridwright: standard output: no space left on device\n")


@each_of(WRITERS)
def test_a_full_disk_under_a_file(arguments):
    result = run(*arguments, "-o", "/dev/full")
    assert (result.exit_code, result.stderr) == (2, "gridwright: /dev/full: no space left on device\n")


@each_of([["print", "in.txt"], GENERATE])
def test_a_book_that_does_not_fit_leaves_nothing_but_the_old_one(arguments):
    assert run(*arguments, "-o", "old.pdf").exit_code == 0
    book = Path("old.pdf").read_bytes()
    for name in ("old.pdf", "new.pdf"):
        assert with_room([*arguments, "-o", name], 1000) == (2, f"gridwright: {name}: file too large\n")
    assert (sorted(map(str, Path().iterdir())), Path("old.pdf").read_bytes()) == (["in.txt", "old.pdf"], book)


def test_a_picture_that_does_not_fit_is_named():
    assert run("explain", "in.txt").exit_code == 0
    message = "gridwright: steps/puzzle-1-step-001.svg: file too large\n"
    assert with_room(["explain", "in.txt", "--pictures=steps"], 1000) == (2, message)
    assert not list(Path("steps").iterdir())


@pytest.mark.parametrize("room", [10, 300])
def test_a_checkpoint_that_does_not_fit_is_named(room):
    assert run("census", "magic", "5", "--shards=0").exit_code == 0
    assert with_room(["census", "magic", "5", "--checkpoint=done"], room) == (2, "gridwright: done: file too large\n")


def test_one_large_result_that_does_not_fit_is_removed():
    assert with_room(["magic", "99", "-o", "out.jsonl"], 50_000) == (2, "gridwright: out.jsonl: file too large\n")
    assert not Path("out.jsonl").exists()


def test_a_table_that_does_not_fit_is_not_written_and_its_rows_are_kept():
    rows = Path("out.parquet.resume.rows").resolve()
    message = (
        f"gridwright: out.parquet is not written yet; the results so far are in {rows}\n"
        "gridwright: out.parquet: file too large\n"
    )
    assert with_room([*GENERATE, "-n5000", "-o", "out.parquet"], 50_000) == (2, message)
    assert not Path("out.parquet").exists()
    assert 0 < len(records(rows.read_text())) < 5000


def test_a_file_that_fills_the_disk_ends_with_a_whole_result():
    assert with_room([*GENERATE, "-n1000", "-o", "out.jsonl"], 20_000) == (2, "gridwright: out.jsonl: file too large\n")
    assert 0 < len(records(Path("out.jsonl").read_text())) < 1000


@each_of([*READERS, [*GENERATE, "--exclude=in.txt"], ["convert", SUDOKU, "--exclude=in.txt"], ["print", "in.txt"]])
def test_the_input_is_refused_as_the_output(arguments):
    name = "link.pdf" if arguments[0] == "print" else "link.txt"
    Path(name).symlink_to("in.txt")
    result = run(*arguments, "-o", name)
    assert (result.exit_code, f"{name} is the input too" in result.stderr) == (2, True)
    assert Path("in.txt").read_text() == f"{SUDOKU}\n"


@each_of(READERS)
def test_appending_to_the_input_is_refused(arguments):
    with Path("in.txt").open("a") as appended:
        status, message = outcome(arguments, appended, timeout=60)
    assert (status, "standard output is the input too" in message) == (2, True)


@pytest.mark.parametrize(("stream", "status"), [(0, 2), (1, 0), (2, 0)])
def test_a_closed_standard_stream_is_an_empty_one(stream, status):
    found, message = outcome(["convert", "in.txt" if stream else "-"], preexec_fn=lambda: os.close(stream))
    assert (found, "Traceback" in message) == (status, False)


def test_a_file_in_a_read_only_folder_is_written_in_place(monkeypatch):
    def open_only_old_files(path, *arguments, **options):
        if not path.exists():
            raise PermissionError  # which root would never get from the folder itself
        return plain_open(path, *arguments, **options)

    Path("old.txt").write_text("old")
    plain_open = Path.open
    monkeypatch.setattr(Path, "open", open_only_old_files)
    assert run("convert", "in.txt", "--format=line", "-o", "old.txt").exit_code == 0
    assert Path("old.txt").read_text() == f"{SUDOKU}\n"
