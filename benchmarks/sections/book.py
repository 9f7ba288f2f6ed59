import tempfile
from collections.abc import Iterator
from pathlib import Path

import gridwright as gw
from benchmarks import command, proofs, table
from benchmarks.checks import require
from benchmarks.settings import Settings

PUZZLES, SECONDS_ALLOWED = "100", 3
PAGES = 25 + 9  # four puzzles to a page, and twelve answers
FAMILIES, GRADES, EACH = ("sudoku", "kakuro", "calcudoku", "futoshiki", "survo"), ["easy", "medium", "hard"], 60
SECONDS_FOR_A_VOLUME = 20


def run(settings: Settings) -> Iterator[table.Row]:
    """a book of 100 puzzles with answers, through the command, on one thread; and one of 300 from a recipe"""
    with tempfile.TemporaryDirectory() as folder:
        book, listed = Path(folder, "book.pdf"), Path(folder, "puzzles.txt")
        request = ["generate", "sudoku", "-n", PUZZLES, "--grade", "hard", "--seed", str(settings.seed)]
        command.gridwright(*request, "--format", "line", "-o", listed).require_success()
        for work, arguments in ("generated and printed", request), ("rated and printed", ["print", str(listed)]):
            runs = [command.gridwright(*arguments, "--threads", "1", "-o", book) for _ in range(settings.runs + 1)]
            require(book.read_bytes().count(b"/Type /Page\n") == PAGES, "the book has the wrong number of pages")
            seconds = min(outcome.require_success().seconds for outcome in runs)
            yield table.within_time(f"Book of {PUZZLES} hard Sudoku, {work}", seconds, SECONDS_ALLOWED)
        yield from _volume(Path(folder), settings)


def _volume(folder: Path, settings: Settings) -> Iterator[table.Row]:
    recipe, book, listed = folder / "volume.toml", folder / "volume.pdf", folder / "volume.jsonl"
    sections = [f"[[section]]\nfamily = '{family}'\ngrade = {GRADES}\ncount = {EACH}" for family in FAMILIES]
    recipe.write_text("\n".join(["paper = '6x9in'", f"seed = {settings.seed}", *sections]))
    runs, versions = [], set()
    for _ in range(2):
        runs.append(command.gridwright("book", recipe, "-o", book, "--puzzles", listed).require_success())
        versions.add(book.read_bytes())
    require(len(versions) == 1, "the same recipe gave different bytes")
    puzzles, proof = list(gw.read(listed)), proofs.Proof(book.read_bytes())
    work = f"6×9 in book of {len(puzzles)} puzzles in {len(FAMILIES)} families, {len(proof.pages)} pages"
    yield table.within_time(work, min(run.seconds for run in runs), SECONDS_FOR_A_VOLUME)
    gutter = proofs.least_gutter(len(proof.pages))
    faults = {
        "Its fonts that are not embedded": proof.loose_fonts(),
        "Its marks inside the margins": proof.in_margins(36, gutter),
        "Its type under 6 pt": proof.smaller_than(6),
        "Its answers that, read back, do not solve their puzzles": proof.wrong_answers(puzzles),
    }
    for what, found in faults.items():
        yield table.Row(what, str(len(found)), target="0", verdict=table.verdict(not found))
