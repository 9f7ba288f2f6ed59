"""The census of magic squares, against published counts and against the general solver."""

from collections import Counter

import numpy as np
import pytest
from support import records, run

import gridwright as gw
from gridwright.magic.counting.shards import Shards
from gridwright.search.deadline import Deadline

# OEIS A006052, A271103, A027567, A081262, A081263 and A051235; the last two types are S. Harry White's.
PUBLISHED = {
    "magic": {1: 1, 2: 0, 3: 1, 4: 880},
    "semi-magic": {2: 0, 3: 9, 4: 68_688, 5: 579_043_051_200},
    "pandiagonal": {3: 0, 4: 48, 5: 3600, 6: 0},
    "associative": {3: 1, 4: 48, 5: 48_544, 6: 0},
    "ultramagic": {3: 0, 4: 0, 5: 16, 6: 0},
    "most-perfect": {4: 48, 5: 0},
    "concentric": {5: 174_240},
    "bordered": {5: 2880},
}
# From the header of S. Harry White's Order5.cpp. The centres 14 to 25 mirror these.
BY_CENTRE = [4365792, 5464716, 7659936, 7835348, 9727224, 10403516, 12067524]
BY_CENTRE += [12448644, 13890160, 13376136, 15735272, 15138472, 19079744]


@pytest.fixture(scope="module")
def counted_shards():
    return {}


@pytest.fixture
def shards_counted_once(monkeypatch, counted_shards):
    """A whole census of order 5 takes seconds, and several tests add up the same shards."""
    count = Shards.count

    def remembered(job, shard, deadline):
        if (key := (job.order, job.type, shard)) not in counted_shards:
            counted_shards[key] = count(job, shard, deadline)
        return counted_shards[key]

    monkeypatch.setattr(Shards, "count", remembered)


@pytest.mark.usefixtures("shards_counted_once")
@pytest.mark.parametrize("type", PUBLISHED)
def test_published_counts(type):
    assert {order: gw.census("magic", order, type=type).count() for order in PUBLISHED[type]} == PUBLISHED[type]


@pytest.mark.usefixtures("shards_counted_once")
def test_order_5_by_centre():
    (found,) = records(run("census", "magic", 5, "--by-centre", "--format=jsonl").stdout)
    assert list(found.pop("by_centre").items()) == [(str(n), BY_CENTRE[12 - abs(n - 13)]) for n in range(1, 26)]
    assert found == {"count": 275_305_224, "grids": 8 * 275_305_224}


@pytest.mark.parametrize(("order", "type"), [(3, "semi-magic"), (4, "magic"), (4, "pandiagonal"), (4, "associative")])
def test_the_list_is_the_solvers_in_frenicles_form_and_order(order, type):
    solved = {
        str(form): form for form in (gw.frenicle_form(each).tolist() for each in gw.Magic(order, type=type).solutions())
    }
    listed = records(run("census", "magic", order, "--type", type, "--list").stdout)
    assert [record["givens"] for record in listed] == sorted(solved.values())
    assert listed == [square.record() for square in gw.census("magic", order, type=type)]


@pytest.mark.parametrize("type", ["magic", "associative", "concentric", "bordered"])
def test_a_shard_of_order_5_lists_what_it_counts(type):
    job, deadline = gw.census("magic", 5, type=type).job, Deadline(None)
    shard = next(each for each in reversed(range(job.shard_count)) if 0 < sum(job.count(each, deadline)) < 10**6)
    squares = np.concatenate(list(job.members(shard, deadline)))
    centres = Counter(squares[:, 2, 2].tolist())
    assert tuple(centres[number] for number in range(1, 26)) == job.count(shard, deadline)
    assert len({square.tobytes() for square in squares}) == len(squares)
    for square in squares[:: len(squares) // 20 + 1]:
        assert {type, "normal"} <= set(gw.magic_properties(square))
        assert (gw.frenicle_form(square) == square).all()


def test_semi_magic_squares_of_order_5_are_listed_without_waiting_for_them_all():
    squares = next(gw.census("magic", 5, type="semi-magic", threads=1).grids())
    assert len(np.unique(squares, axis=0)) == len(squares)
    assert (squares.sum(axis=1) == 65).all() and (squares.sum(axis=2) == 65).all()


@pytest.mark.parametrize("format_name", ["text", "line", "jsonl", "csv"])
def test_a_list_can_be_read_back(format_name):
    text = run("census", "magic", 4, "--type=most-perfect", "--list", "--format", format_name).stdout
    squares = list(gw.census("magic", 4, type="most-perfect"))
    bare = [gw.Magic(givens=square.givens) for square in squares]  # only a record names the type
    assert list(gw.parse(text, kind="magic")) == (squares if format_name == "jsonl" else bare)


@pytest.mark.usefixtures("shards_counted_once")
def test_an_empty_square_of_order_5_is_counted_by_the_census():
    (counted,) = records(run("count", '{"kind": "magic", "order": 5}', "--format=jsonl").stdout)
    assert (counted["count"], counted["exact"]) == (8 * 275_305_224, True)
    assert gw.Magic(5, type="semi-magic", numbers=range(2, 52, 2)).count() == 8 * 579_043_051_200


def test_the_count_of_an_empty_square_stops_at_a_limit_or_in_time():
    assert gw.Magic(5).count(limit=10**7) == 10**7
    with pytest.raises(gw.TimedOut) as stopped:
        gw.Magic(5).count(timeout=0.1)
    assert 0 < stopped.value.count < 8 * 275_305_224
