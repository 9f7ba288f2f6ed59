"""The real `gridwright` command, measured from outside or in this process."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from benchmarks.checks import require
from benchmarks.timing import children_time, timed
from gridwright import cli

LAUNCHER = Path(__file__).with_name("launcher.py")


class Outcome(NamedTuple):
    seconds: float
    megabytes: float
    exit_status: int
    output: str
    errors: str

    def require_success(self) -> "Outcome":
        require(self.exit_status == 0, f"exit status {self.exit_status}: {self.last_error}")
        return self

    @property
    def last_error(self) -> str:
        return self.errors.strip().rpartition("\n")[2]


def gridwright(*arguments: str | Path, cache: str | None = None) -> Outcome:
    """Run the command in a fresh process, with `cache` as its compile cache if one is given."""
    environment = dict(os.environ)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
    if cache:
        environment["GRIDWRIGHT_CACHE"] = cache
    command = [sys.executable, "-I", LAUNCHER, sys.executable, "-m", "gridwright", *arguments]
    report = subprocess.run(command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True)
    return Outcome(*json.loads(report.stdout))


def cpu_apart(*arguments: str | Path, status: int = 0) -> float:
    """The CPU time of a fresh process, start-up included."""
    command = [sys.executable, "-m", "gridwright", *arguments]
    seconds, done = timed(lambda: subprocess.run(command, capture_output=True, text=True, check=False), children_time)
    require(done.returncode == status, f"exit status {done.returncode}: {done.stderr}")
    return seconds


def cpu_here(*arguments: str | Path, status: int = 0) -> float:
    """The CPU time in this process, where there is no start-up to blur it."""

    def exit_status() -> object:
        try:
            cli.gridwright(list(map(str, arguments)))
        except SystemExit as ending:
            return ending.code

    seconds, ended = timed(exit_status)
    require((ended or 0) == status, f"exit status {ended} from {arguments[0]}")
    return seconds
