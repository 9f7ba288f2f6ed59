import json
import tempfile
from collections.abc import Iterator
from pathlib import Path

import gridwright as gw
from benchmarks import command, table
from benchmarks.settings import Settings

EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"  # Wikipedia's example
HARDEST = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."  # Arto Inkala's
TIMES_A_SOLVE = 5
MOST_RUNS = 3


def run(settings: Settings) -> Iterator[table.Row]:
    """a solve, a hint, a hard rating, a variant's explanation and generating, each with an empty compile cache"""

    def best(*arguments: str | Path) -> float:
        return min(_cold(*arguments) for _ in range(min(settings.runs, MOST_RUNS)))

    solve = best("solve", HARDEST)
    yield table.Row("First run, solve", table.duration(solve))

    def row(work: str, *arguments: str | Path, limit: float | None = None) -> table.Row:
        seconds = best(*arguments)
        plain = table.Row(f"First run, {work}", table.duration(seconds), "first solve", f"{seconds / solve:.1f}x")
        return plain._replace(target=f"< {limit}x", verdict=table.verdict(seconds < limit * solve)) if limit else plain

    yield row("rate on a puzzle that tries every technique", "rate", HARDEST, limit=TIMES_A_SOLVE)
    yield row("hint on an easy puzzle", "hint", EASY)
    yield row("generate a hard Sudoku", "generate", "sudoku", "--grade=hard", "--seed=1")
    with tempfile.TemporaryDirectory() as folder:
        (puzzle,) = gw.generate("sudoku", 1, seed=1, constraints=["cage", "thermo"], grade="hard")
        (source := Path(folder, "variant.json")).write_text(json.dumps(puzzle.record()))
        yield row("explain a hard Sudoku with cages and thermometers", "explain", source)


def _cold(*arguments: str | Path) -> float:
    with tempfile.TemporaryDirectory() as cache:
        return command.gridwright(*arguments, cache=cache).require_success().seconds
