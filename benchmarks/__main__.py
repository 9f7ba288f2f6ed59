"""The command: choose sections, inputs and peers, then print one table."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from benchmarks import table
from benchmarks.checks import WrongAnswerError
from benchmarks.inputs import SUFFIXES, Inputs
from benchmarks.peers.gecode import Gecode
from benchmarks.peers.native import NativeSolver
from benchmarks.peers.qqwing import Qqwing
from benchmarks.peers.skfr import Skfr
from benchmarks.peers.tatham import Tatham
from benchmarks.sections import SECTIONS
from benchmarks.settings import Settings


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Time Gridwright against its targets and whichever peers are present, checking every answer.",
        epilog="sections:\n" + "\n".join(f"  {name:9}{section.__doc__}" for name, section in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("words", nargs="*", metavar="SECTION|FILE", help="sections to run (default: all); files replace the corpus")
    add("--corpus", metavar="DIR", default=os.environ.get("GRIDWRIGHT_CORPUS"), help="default: $GRIDWRIGHT_CORPUS")
    add("--peer", metavar="NAME=PATH:SYMBOL", action="append", default=[], help="a Sudoku solver in a shared library")
    add("--avx2-peer", metavar="NAME=PATH:SYMBOL", action="append", default=[], help="one built for AVX2 alone")
    add("--gecode", metavar="PATH", help="Gecode's FlatZinc interpreter (default: fzn-gecode, if it is on PATH)")
    add("--skfr", metavar="PATH", help="the Sudoku rater skfr")
    add("--qqwing", metavar="PATH", help="a Sudoku generator (default: qqwing, if it is on PATH)")
    add("--iss", metavar="DIR", type=Path, help="the folder of Interactive Sudoku Solver, which needs node")
    add("--tatham", metavar="PREFIX", help="what the paths of keen, unequal and towers start with: /usr/games/sgt-")
    add("--runs", type=positive, default=5, help="timed runs, of which the best counts (default: 5)")
    add("--lines", type=positive, default=1_000_000, help="length of the long file (default: a million)")
    add("--seed", type=positive, default=1, help="for shuffling and for made-up puzzles (default: 1)")
    return parser


def program(chosen: str | None, default: str) -> str | None:
    path = shutil.which(chosen or default)
    if chosen and not path:
        raise ValueError(f"{chosen} is not a program")
    return path


def make_settings(options: argparse.Namespace) -> Settings:
    files = [Path(word) for word in options.words if word not in SECTIONS]
    for path in files:
        if not path.is_file() or path.suffix not in SUFFIXES:
            raise ValueError(f"{path} is neither a section nor a puzzle file ({', '.join(SUFFIXES)})")
    gecode, qqwing = program(options.gecode, "fzn-gecode"), program(options.qqwing, "qqwing")
    if options.skfr and not shutil.which(options.skfr):
        raise ValueError(f"{options.skfr} is not a program")
    if options.iss and not ((options.iss / "js").is_dir() and shutil.which("node")):
        raise ValueError(f"--iss needs node, and the folder of ISS, which {options.iss} may not be")
    return Settings(
        inputs=Inputs.from_corpus(Path(options.corpus)) if options.corpus and not files else Inputs(tuple(files)),
        native_solvers=tuple(NativeSolver.load(option) for option in options.peer),
        avx2_peers=tuple(filter(NativeSolver.load, options.avx2_peer)),  # loaded only to refuse a bad one now
        gecode=Gecode(gecode) if gecode else None,
        skfr=Skfr(str(Path(shutil.which(options.skfr)).resolve())) if options.skfr else None,
        corpus=Path(options.corpus) if options.corpus else None,
        qqwing=Qqwing(qqwing) if qqwing else None,
        iss=options.iss,
        tatham=Tatham.at(options.tatham) if options.tatham else None,
        runs=options.runs,
        lines=options.lines,
        seed=options.seed,
    )


def main() -> int:
    """The exit status is 1 for a wrong answer. A missed target is not a failure, since it may be the machine's."""
    parser = make_parser()
    options = parser.parse_intermixed_args()
    try:
        settings = make_settings(options)
    except ValueError as error:
        parser.error(str(error))
    rows: list[table.Row] = []
    for name in [word for word in options.words if word in SECTIONS] or SECTIONS:
        print(f"Running {name}...", file=sys.stderr)
        try:
            rows.extend(SECTIONS[name](settings))
        except WrongAnswerError as error:
            rows.append(table.Row(f"{name}: {error}", verdict=table.WRONG))
    print(table.render(rows))
    return int(any(table.WRONG in row for row in rows))


if __name__ == "__main__":
    sys.exit(main())
