"""The `gridwright` command. Its modules import the library only when a command runs, so that `--help` is quick."""

import codecs
import gc
import io
import os
import signal
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

import click

from gridwright import __version__
from gridwright.cli import output
from gridwright.cli.usage import Commands
from gridwright.kernels import ahead

COMMANDS = {  # each is a module of `cli/commands`
    "solve": "Solve puzzles, and say whether each solution is unique.",
    "count": "Count each puzzle's solutions.",
    "candidates": "List the numbers that some solution has in each cell.",
    "clues": "List the givens and constraints that a puzzle can spare.",
    "check": "Judge answers by the rules, and name each broken one.",
    "hint": "Name any mistake in a game, or else give the next step.",
    "explain": "Solve puzzles step by step, as a person would.",
    "rate": "Say how hard each puzzle is.",
    "generate": "Make puzzles that have one solution each and all differ.",
    "print": "Make a PDF book of the puzzles, or a picture of each.",
    "book": "Make a whole book, ready for the press, from a recipe.",
    "convert": "Change puzzles' format, make them canonical, or drop repeats.",
    "magic": "Construct a magic square.",
    "census": "Count all magic squares or open Survo puzzles of a size.",
    "serve": "Serve a page to play, get hints and watch the methods work.",
}
SIGNALLED = 128  # the exit status is this plus the signal's number
STOPPING_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
LOOK_ALIKES = {"×": "x", "–": "-", "é": "e"}
OBJECTS_BETWEEN_COLLECTIONS = 100_000  # importing Numba and reading a batch make many, and hardly any garbage
POLL_SECONDS = 0.1  # on Windows a wait without a limit cannot be interrupted


@click.group(
    cls=Commands, summaries=COMMANDS, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, prog_name="gridwright")
def gridwright() -> None:
    """Solve, explain, rate, generate and print Survo puzzles, Sudoku, magic squares, Kakuro and Latin-square puzzles.

    Each command has its own --help, with examples. The exit status is 0 if every puzzle got its answer, 1 if one
    did not, and 2 for wrong input.
    """


def _replace_closed_streams() -> None:
    """A scheduler may start a program with some closed, and Python then has None for them."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115  (it lasts as long as the process)


def _allow_any_encoding() -> None:
    """The help is written in the terminal's encoding, and many a Windows code page has no × or dash."""

    def look_alike(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return LOOK_ALIKES.get(error.object[error.start], "?"), error.start + 1

    codecs.register_error("look-alike", look_alike)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="look-alike")


def _stop(number: int, _: object) -> NoReturn:
    for each in STOPPING_SIGNALS:
        signal.signal(each, signal.SIG_IGN)  # a second one must not cut the last write short
    output.interrupt()
    _exit(SIGNALLED + number)


def _exit(status: int) -> NoReturn:
    with suppress(OSError):
        sys.stderr.flush()
    ahead.stop()
    os._exit(status)  # everything is written, and an orderly exit would wait for kernels and unload LLVM


def main() -> NoReturn:
    """Run the command on a thread of its own, so that a signal is answered at once, even while compiling."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its pool costs time, and nothing here gains by it
    _replace_closed_streams()
    _allow_any_encoding()
    for each in STOPPING_SIGNALS:
        if signal.getsignal(each) != signal.SIG_IGN:  # as under nohup
            signal.signal(each, _stop)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    status = [1]

    def run() -> None:
        try:
            gridwright(prog_name="gridwright")
        except SystemExit as ending:
            status[0] = int(ending.code or 0)
        except OSError as error:  # in writing the help
            status[0] = output.report_failure(error, None)

    worker = threading.Thread(target=run, daemon=True)
    worker.start()
    while worker.is_alive():
        worker.join(POLL_SECONDS)
    _exit(status[0])
