"""Keen, Unequal and Towers, from Simon Tatham's Portable Puzzle Collection, as generators."""

import subprocess
from pathlib import Path
from typing import NamedTuple

from benchmarks.checks import require
from benchmarks.timing import children_time, timed


class Game(NamedTuple):
    name: str
    levels: str  # his letters, from the easiest
    nearest: str  # to each of our grades: the level whose puzzles get that grade most often, or else the next


GAMES = {
    "calcudoku": Game("keen", "enhxu", "enhuu"),
    "futoshiki": Game("unequal", "tekxr", "eekxr"),
    "skyscrapers": Game("towers", "ehxu", "ehhxu"),
}


class Tatham(NamedTuple):
    prefix: str  # of the programs' paths, such as /usr/games/sgt-

    @classmethod
    def at(cls, prefix: str) -> "Tatham":
        if not all(Path(prefix + game.name).is_file() for game in GAMES.values()):
            raise ValueError(f"--tatham {prefix} must be what the paths of keen, unequal and towers start with")
        return cls(prefix)

    def generate(self, game: Game, size: int, level: str, count: int, seed: int) -> tuple[float, list[str]]:
        """The CPU time for each puzzle, less the start-up, and their game IDs."""

        def run(count: int) -> list[str]:
            command = [self.prefix + game.name, "--generate", str(count), f"{size}d{level}#{seed}"]
            return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()

        (start_up, _), (seconds, ids) = (timed(lambda each=each: run(each), children_time) for each in (1, count + 1))
        require(len(ids) == count + 1, f"{game.name} wrote something other than game IDs")
        return (seconds - start_up) / count, ids[1:]
