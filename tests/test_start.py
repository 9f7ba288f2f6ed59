"""The commonest commands import only what they use, since importing is most of their time."""

import subprocess
import sys

import pytest
from support import SUDOKU

LISTING = """
import sys
from gridwright.cli import gridwright
try:
    gridwright(sys.argv[1:])
finally:
    print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        (["solve", SUDOKU], ["logic.board", "core.replies", "formats.read.links.draft", "survo.puzzle"]),
        (["magic", "5"], ["formats.read.files", "logic.ladders", "core.replies"]),
    ],
)
def test_a_command_leaves_the_rest_unimported(arguments, unused):
    result = subprocess.run([sys.executable, "-c", LISTING, *arguments], capture_output=True, text=True, check=True)
    assert not {f"gridwright.{name}" for name in unused} & set(result.stderr.split())
