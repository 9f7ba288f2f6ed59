"""A grid in each of the ways in which people and language models write one."""

import json
from collections.abc import Callable

Rows = list[list[str]]

REASONING = (
    "Let me work through this step by step.\n\n"
    "**Step 1.** Row 1 lacks 1, 2 and 4. Since r3c2 is taken, only r1c3 can hold the 4.\n"
    "**Step 2.** In column 5, the candidates are {2, 6}; the box rules out the 6, so 2 + 7 = 9 is left.\n"
    "Hmm, wait: that would put two 3s in box 4. I'll go back and try the other number.\n\n"
)


def lines(rows: Rows, between: str = " ", start: str = "", end: str = "") -> str:
    """In `start`, {n} is the row's number and {a} its letter."""
    starts = (start.replace("{n}", str(n)).replace("{a}", chr(64 + n)) for n in range(1, len(rows) + 1))
    return "\n".join(each + between.join(row) + end for each, row in zip(starts, rows, strict=True))


def each_cell(rows: Rows, pattern: str, every: int = 1) -> Rows:
    return [[cell if index % every else pattern % cell for index, cell in enumerate(row)] for row in rows]


def ruled(rows: Rows, bar: str, rule: str, edge: bool) -> str:
    banded = [f" {bar} ".join(" ".join(row[at : at + 3]) for at in range(0, len(row), 3)) for row in rows]
    banded = [f"{bar} {row} {bar}" for row in banded] if edge else banded
    text = f"\n{rule}\n".join("\n".join(banded[at : at + 3]) for at in range(0, len(rows), 3))
    return f"{rule}\n{text}\n{rule}" if edge else text


def markdown(rows: Rows, header: list[str], rule: str = "---") -> str:
    return lines([header, [rule] * len(header), *rows], " | ", "| ", " |")


def labelled(rows: Rows, label: str = "%d") -> Rows:
    return [[label % number, *row] for number, row in enumerate(rows, 1)]


def numbers(count: int, label: str = "%d") -> list[str]:
    return [label % number for number in range(1, count + 1)]


def as_values(rows: Rows) -> list[list[int | str]]:
    return [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]


def latex(rows: Rows, joint: str = "\n") -> str:
    body = lines(rows, " & ", end=r" \\ \hline").replace("\n", joint)
    return joint.join([r"$$\boxed{\begin{array}{" + "|c" * len(rows[0]) + r"|} \hline", body, r"\end{array}}$$"])


SPELLINGS: dict[str, Callable[[Rows], str]] = {
    "plain": lines,
    "fence": lambda rows: f"```text\n{lines(rows)}\n```",
    "tags": lambda rows: f"<answer>{lines(rows)}</answer>",
    "nested lists": lambda rows: f"The answer is {as_values(rows)}.",
    "markdown": lambda rows: markdown(rows, numbers(len(rows[0]), "C%d")),
    "ruled": lambda rows: ruled(rows, "|", "------+-------+------", edge=False),
    "row labels": lambda rows: lines(rows, ", ", "Row {n}: "),
    "latex": latex,
    "slashes": lambda rows: f"Answer: {lines(rows)}.".replace("\n", " / "),
    "boxed": lambda rows: ruled(rows, "|", "+-------+-------+-------+", edge=True),
    "box drawing": lambda rows: ruled(rows, "│", "├───────┼───────┼───────┤", edge=True),
    "starred box": lambda rows: ruled(rows, "|", "*-----------*", edge=True),
    "starred": lambda rows: lines(each_cell(rows, "%s*", 2)),
    "comments": lambda rows: lines(rows, ", ", "[", "], // complete"),
    "finnish": lambda rows: lines(rows, " ", "Rivi {n}: "),
    "bands": lambda rows: ruled(rows, " ", "", edge=False),
    "csv": lambda rows: lines(rows, ",").replace("\n", "\r\n"),
    "tabs": lambda rows: lines(rows, "\t"),
    "matlab": lambda rows: f"A = [{lines(rows)}];".replace("\n", "; "),
    "numpy": lambda rows: f"array([{lines(rows, ', ', '[', '],').removesuffix(',')}])",
    "tuples": lambda rows: str(tuple(map(tuple, as_values(rows)))),
    "flat list": lambda rows: f"So: {[cell for row in as_values(rows) for cell in row]}",
    "json": lambda rows: json.dumps({"confidence": 0.9, "solution": as_values(rows), "steps": 12}),
    "json strings": lambda rows: json.dumps({"grid": rows}),
    "json text": lambda rows: json.dumps({"answer": lines(rows)}),
    "json by rows": lambda rows: json.dumps({f"row_{n}": row for n, row in enumerate(as_values(rows), 1)}),
    "json indented": lambda rows: json.dumps({"answer": as_values(rows)}, indent=2),
    "markdown, numbered": lambda rows: markdown(labelled(rows, "**%d**"), ["", *numbers(len(rows[0]))], ":-:"),
    "markdown, numbered columns": lambda rows: markdown(rows, numbers(len(rows[0]))),
    "markdown, named": lambda rows: markdown(labelled(rows, "R%d"), ["Row", *numbers(len(rows[0]), "Col %d")]),
    "markdown, no header": lambda rows: markdown(rows[1:], rows[0]),
    "markdown, empty header": lambda rows: markdown(rows, [" "] * len(rows[0])),
    "bold": lambda rows: lines(each_cell(rows, "**%s**", 2)),
    "italic": lambda rows: lines(each_cell(rows, "*%s*", 2), " | ", "| ", " |"),
    "bracketed": lambda rows: lines(each_cell(rows, "[%s]", 3)),
    "bullets": lambda rows: lines(rows, " ", "- "),
    "numbered list": lambda rows: lines(rows, " ", "{n}. "),
    "numbered": lambda rows: lines(rows, " ", "{n}: "),
    "lettered": lambda rows: lines(rows, " ", "{a}: "),
    "bold labels": lambda rows: lines(rows, ", ", "* **Row {n}:** [", "] ✓"),
    "labels in a line": lambda rows: "I get " + lines(rows, ", ", "row {n} is ").replace("\n", ", ") + ".",
    "remarks": lambda rows: lines(rows, " ", end="   <- all different"),
    "quoted": lambda rows: lines(rows, " ", "> `", "`"),
    "latex in a line": lambda rows: latex(each_cell(rows, r"\textcolor{red}{\mathbf{%s}}", 2), " "),
    "html": lambda rows: f"<table>{lines(each_cell(rows, '<td>%s</td>'), '', '<tr>', '</tr>')}</table>",
    "chinese": lambda rows: lines(rows, "，", "第{n}行："),
}

# For cells of one character.
PACKED_SPELLINGS: dict[str, Callable[[Rows], str]] = {
    "one line": lambda rows: f"The solution is {''.join(map(''.join, rows))}.",
    "packed rows": lambda rows: lines(rows, ""),
    "packed rows in a line": lambda rows: lines(rows, "").replace("\n", " "),
    "packed json": lambda rows: json.dumps(list(map("".join, rows))),
    "packed boxes": lambda rows: ruled(rows, "|", "---+---+---", edge=False).replace(" ", ""),
    "packed list": lambda rows: lines(rows, "", "{n}. "),
    "boxed line": lambda rows: r"\boxed{" + "".join(map("".join, rows)) + "}",
}
