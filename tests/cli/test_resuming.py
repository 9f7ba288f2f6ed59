"""`rate` and `generate`, stopped and carried on. The bytes to match are those of a run that was left alone."""

import gzip
import os
import random
import signal
import subprocess
import tempfile
from contextlib import suppress
from itertools import islice
from pathlib import Path

import pytest
from support import COMMAND, HARDEST_SUDOKU, SUDOKU, mixed_puzzles, records, run

import gridwright as gw
from benchmarks.cluster import wait_until
from gridwright.bulk.shards.portions import Portions
from gridwright.cli.checkpoint import Checkpoint
from gridwright.cli.work import rate

RATE = ["rate", "in.jsonl"]
GENERATE = ["generate", "sudoku", "-n", 40, "--no-rating"]
SEEDED = [*GENERATE, "--seed=1"]
FORMATS = ["text", "line", "jsonl", "csv", "parquet"]
OUT = Path("out")

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and locks")


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def beside_puzzles(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.jsonl").write_text(mixed_puzzles())


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def whole(*command):
    result = run(*command, "-o", "whole")
    written = Path("whole").read_bytes()
    Path("whole").unlink()
    return result.exit_code, written


def killed(*command, after=4):
    """It dies halfway through a line of its checkpoint, and tidies nothing up. Returns whether it came to that."""
    add, added = Checkpoint.add, []

    def dying(checkpoint, entry):
        if len(added) == after:
            checkpoint.append('["Mark",1')
            left.update(files())
            checkpoint.close()
            raise Killed
        added.append(add(checkpoint, entry))

    with pytest.MonkeyPatch.context() as patch, suppress(Killed):
        patch.setattr(Checkpoint, "add", dying)
        left = {}
        run(*command, "-o", OUT)
    for name, data in left.items():
        Path(name).write_bytes(data)
    return bool(left)


def require_the_same_after_kills(*command, after=3):
    expected, before = whole(*command), set(files())
    assert killed(*command, after=after)
    kills = 1
    while killed(*command, "--resume", "--threads", kills % 3 + 1, after=after * kills):
        kills += 1
        assert kills < 50
    assert (run(*command, "-o", OUT, "--resume").exit_code, OUT.read_bytes()) == expected
    assert set(files()) == {*before, "out"}


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("command", [RATE, SEEDED], ids=["rate", "generate"])
@pytest.mark.parametrize("old", [b"", b"an older file"])
def test_kills_change_no_byte(command, format_name, old):
    OUT.write_bytes(old)
    require_the_same_after_kills(*command, "--format", format_name)


@pytest.mark.parametrize(
    "request_",
    [
        "sudoku -n 40 --size 4 --minimal --no-rating",  # there are only 36
        "sudoku -n 9 --steps --grade easy --format text",
        "sudoku -n 6 --size 4 --killer --format csv",
        "survo -n 40 --size 3x3 --open --no-rating",  # there are only 38
        "magic -n 12 --no-rating",
        "kakuro -n 6 --size 4 --no-rating",
        "futoshiki -n 6 --size 4 --no-rating",
    ],
)
def test_every_family_carries_on_without_repeats(request_):
    run("generate", *request_.split(), "-n1", "--seed=1", "--format=jsonl", "-o", "used")
    tries = ["--tries=300"] * ("minimal" in request_)
    require_the_same_after_kills("generate", *request_.split(), *tries, "--seed=1", "--exclude=used", after=3)


@pytest.mark.parametrize("flag", [["--resume"], []])
def test_finished_work_is_not_done_again(monkeypatch, flag):
    monkeypatch.setattr("gridwright.bulk.shards.portions.PORTION_SECONDS", 1e6)  # so that they grow on any machine
    killed(*RATE, "--format=line", "--threads=1", after=4)
    rated, rate_each = [], rate.rate_each
    monkeypatch.setattr(rate, "rate_each", lambda puzzles, *more: rated.extend(puzzles) or rate_each(puzzles, *more))
    assert "carrying on after 3 puzzles" in run(*RATE, "--format=line", "-o", OUT, *flag).stderr
    assert len(rated) == 12
    again = run(*RATE, "--format=line", "-o", OUT, "--resume")
    assert (again.exit_code, again.stderr, len(rated)) == (2, "gridwright: out is finished already\n", 12)


def test_either_file_may_end_anywhere():
    """As after a kill in the middle of a write, or a power cut."""
    command, chance = [*SEEDED, "--format=csv"], random.Random(1)
    expected = whole(*command)
    killed(*command)
    left = files()
    for _ in range(30):
        for name, data in left.items():
            Path(name).write_bytes(data)
        least = left["out.resume"].index(b'["Mark"')
        os.truncate("out.resume", chance.randint(least, len(left["out.resume"])))
        os.truncate(OUT, chance.randint(0, len(left["out"])))
        assert (run(*command, "-o", OUT, "--resume").exit_code, OUT.read_bytes()) == expected


def test_a_drawn_seed_is_taken_over():
    killed(*GENERATE)
    start = OUT.read_bytes()
    seed = run(*GENERATE, "-o", OUT, "--resume").stderr.split()[2]
    assert OUT.read_bytes().startswith(start)
    assert OUT.read_bytes() == whole(*GENERATE, "--seed", seed)[1]
    assert run(*GENERATE, "-o", OUT, "--resume").exit_code == 0


def change_the_input(_):
    Path("in.jsonl").write_text(mixed_puzzles().replace('"id": 11', '"id": 99'))


@pytest.mark.parametrize("is_finished", [False, True])
@pytest.mark.parametrize(
    ("command", "change", "reason"),
    [
        (RATE, change_the_input, "another input"),
        (RATE, lambda _: ["--depth"], "another --depth"),
        (RATE, lambda _: ["--format=csv"], "another --format"),
        (RATE, lambda patch: patch.setattr(gw, "__version__", "9"), "another version of Gridwright"),
        (SEEDED, lambda _: ["--seed=2", "-n9"], "another -n and --seed"),
        (SEEDED, lambda _: ["--exclude", SUDOKU], "another --exclude"),
        (SEEDED, lambda _: OUT.write_text("mine") and None, "left untouched"),
        (SEEDED, lambda _: OUT.write_text(OUT.read_text().replace("Puzzle 5", "Puzzle 0")) and None, "left untouched"),
        ([*SEEDED, "--format=parquet"], lambda _: OUT.write_text("mine") and None, "left untouched"),
    ],
)
def test_another_job_or_file_is_refused_and_nothing_is_lost(monkeypatch, command, change, reason, is_finished):
    killed(*command, after=1000 if is_finished else 4)
    more = change(monkeypatch) or []
    before = files()
    result = run(*command, *more, "-o", OUT, "--resume")
    assert (result.exit_code, reason in result.stderr, files()) == (2, True, before)


def test_without_the_flag_another_job_starts_afresh():
    killed(*SEEDED, "--format=parquet")
    assert "starts afresh" in run(*SEEDED, "-n2", "-o", OUT).stderr
    assert (len(list(gw.read(OUT))), set(files())) == (2, {"in.jsonl", "out"})


def test_a_file_with_the_name_of_the_checkpoint_is_left_alone():
    Path("out.resume").write_text("my résumé", "utf-8")
    assert "not a checkpoint" in run(*SEEDED, "-o", OUT, "--resume").stderr
    assert (run(*SEEDED, "-o", OUT).exit_code, Path("out.resume").read_text("utf-8")) == (0, "my résumé")


@pytest.mark.parametrize(
    ("command", "reason"),
    [(RATE, "name one with -o"), (["rate", "-", "-o", OUT], "a pipe"), ([*SEEDED, "-o", "a.pdf"], "a book cannot")],
)
def test_what_cannot_be_resumed_says_so(command, reason):
    result = run(*command, "--resume", stdin=SUDOKU)
    assert (result.exit_code, reason in result.stderr, list(files())) == (2, True, ["in.jsonl"])


def test_a_draft_that_is_read_is_not_cleared_away():
    Path("out.resume.partial").write_text(SUDOKU)
    assert "is the input too" in run(*SEEDED, "--exclude=out.resume.partial", "-o", OUT).stderr


@pytest.mark.parametrize("source", ["in.jsonl", "-"])
def test_a_table_that_cannot_be_written_leaves_its_rows_and_no_half(monkeypatch, source):
    def disk_full(rows, table):
        table.write(b"PAR1")
        raise OSError("No space")

    monkeypatch.setattr("gridwright.formats.write.parquet.write_parquet", disk_full)
    result = run("rate", source, "-o", "out.parquet", stdin=mixed_puzzles())
    assert set(files()) - {"in.jsonl", "out.parquet.resume"} == {"out.parquet.resume.rows"}
    assert (result.exit_code, "the results so far are in" in result.stderr) == (2, True)
    assert files()["out.parquet.resume.rows"] == whole(*RATE, "--format=jsonl")[1]


@posix_only
def test_standard_output_may_be_named_and_be_a_file_without_a_name():
    with tempfile.TemporaryFile(dir=".") as file:
        subprocess.run([*COMMAND, "generate", "sudoku", "--no-rating", "-o", "/dev/stdout"], stdout=file, check=True)
        file.seek(0)
        assert (len(list(gw.read(file))), list(files())) == (1, ["in.jsonl"])


def test_a_compressed_name_gets_no_plain_text():
    result = run(*SEEDED, "-o", "out.jsonl.gz")
    assert (result.exit_code, "compressor" in result.stderr, list(files())) == (2, True, ["in.jsonl"])


def test_portions_follow_the_pace():
    portions = Portions(largest=4)
    sizes = map(len, portions.of(range(100)))
    assert list(islice(sizes, 3)) == [1, 1, 1]
    portions.measured(3, seconds=0)
    assert list(islice(sizes, 4)) == [2, 3, 4, 4]
    portions.measured(4, seconds=60)
    assert next(sizes) == 1


def test_all_before_a_damaged_end_is_rated():
    data = gzip.compress("".join(f"{SUDOKU} {'-' * 5000}\n" for _ in range(150)).encode())[:-20]
    rated, counted = (run(name, "-", "--format=line", stdin=data) for name in ("rate", "count"))
    assert (rated.exit_code, rated.stdout.count("\n")) == (2, counted.stdout.count("\n"))
    assert rated.stdout


def test_a_rating_that_depends_on_the_clock_is_reported():
    assert "the timeout cut short 1 rating" in run("rate", HARDEST_SUDOKU, "--timeout=0.01").stderr


@pytest.mark.parametrize("format_name", ["jsonl", "parquet"])
def test_a_search_that_ran_out_of_time_can_be_given_more(monkeypatch, format_name):
    def late_at_2(generation, index):
        if index == 2:
            raise gw.TimedOut
        return shard(generation, index)

    command, shard = [*SEEDED, "--format", format_name], gw.Generation._shard
    with monkeypatch.context() as patch:
        patch.setattr(gw.Generation, "_shard", late_at_2)
        assert "--resume and a longer --timeout" in run(*command, "-o", OUT).stderr
    assert 0 < len(list(gw.read(OUT))) < 40
    assert (run(*command, "-o", OUT, "--resume", "--timeout=0").exit_code, OUT.read_bytes()) == whole(*command)


@posix_only
def test_real_signals_and_two_runs_at_once():
    def start(*more):
        heed = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
        return subprocess.Popen([*COMMAND, *command, "-o", OUT, *more], stderr=subprocess.PIPE, text=True, **heed)

    def stopped(process, sent):
        size = OUT.stat().st_size if OUT.exists() else 0
        wait_until(lambda: OUT.exists() and OUT.stat().st_size > size)
        process.send_signal(sent)

    command = ["generate", "sudoku", "-n9000", "--no-rating", "--seed=1", "--format=jsonl"]
    with start() as first:
        stopped(first, signal.SIGINT)
        assert first.stderr.read().endswith("to carry on, run the same command with --resume\n")
    with start("--resume") as second:
        stopped(second, signal.SIGSTOP)
        with start("--resume") as third:
            notice = third.stderr.readline()
            second.kill()
    assert (notice, third.returncode) == ("gridwright: another run is writing out; waiting for it\n", 0)
    assert (0, OUT.read_bytes()) == whole(*command)
    assert (len(records(OUT.read_text())), set(files())) == (9000, {"in.jsonl", "out"})
