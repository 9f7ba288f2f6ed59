"""Damaged and oversized files: a clear error or puzzles, soon and in little memory."""

import io
import random
import subprocess
import sys
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from support import COMMAND, SUDOKU, grid, run

import gridwright as gw

MEGABYTE = 1 << 20
MEMORY_CAP = 1000 * MEGABYTE
SHEET = "xl/worksheets/sheet1.xml"
COLLECTION = f'<?xml version="1.0"?><opensudoku><game data="{SUDOKU}"/><game data="{SUDOKU}"/></opensudoku>'.encode()
SPLINTERS = [b"", b"<", b">", b'"', b"&", b"/", b"\0", b"\xff", b"9" * 20, b"XFD", b"-1", b"e"]


def workbook_parts():
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in grid(SUDOKU).tolist():
        book.active.append(row)
    book.save(data)
    archive = zipfile.ZipFile(data)
    return {name: archive.read(name) for name in archive.namelist() if not name.startswith("docProps")}


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def with_sheet(rows):
    parts = workbook_parts()
    return zipped(parts | {SHEET: parts[SHEET].replace(b"</sheetData>", rows + b"</sheetData>")})


def damaged(data, rng):
    start, splinter = rng.randrange(len(data)), rng.choice(SPLINTERS)
    return data[:start] + splinter + data[start + rng.choice([0, 1, len(splinter), 40]) :]


def test_damaged_workbooks_and_collections():
    rng, parts, read = random.Random(1), workbook_parts(), 0
    for _ in range(300):
        name = rng.choice([SHEET, *parts])
        within = zipped(parts | {name: damaged(parts[name], rng)})
        for data in within, damaged(zipped(parts), rng), damaged(COLLECTION, rng):
            with suppress(gw.InvalidInput):
                read += len(list(gw.read(io.BytesIO(data)))) > 0
    assert 100 < read < 800


OVERSIZED = {
    "nested lists": (lambda: b"[" * 15 * MEGABYTE, "nested"),
    "nested objects": (lambda: b'{"a":' * MEGABYTE, "nested"),
    "nested lines": (lambda: b"[\n" * MEGABYTE, "nested"),
    "many lists": (lambda: b'{"id": [' + b"[]," * 5 * MEGABYTE, "lists and objects"),
    "no line end": (lambda: b"1" * 40 * MEGABYTE, "16 MB"),
    "a huge grid": (lambda: (b"1 " * 5000 + b"\n") * 5000, "5,000 columns"),
    "nested XML": (lambda: b"<a>" * 5 * MEGABYTE, "nested"),
    "a far cell": (lambda: with_sheet(b'<row r="99999"><c r="ZZ99999"><v>1</v></c></row>'), "too large"),
    "a zip bomb": (lambda: with_sheet(b" " * 65 * MEGABYTE), "unpack"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is Linux's")
@pytest.mark.parametrize("name", OVERSIZED)
def test_oversized_input_is_refused_under_a_memory_cap(name):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))

    make, message = OVERSIZED[name]
    done = subprocess.run([*COMMAND, "convert", "-"], input=make(), capture_output=True, preexec_fn=cap, timeout=120)
    (line,) = done.stderr.decode().splitlines()
    assert (done.returncode, message in line) == (2, True), line


@pytest.mark.parametrize("command", ["solve", "count"])
def test_what_comes_before_the_damage_is_answered(command):
    result = run(command, "-", "--format=line", stdin=COLLECTION[:-5])
    assert (len(result.stdout.splitlines()), result.exit_code, "XML" in result.stderr) == (2, 2, True)
