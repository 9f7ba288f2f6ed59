"""The ways in which people and programs save a grid, to be mixed at random."""

import csv
import gzip
import io
import json
from string import ascii_uppercase

import numpy as np
import openpyxl

from gridwright.bulk.forms import form_of
from gridwright.formats import readable
from gridwright.render.terminal import draw

BLANKS = ["", "", "", ".", "0", "-", "_", "*", "x", "?", "□", "NA", "NaN", "-1", "null"]
TITLES = ["Puzzle of the week", "Tehtävä 12", "No. 5", "2026-05-03", "# saved by hand", "Grid 01"]
LABELS = [
    lambda index: str(index + 1),
    str,
    lambda index: ascii_uppercase[index],
    lambda index: f"r{index + 1}",
]


def cells_of(puzzle, rng):
    """Its rows, with None for a blank, and how many of the last rows and columns are sums."""
    rows = [[number or None for number in row] for row in puzzle.givens.tolist()]
    if puzzle.kind == "survo":
        right, below = puzzle.row_sums, puzzle.column_sums
    elif puzzle.kind == "magic" and rng.random() < 0.2:
        right = below = [puzzle.magic_sum] * len(rows)
    else:
        return rows, 0
    corner = rng.choice([sum(right), "", ""])
    return [*([*row, total] for row, total in zip(rows, right, strict=True)), [*below, corner]], 1


def labelled(rows, sums, rng):
    if rng.random() < 0.3:
        label = rng.choice([*LABELS[:3], lambda index: f"V{index + 1}"])
        rows = [[*map(label, range(len(rows[0]) - sums)), *[rng.choice(["", "Sum"])] * sums], *rows]
        top = 1
    else:
        top = 0
    if rng.random() < (0.7 if top else 0.2):
        label = rng.choice(LABELS)
        labels = [*[""] * top, *map(label, range(len(rows) - top - sums)), *[rng.choice(["", "Total"])] * sums]
        rows = [[first, *row] for first, row in zip(labels, rows, strict=True)]
    return rows


def written(rows, blank):
    return [[blank if cell is None else str(cell) for cell in row] for row in rows]


def padded(rows, rng):
    """As a spreadsheet saves a grid that is not in its corner."""
    left, right, above, below = (rng.random() < 0.15 for _ in range(4))
    rows = [[""] * left + row + [""] * right for row in rows]
    return [[""] * len(rows[0])] * above + rows + [[""] * len(rows[0])] * below


def delimited(rows, rng):
    text, quoting = io.StringIO(), rng.choice([csv.QUOTE_MINIMAL] * 3 + [csv.QUOTE_ALL])
    csv.writer(text, delimiter=rng.choice(",;\t"), quoting=quoting, lineterminator="\n").writerows(padded(rows, rng))
    return text.getvalue()


def aligned(rows, rng):
    width, between = max(len(cell) for row in rows for cell in row), rng.choice([" ", "  "])
    return "".join(between.join(cell.rjust(width) for cell in row) + "\n" for row in rows)


def markdown(rows, rng):
    return "".join(f"| {' | '.join(cell.rjust(2) for cell in row)} |\n" for row in rows)


def by_a_program(puzzle, rng):
    """As a list or an array, or in one of the forms that a Sudoku has."""
    rows = [[cell or 0 for cell in row] for row in cells_of(puzzle, rng)[0]]
    texts = [json.dumps(rows), json.dumps({"board": written(rows, "")}), str(np.array(rows)), repr(np.array(rows))]
    if puzzle.kind == "sudoku":
        blank = rng.choice(".0-_*x")
        runs = ["".join(np.base_repr(number, 36) if number else blank for number in row) for row in rows]
        texts += [
            "\n".join(runs),
            "".join(runs),
            f"7,{''.join(runs)},easy",
            draw(puzzle).replace(".", rng.choice(". ")),
        ]
    return rng.choice(texts) + "\n"


def as_text(puzzle, rng):
    rows = written(labelled(*cells_of(puzzle, rng), rng), rng.choice(BLANKS))
    text = (
        rng.choice([delimited, delimited, aligned, markdown])(rows, rng)
        if rng.random() < 0.8
        else by_a_program(puzzle, rng)
    )
    return f"{rng.choice(TITLES)}\n{rng.choice(['', chr(10)])}{text}" if rng.random() < 0.3 else text


def around(puzzle):
    """A Skyscrapers puzzle with its clues on the four sides."""
    rows = np.pad(puzzle.givens, 1)
    for clue in puzzle.record()["constraints"]:
        first, second = (np.array(list(map(int, cell[1:].split("c")))) for cell in clue["cells"][:2])
        rows[tuple(2 * first - second)] = clue["count"]
    return rows if all(side.any() for side in (*rows[[0, -1]], *rows.T[[0, -1]])) else None


def with_its_clues(puzzle, rng):
    """A Kakuro or a Latin puzzle: as a table, if one can hold it, or as Gridwright writes it."""
    form, title, rows = form_of(puzzle), puzzle.kind.title(), None
    if puzzle.kind in ("kakuro", "latin"):
        rows = [[None if cell in (0, ".") else cell for cell in row] for row in form.rows(puzzle)]
    elif puzzle.kind == "skyscrapers" and (framed := around(puzzle)) is not None:
        rows = [[cell or None for cell in row] for row in framed.tolist()]
    if rows is None or rng.random() < 0.2:
        text = rng.choice([readable.as_text(puzzle, draw(puzzle)), readable.as_line(puzzle)])
        return as_bytes(f"{rng.choice(['', *TITLES])}\n{text}\n".replace("−", "-"), rng)
    rows = written(rows, rng.choice(["", "", ".", "0", "_"]))
    if rng.random() < 0.1:
        return workbook([[title], *padded(rows, rng)])
    return as_bytes(f"{title}\n{rng.choice([delimited, delimited, markdown, aligned])(rows, rng)}", rng)


def as_workbook(puzzle, rng):
    rows = padded(written(labelled(*cells_of(puzzle, rng), rng), rng.choice(["", "", "", "0"])), rng)
    return workbook([[rng.choice(TITLES[:3])]] * (rng.random() < 0.3) + rows)


def workbook(*sheets, hidden=()):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for index, rows in enumerate(sheets):
        sheet = book.create_sheet()
        sheet.sheet_state = "hidden" if index in hidden else "visible"
        for row in rows:
            sheet.append([int(cell) if str(cell).isdigit() and len(str(cell)) < 9 else cell or None for cell in row])
    book.save(data)
    return data.getvalue()


def as_bytes(text, rng):
    text = text.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"]))
    encoding = rng.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-8" if "□" in text else "cp1252"])
    return gzip.compress(text.encode(encoding)) if rng.random() < 0.1 else text.encode(encoding)
