"""The published ledgers, and the audit that checks them."""

import random
import re
import shutil

import pytest
from support import ROOT

import gridwright as gw
from benchmarks import audit

PAGE = (ROOT / "docs/survo-census.md").read_text(encoding="utf-8")
CLAIMS = {
    shape: int(count.replace(",", "")) for count, shape in re.findall(r"\*\*([\d,]+)\*\*\]\(\S+-(\w+)\.txt\)", PAGE)
}


@pytest.mark.parametrize("ledger", sorted(ROOT.glob("results/survo-*.txt")), ids=lambda path: path.stem)
def test_a_ledger_is_whole_and_its_shards_come_out_again(ledger, tmp_path):
    shape, lines = ledger.stem.removeprefix("survo-"), ledger.read_text().splitlines()[1:]
    census = gw.census("survo", shape, checkpoint=shutil.copy(ledger, tmp_path))
    assert len(lines) == census.job.shard_count
    assert census.count() == CLAIMS[shape]
    assert (tmp_path / ledger.name).read_bytes() == ledger.read_bytes()
    fruitful = [line for line in lines if set(line.split()[1:-1]) != {"0"}]
    for line in random.Random(1).sample(fruitful, 4):
        assert list(census.recount(line.partition(":")[0])) == [line]


@pytest.fixture
def small_ledger(tmp_path):
    gw.census("survo", "3x3", checkpoint=tmp_path / "3x3.txt").count()
    return tmp_path / "3x3.txt"


def test_the_audit_passes_a_true_ledger(small_ledger, capsys):
    audit.main([str(small_ledger), "--vectors=10", "--puzzles=3", "--whole"])
    assert "S(3,3) = 38" in capsys.readouterr().out


def test_the_audit_finds_a_count_that_has_moved(small_ledger):
    heading, line = small_ledger.read_text().splitlines()
    shard, *counts, checksum = line.split()
    small_ledger.write_text(f"{heading}\n{' '.join([shard, *counts[1:], counts[0], checksum])}\n")
    with pytest.raises(SystemExit, match=r"the entry of .* is wrong"):
        audit.main([str(small_ledger), "--vectors=10", "--puzzles=3", "--whole"])
