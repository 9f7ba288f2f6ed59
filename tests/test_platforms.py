"""Windows and Intel Macs, as far as they can be imitated."""

import errno
import io
import os
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from support import ROOT, run, run_apart

from gridwright.cli import LOOK_ALIKES, gridwright
from gridwright.cli.output import Output, report_failure


@pytest.mark.parametrize("encoding", ["cp1251", "cp932", "cp437", "ascii"])
def test_help_in_a_code_page_that_lacks_our_signs(encoding):
    result = run_apart("generate", "--help", env=os.environ | {"PYTHONIOENCODING": encoding}, errors="replace")
    assert (result.returncode, result.stderr) == (0, "")
    assert "9x9" in result.stdout or encoding in ("cp932", "ascii")  # the first has a ×, and Click mends the second


def test_every_sign_in_the_help_has_a_look_alike():
    helps = "".join(run(*command, "--help").stdout for command in [[], *zip(gridwright.commands)])
    assert {sign for sign in helps if not sign.isascii()} <= LOOK_ALIKES.keys()


@pytest.mark.parametrize(
    ("platform", "path", "status"), [("win32", None, 141), ("win32", Path("a?.txt"), 2), ("linux", None, 2)]
)
def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch, capsys, platform, path, status):
    monkeypatch.setattr(sys, "platform", platform)
    assert report_failure(OSError(errno.EINVAL, "Invalid argument"), path) == status
    assert bool(capsys.readouterr().err) == (status == 2)


@pytest.mark.parametrize("old", [None, "old"])
def test_a_file_is_closed_before_it_is_deleted(monkeypatch, tmp_path, old):
    class FullDisk(io.FileIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    def open_on_a_full_disk(path, mode, **_):
        streams.append(FullDisk(path, mode))
        return streams[-1]

    def unlink_as_on_windows(path):
        if not all(stream.closed for stream in streams):
            raise PermissionError(errno.EACCES, "The file is being used by another process")
        os.unlink(path)  # noqa: PTH108

    streams, path = [], tmp_path / "out.txt"
    if old:
        path.write_text(old)
    with monkeypatch.context() as windows:
        windows.setattr(Path, "open", open_on_a_full_disk)
        windows.setattr(Path, "unlink", unlink_as_on_windows)
        with pytest.raises(OSError, match="No space left"), Output(path) as output:
            output.write("new")
    assert [file.read_text() for file in tmp_path.iterdir()] == [old] * bool(old)


@pytest.mark.parametrize(
    ("system", "machine", "newest_is_allowed"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True), ("win32", "AMD64", True)],
)
def test_an_intel_mac_gets_a_numba_that_has_wheels_for_it(system, machine, newest_is_allowed):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    platform = {"sys_platform": system, "platform_machine": machine}
    bounds = [
        each.specifier
        for each in map(Requirement, project["dependencies"])
        if each.name == "numba" and (not each.marker or each.marker.evaluate(platform))
    ]
    allowed = [all(version in bound for bound in bounds) for version in ("0.62.1", "0.63.0")]
    assert allowed == [True, newest_is_allowed]
