"""The compile cache, each time in a fresh process."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest
from support import COMMAND, SUDOKU, SUDOKU_SOLVED, run_apart

import gridwright
from gridwright.kernels.ingredients import _type_text, digest
from gridwright.kernels.shared import Field, SharedStruct

CALLEE = "from gridwright.kernels.jit import inline\n@inline\ndef value():\n    return {}\n"
CALLER = """
from gridwright.callee import value
from gridwright.kernels.jit import kernel

@kernel
def run():
    return value()
"""


@pytest.fixture
def install(tmp_path):
    """A copy of the package with two more modules. Running it prints a kernel's result and its cache hits."""
    package = tmp_path / "gridwright"
    shutil.copytree(Path(gridwright.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "caller.py").write_text(CALLER)

    def run(value, cache):
        if value:
            (package / "callee.py").write_text(CALLEE.format(value))
        script = "from gridwright.caller import run; print(run(), len(run.stats.cache_hits))"
        environment = os.environ | {"PYTHONPATH": str(tmp_path), "GRIDWRIGHT_CACHE": str(cache)}
        return subprocess.check_output([sys.executable, "-B", "-c", script], env=environment, text=True).split()

    return run


def test_an_upgrade_that_changes_only_a_callee(install, tmp_path):
    assert [install(value, tmp_path / "cache") for value in (1, 1, 2)] == [["1", "0"], ["1", "1"], ["2", "0"]]


def test_a_constant_that_a_callee_reads(install, tmp_path):
    runs = [install(f"TABLE[1]\nTABLE = (0, {value})", tmp_path / "cache") for value in (1, 1, 2)]
    assert runs == [["1", "0"], ["1", "1"], ["2", "0"]]


def test_words_beside_a_kernel_recompile_nothing(install, tmp_path):
    install("1\nSENTENCE = 'Old words.'", tmp_path / "cache")
    with (tmp_path / "gridwright" / "core" / "words.py").open("a") as module:
        module.write("ANOTHER = 1\n")
    assert install("1  # a comment\nSENTENCE = 'New words.'", tmp_path / "cache") == ["1", "1"]


def test_a_shared_struct_is_known_by_its_fields():
    layout = SharedStruct("Counter", {"count": Field(numba.int16)})
    narrow = digest(layout)
    layout.fields["count"] = Field(numba.int64)  # Numba keeps one type of each name, so this stands for an upgrade
    _type_text.cache_clear()  # and this for the new process after it
    assert digest(layout) != narrow


def test_unused_versions_are_cleared_away(install, tmp_path):
    old, recent, foreign = (tmp_path / "cache" / name for name in ("0" * 16, "1" * 16, "2" * 16))
    for folder, file in ((old, "run.nbc"), (recent, "run.nbc"), (foreign, "thesis.txt")):
        folder.mkdir(parents=True)
        (folder / file).touch()
    for folder in (old, foreign):
        os.utime(folder, (0, 0))
    install(1, tmp_path / "cache")
    assert (old.exists(), recent.exists(), foreign.exists()) == (False, True, True)


def test_a_cache_that_cannot_be_written(install, tmp_path):
    (tmp_path / "file").touch()
    assert install(1, tmp_path / "file" / "cache") == ["1", "0"]
    assert not list(tmp_path.rglob("*.nbc"))


@pytest.mark.parametrize(
    "damage", [lambda old: b"", lambda old: old[:20], lambda old: old[:400] + bytes(99) + old[499:]]
)
def test_a_damaged_cache_is_compiled_again(install, tmp_path, damage):
    install(1, tmp_path / "cache")
    for path in (tmp_path / "cache").rglob("*.nbc"):
        path.write_bytes(damage(path.read_bytes()))
    assert [install(1, tmp_path / "cache") for _ in range(2)] == [["1", "0"], ["1", "1"]]


def test_cold_and_warm_runs_agree(tmp_path):
    """Even with a time-out shorter than the compiling."""
    puzzles = "\n".join([SUDOKU] * 300 + ["0 0 3 / 0 0 7 / 4 6", "2 0 0 / 0 5 1 / 0 0 0"])
    environment = os.environ | {"GRIDWRIGHT_CACHE": str(tmp_path)}
    cold, warm = (run_apart("solve", "-", "--format=line", "--timeout=2", input=puzzles, env=environment) for _ in "12")
    assert (cold.returncode, cold.stdout.count("\tunique\n"), cold.stderr) == (0, 302, "")
    assert warm.stdout == cold.stdout


def test_two_first_runs_at_once(tmp_path):
    options = {"env": os.environ | {"GRIDWRIGHT_CACHE": str(tmp_path)}, "text": True}
    command, pipes = [*COMMAND, "solve", SUDOKU, "--format=line"], dict.fromkeys(["stdout", "stderr"], subprocess.PIPE)
    both = [subprocess.Popen(command, **pipes, **options) for _ in range(2)]
    assert [process.communicate() for process in both] == [(f"{SUDOKU_SOLVED}\tunique\n", "")] * 2
    cached = sorted(tmp_path.rglob("*"))
    assert subprocess.check_output(command, **options) == f"{SUDOKU_SOLVED}\tunique\n"
    assert sorted(tmp_path.rglob("*")) == cached  # so the third run compiled nothing


def test_a_read_only_install(install, tmp_path):
    """Permissions do not stop root, so this also sees that nothing was written."""
    install(1, tmp_path / "first")
    package = tmp_path / "gridwright"
    files = sorted(package.rglob("*"))
    for path in [package, *files]:
        path.chmod(0o555)
    assert [install(None, tmp_path / "cache") for _ in range(2)] == [["1", "0"], ["1", "1"]]
    assert sorted(package.rglob("*")) == files
