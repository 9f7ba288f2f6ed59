"""Checkpoints: resuming, damage, other jobs' files, and runs that are killed."""

import random
import shutil
import subprocess
import threading
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path
from unittest.mock import Mock

import pytest
from support import COMMAND, ROOT, records, run, shards_in

import gridwright as gw
from benchmarks.cluster import wait_until
from gridwright.bulk.censuses import run as running
from gridwright.bulk.censuses.watcher import Watcher
from gridwright.families.sharding import CensusJob

SHARDS = 12
TOTAL = sum(shard**2 + 10**20 for shard in range(SHARDS))
SEMI_MAGIC = ["census", "magic", "5", "--type=semi-magic", "--format=jsonl"]


@dataclass
class Squares(CensusJob):
    """A job that notes what it is asked."""

    name: str = "squares"
    description: str = "squares"
    shard_count: int = SHARDS
    seconds: float = 0
    fails_after: int = -1
    asked: Counter = field(default_factory=Counter)

    def count(self, shard, deadline):
        if self.asked.total() == self.fails_after:
            raise KeyboardInterrupt
        self.asked[shard] += 1
        return shard**2, 10**20

    members = puzzle = None


class Notes(Watcher):
    def __init__(self):
        self.notices, self.times = [], []

    def notice(self, message):
        self.notices.append(message)

    def progress(self, done, total, seconds_left):
        self.times.append((done, total, seconds_left))


def count(job, path=None, watcher=None):
    return gw.Census(job, path, None, 1, watcher or Notes()).count()


@pytest.fixture
def path(tmp_path):
    """A finished checkpoint."""
    assert count(Squares(), tmp_path / "done") == TOTAL
    return tmp_path / "done"


@pytest.fixture
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDWRIGHT_CACHE", str(tmp_path))
    return tmp_path / "census"


def test_a_checkpoint_cut_short_at_any_byte_gives_the_same_total(path):
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        kept = max(whole[: length + 1].count(b"\n") - 1, 0)
        assert count(job := Squares(), path) == TOTAL
        assert job.asked.total() == SHARDS - kept
        assert path.read_bytes().startswith(whole[:length])
        assert count(again := Squares(), path) == TOTAL
        assert not again.asked


def test_a_damaged_line_is_counted_again_and_never_believed(path):
    whole, chance = path.read_bytes(), random.Random(1)
    for place in range(whole.index(b"\n") + 1, len(whole)):
        other = chance.choice([byte for byte in b"0123456789 :#\x00\xff" if byte != whole[place]])
        path.write_bytes(whole[:place] + bytes([other]) + whole[place + 1 :])
        assert count(job := Squares(), path) == TOTAL
        assert 1 <= job.asked.total() <= 2


def test_repeated_lines_and_windows_line_ends_do_no_harm(path):
    heading, *lines = path.read_text().splitlines()
    path.write_bytes("\r\n".join([heading, *lines, *lines, ""]).encode())
    assert (count(job := Squares(), path), job.asked) == (TOTAL, {})


def test_another_jobs_lines_are_not_believed(path, tmp_path):
    count(Squares(name="other"), tmp_path / "other")
    heading, lines = path.read_text().splitlines()[0], (tmp_path / "other").read_text().splitlines()[1:]
    path.write_text("\n".join([heading, *lines]))
    assert (count(job := Squares(), path), job.asked.total()) == (TOTAL, SHARDS)


@pytest.mark.parametrize(
    ("job", "change", "message"),
    [
        (Squares(name="cubes"), bytes, "another job, 'squares; 12 shards'"),
        (Squares(shard_count=1), bytes, "another job"),
        (Squares(), lambda text: text.replace(b"version 1", b"version 2"), "of version 2"),
        (Squares(), lambda _: b"my only copy", "not a census checkpoint"),
        (Squares(), lambda text: b"\n" + text, "not a census checkpoint"),
        (Squares(), lambda _: bytes(range(11, 256)) * 99, "not a census checkpoint"),
    ],
)
def test_any_other_file_is_refused_untouched(path, job, change, message):
    path.write_bytes(before := change(path.read_bytes()))
    with pytest.raises(gw.InvalidInput, match=message):
        count(job, path)
    assert (path.read_bytes(), job.asked) == (before, {})


def test_two_runs_on_one_file_count_each_shard_once(tmp_path):
    job, totals = Squares(shard_count=3000), []
    runs = [threading.Thread(target=lambda: totals.append(count(job, tmp_path / "done"))) for _ in range(2)]
    for method in (threading.Thread.start, threading.Thread.join):
        list(map(method, runs))
    assert totals == [count(Squares(shard_count=3000))] * 2
    assert sorted(job.asked.elements()) == shards_in(tmp_path / "done") == list(range(3000))


def test_a_long_job_keeps_a_checkpoint_of_its_own_until_it_ends(own_folder):
    with pytest.raises(KeyboardInterrupt):
        count(job := Squares(seconds=100, fails_after=5), watcher=(notes := Notes()))
    (kept,) = own_folder.iterdir()
    assert str(kept) in notes.notices[0]
    assert count(replace(job, seconds=0, fails_after=-1)) == TOTAL
    assert (sorted(job.asked.elements()), kept.exists()) == (list(range(SHARDS)), False)


def test_so_does_one_that_turns_out_to_be_long(own_folder, monkeypatch):
    job, notes = Squares(fails_after=5), Notes()
    monkeypatch.setattr(running, "now", lambda: 10.0 * job.asked.total())
    with pytest.raises(KeyboardInterrupt):
        count(job, watcher=notes)
    assert notes.times == [(done, SHARDS, 10 * (SHARDS - done)) for done in range(1, 6)]
    assert shards_in(*own_folder.iterdir()) == sorted(job.asked)


def test_a_short_job_keeps_none_and_a_long_one_runs_without_room_for_one(own_folder):
    assert (count(Squares()), own_folder.exists()) == (TOTAL, False)
    own_folder.touch()
    assert count(Squares(seconds=100), watcher=(notes := Notes())) == TOTAL
    assert "has no checkpoint" in notes.notices[0]


def test_a_run_outlives_its_own_checkpoint_when_the_disk_fills(own_folder, monkeypatch):
    monkeypatch.setattr(running.Checkpoint, "add", Mock(side_effect=OSError("no space left")))
    assert count(Squares(seconds=1000), watcher=(notes := Notes())) == TOTAL
    assert sum("goes on without it" in notice for notice in notes.notices) == 1


def test_a_checkpoint_that_windows_will_not_delete_does_not_cost_the_count(own_folder, monkeypatch):
    monkeypatch.setattr("pathlib.Path.unlink", Mock(side_effect=PermissionError))
    assert count(Squares(seconds=1000)) == TOTAL


@pytest.mark.parametrize(("job", "total"), [(("magic", 5), 275_305_224), (("survo", "3x4"), 583)])
def test_a_checkpoint_that_the_first_release_wrote_is_resumed(job, total, tmp_path):
    stored = ROOT / "tests/stored" / f"checkpoint-{job[0]}-{job[1]}.txt"
    path = Path(shutil.copy(stored, tmp_path))
    census = gw.census(*job, checkpoint=path)
    lines = stored.read_text().splitlines()[1:]
    assert (census.count(), shards_in(path)) == (total, list(range(census.job.shard_count)))
    assert path.read_bytes().startswith(stored.read_bytes())
    assert list(census.recount(lines[-1].partition(":")[0])) == lines[-1:]


def test_a_job_of_many_years_is_refused_before_it_starts():
    with pytest.raises(gw.TooLarge, match="out of reach: the count would take one core roughly 32 years"):
        count(job := Squares(seconds=10**9))
    assert not job.asked


def test_shards_are_recounted_as_the_checkpoint_has_them(tmp_path):
    run(*SEMI_MAGIC, "--checkpoint", tmp_path / "done")
    lines = {int(line.split(":")[0]): line for line in (tmp_path / "done").read_text().splitlines()[1:]}
    assert run(*SEMI_MAGIC[:-1], "--shards=100-102").stdout.splitlines() == [lines[100], lines[101], lines[102]]
    assert run(*SEMI_MAGIC[:-1], "--shards=0").stdout == lines[0] + "\n"


def test_a_run_that_is_killed_at_random_moments_gives_the_same_total(tmp_path):
    path, chance, shard_count = tmp_path / "done", random.Random(2), gw.census("magic", 5).job.shard_count
    for moment in sorted(chance.sample(range(shard_count // 2), 4)):
        with subprocess.Popen([*COMMAND, *SEMI_MAGIC, "--threads=1", "--checkpoint", path]) as process:
            wait_until(lambda moment=moment: len(shards_in(path)) > moment)
            process.kill()
    assert len(shards_in(path)) < shard_count
    assert records(run(*SEMI_MAGIC, "--checkpoint", path).stdout)[0]["count"] == 579_043_051_200
    assert shards_in(path) == list(range(shard_count))
