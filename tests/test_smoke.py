"""A little of everything that rests on another library. CI runs it on the lowest versions that are allowed, too."""

import json

import httpx
import openpyxl
import pyarrow.parquet
from serving import PATIENCE, served
from support import HARD_SUDOKU, SUDOKU, SUDOKU_SOLVED, SURVO, SURVO_SOLVED, grid, records, run, run_apart

import gridwright as gw
from benchmarks.cluster import local_cluster


def test_kernels_compile_and_another_process_loads_them():
    assert (gw.Sudoku(SUDOKU).solve().solution == grid(SUDOKU_SOLVED)).all()
    assert run_apart("solve", SUDOKU, "--format=line").stdout == f"{SUDOKU_SOLVED}\tunique\n"


def test_the_solvers():
    assert gw.Survo.from_record(SURVO).solve().solution.tolist() == SURVO_SOLVED
    assert gw.Sudoku("." * 16, diagonals=True).count() == 48


def test_the_server():
    with served() as address, httpx.Client(base_url=address, timeout=PATIENCE, trust_env=False) as client:
        assert client.get("/").is_success
        assert client.post("api/view", json={"givens": SUDOKU}).is_success


def test_a_hint():
    assert gw.Sudoku(HARD_SUDOKU).hint().step.placements


def test_a_long_file():
    lines = f"{json.dumps({'id': 'ä', 'givens': SUDOKU})}\n" * 500
    assert {each["status"] for each in records(run("solve", "-", "--format=jsonl", stdin=lines).stdout)} == {"unique"}


def test_a_workbook(tmp_path):
    workbook = openpyxl.Workbook()
    for row in grid(SUDOKU).tolist():
        workbook.active.append(row)
    workbook.save(tmp_path / "a.xlsx")
    assert list(gw.read(tmp_path / "a.xlsx")) == [gw.Sudoku(SUDOKU)]


def test_parquet(tmp_path):
    assert run("generate", "sudoku", "-n2", "--seed=1", "--no-rating", "-o", tmp_path / "a.parquet").exit_code == 0
    assert pyarrow.parquet.read_table(tmp_path / "a.parquet").num_rows == 2


def test_a_book():
    assert gw.to_pdf(gw.Sudoku(SUDOKU)).startswith(b"%PDF")


def test_the_help():
    assert "--grade" in run("generate", "--help").stdout


def test_a_cluster():
    with local_cluster(workers=1) as cluster:
        assert gw.census("magic", 3, scheduler=cluster.address).count() == 1
