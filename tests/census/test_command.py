"""The command's modes and refusals, and the published counts of Survo puzzles."""

import json
import os
import statistics

import pytest
from support import records, run, run_apart

import gridwright as gw
from gridwright.bulk.censuses.counting import Counted
from gridwright.bulk.censuses.estimate import estimate, extrapolated
from gridwright.bulk.censuses.watcher import Watcher

# Mustonen, 2007.
PUBLISHED = {"2x2": 1, "2x3": 18, "2x4": 62, "2x5": 278, "2x6": 1146, "2x7": 5706}
PUBLISHED |= {"3x3": 38, "3x4": 583, "4x3": 583, "3x5": 5337, "4x4": 5327}


def answer(*arguments):
    result = run("census", *arguments, "--format=jsonl")
    assert result.exit_code == 0, result.stderr
    (record,) = records(result.stdout)
    return record


@pytest.mark.parametrize("shape", PUBLISHED)
def test_published_counts_of_survo_puzzles(shape):
    assert answer("survo", shape) == {"count": PUBLISHED[shape]}


@pytest.mark.parametrize("shape", ["3x3", "3x4", "4x3"])
def test_the_list_holds_each_puzzle_once_with_its_one_solution(shape):
    puzzles = list(gw.parse(run("census", "survo", shape, "--list").stdout))
    assert len(puzzles) == len(list(gw.dedupe(puzzles))) == PUBLISHED[shape]
    for puzzle in puzzles:
        result = puzzle.solve()
        assert (result.status, result.solution.tolist()) == ("unique", puzzle.extra["solution"])
        assert "{}x{}".format(*puzzle.givens.shape) == shape


@pytest.mark.parametrize("row_sums", [(10, 26, 42), (34, 15, 29), (20, 20, 38), (5, 30, 43)])
def test_one_vector_of_row_sums_agrees_with_solving_each_pair(row_sums):
    increasing = [
        (a, b, c, 78 - a - b - c) for c in range(34) for b in range(c) for a in range(b) if 78 - a - b > 2 * c
    ]
    unique = [sums for sums in increasing if gw.Survo(row_sums, sums).count(limit=2) == 1]
    taken = gw.census("survo", "3x4", row_sums=row_sums)
    assert sorted((each.row_sums, each.column_sums) for each in taken) == [(row_sums, sums) for sums in sorted(unique)]
    assert answer("survo", "3x4", "--row-sums", ",".join(map(str, row_sums))) == {"count": len(unique)}


def test_the_corpus_rows_of_5x5(corpus):
    for case in json.loads((corpus / "survo/census_5x5_rows.json").read_text()):
        assert gw.census("survo", 5, row_sums=case["row_sums"]).count() == case["unique_column_vectors"]


def test_formats_of_a_count(tmp_path):
    assert run("census", "magic", 4).stdout.splitlines() == [
        "magic squares of order 4, up to rotation and reflection: 880",
        "grids: 7,040",
    ]
    assert run("census", "magic", 4, "--format=line").stdout == "880\t7040\n"
    run("census", "magic", 4, "-o", tmp_path / "count.csv")
    assert (tmp_path / "count.csv").read_text().split() == ["count,grids", "880,7040"]


def test_an_estimate_samples_and_does_not_depend_on_the_threads():
    found = answer("survo", "4x4", "--estimate", "--threads=1")
    assert list(found) == ["estimate", "interval"]
    assert 0 < found["interval"][0] < found["estimate"] < found["interval"][1] < 2 * PUBLISHED["4x4"]
    assert found == answer("survo", "4x4", "--estimate", "--threads=3")
    assert found != answer("survo", "4x4", "--estimate", "--seed=1")
    assert answer("magic", 4, "--estimate") == {"estimate": 880, "interval": [880, 880]}


def test_intervals_hold_the_count_about_95_times_in_100():
    taken = gw.census("survo", "3x4", threads=1)
    intervals = [taken.estimate(seed=seed).interval for seed in range(100)]
    assert statistics.fmean(low <= PUBLISHED["3x4"] <= high for low, high in intervals) >= 0.88


def test_an_estimate_gives_up_when_too_few_shards_count_anything():
    class Barren:
        threads, asked = 1, 0

        def map(self, work, shards, ahead):
            for shard in shards:
                self.asked += 1
                yield Counted(shard, (0,), seconds=10)

    job, workers = gw.census("magic", 5).job, Barren()
    with pytest.raises(gw.TooLarge, match=r"only 0 of 113 sampled shards .* all 1,164, .* roughly 3.2 hours"):
        estimate(job, workers, 100, 0, Watcher())
    assert workers.asked < 120
    assert estimate(job, Barren(), job.shard_count - 5, 0, Watcher()).interval == (0, 0)


def test_the_interval_is_students():
    """For 30 degrees of freedom the tables give 2.042."""
    sample = [900] * 15 + [1000] + [1100] * 15  # its deviation is 100
    total, (low, high) = extrapolated(sample, 10**6)
    assert total == 10**9
    assert (high - low) / 2 == pytest.approx(2.042 * 100 / 31**0.5 * 10**6, rel=0.002)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("magic 6", "out of reach"),
        ("magic 6 --estimate", "out of reach"),
        ("magic 7 --type associative --list", "out of reach"),
        ("magic 4x5", "give its order"),
        ("magic 0", "at least 1"),
        ("magic 4 --by-centre", "has no centre"),
        ("magic 5 --type bimagic", "must be magic, semi-magic, pandiagonal"),
        ("magic 5 --row-sums 1,2", "not an option for magic"),
        ("survo 9x9", "out of reach"),
        ("survo four", "like 4 or 4x4"),
        ("survo 3x3 --type magic", "not an option for survo"),
        ("survo 3x3 --row-sums 6,39", "needs 3 row sums, not 2"),
        ("survo 3x3 --row-sums 6,15,25", "must add up to 45"),
        ("survo 3x3 --row-sums a,b,c", "numbers with commas"),
        ("magic 5 --shards 5000", "must be from 0 to 1,163"),
        ("survo 3x10 --shards 99999999", "must be from 0 to 9,2"),
        ("magic 5 --shards=", "must be a number"),
        ("magic 2 --shards 0", "has no shards"),
        ("magic 5 --shards 1.5", "not a whole number"),
        ("magic 5 --estimate --samples 3", "at least 30"),
        ("magic 5 --list --estimate", "does not go with --list"),
        ("magic 5 --shards 1 --checkpoint done", "does not go with --shards"),
        ("magic 5 --seed 1", "goes with --estimate"),
        ("magic 5 --checkpoint done -o done", "would overwrite the checkpoint"),
        ("magic 5 --checkpoint nowhere/done", "no such file or directory"),
        ("magic 5 --scheduler nonsense", "must be an address like"),
        ("magic 5 --scheduler=", "must be an address like"),
    ],
)
def test_refusals(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("census", *arguments.split())
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert message in result.stderr


def test_a_job_out_of_reach_is_refused_without_numba():
    imports = run_apart("census", "magic", 6, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "out of reach" in imports
    assert "numba" not in imports
