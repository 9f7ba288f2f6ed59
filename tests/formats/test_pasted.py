"""Puzzles as they arrive from chats, mails, sheets and data frames: each must read as its clean form does."""

import csv
import io
import json
import re
import textwrap
from urllib.parse import quote

import pytest
from support import ROOT, SUDOKU, run

import gridwright as gw

ISS = ".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Cage~4~R2C1~R3C2.~R2C4_2~R4C1_4~R4C3_2"
TOWERS = "4:2/1/3/2/1/3/2/2/2/3/3/1/3/1/2/2"
SURVO = ". . 8\n. . 5\n6 7\n"
FUTOSHIKI = "futoshiki:1........:>_____<_____"
SKYSCRAPERS = "skyscrapers:................:.2.42...21......"
CALCUDOKU = "calcudoku:....:oo__:3+.2*."


def rules(source, kind=None):
    stream = io.BytesIO(source.encode() if isinstance(source, str) else source)
    return [(each.kind, each.givens.tolist(), each.settings()) for each in gw.read(stream, kind)]


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(rows):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in rows:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def as_text(source):
    return run("convert", "-", "--format", "text", stdin=source).stdout


@pytest.fixture(scope="module")
def links():
    return [
        *(gw.to_link(next(gw.parse(ISS)), program) for program in ("fpuzzles", "sudokupad")),
        f"https://sigh.github.io/Interactive-Sudoku-Solver/?q={ISS}",
        f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/towers.html#{TOWERS}",
    ]


@pytest.mark.parametrize(
    "form", ["<@>", '"@"', "“@”", "`@`", "**@**", "[mine](@)", "Try @.", "(see @)", "> > @", "[9:03] Ann: @", "@\tEasy"]
)
def test_a_link_or_an_id_is_found_among_words(links, form):
    for link in *links, ISS, TOWERS:
        assert rules(form.replace("@", link)) == rules(link)


@pytest.mark.parametrize(
    "saved",
    [
        lambda link: f"[{link}]({link})",
        lambda link: f'<a href="{link}">mine</a>',
        lambda link: f"Hi,\n\nhere it is:\n{link}\n\nBest,\nAnn\n",
        lambda link: f"https://mail.example/?url={quote(link, safe='')}&data=05",
        lambda link: f"{link[:70]}\u200b{link[70:]}",
        lambda link: f"[{{000214A0}}]\r\nProp3=19,11\r\n[InternetShortcut]\r\nIDList=\r\nURL={link}\r\n",
        lambda link: f'<?xml version="1.0"?>\n<plist><dict>\n<key>URL</key>\n<string>{link}</string></dict></plist>',
        lambda link: as_csv([["link", "name"], [link, "mine"]]),
    ],
)
def test_a_link_is_read_as_programs_pass_it_on(links, saved):
    for link in links:
        assert rules(saved(link)) == rules(link)


@pytest.mark.parametrize("width", [70, 72, 76, 78])
def test_wrapped_links_are_joined_and_keep_their_neighbours(links, width):
    lines = [f"> {part}" for link in links for part in re.findall(f".{{1,{width}}}", link)]
    assert rules("\n".join([*lines, SUDOKU])) == rules("\n".join([*links, SUDOKU]))


def test_a_wrapped_text_is_never_read_in_part():
    for width in range(30, len(ISS)):
        assert rules("\n".join(re.findall(f".{{1,{width}}}", ISS))) == rules(ISS)
    with pytest.raises(gw.InvalidInput):
        rules(f"Try {ISS[:37]}…")


@pytest.mark.parametrize("form", ["7,@", '"@"', "7\t@\teasy", "Try `@`"])
def test_a_latin_line_keeps_its_clues_among_other_fields(form):
    for line in FUTOSHIKI, SKYSCRAPERS, SKYSCRAPERS.capitalize():
        assert rules(form.replace("@", line)) == rules(line.lower())


@pytest.mark.parametrize("line", [FUTOSHIKI, SKYSCRAPERS, CALCUDOKU])
def test_a_drawing_is_read_under_any_title_that_names_it(line):
    name, drawn = as_text(line).split("\n", 1)
    for text in (
        f"{name} 12 (easy):\n\n{drawn}Good luck!",
        f"# {name.lower()}\n```\n{drawn}```",
        f"{name}\n========\nby Ann\n\n# easy\n```text\n{drawn}```",
        textwrap.indent(f"{name}\n{drawn}", "> "),
        f"{name}\n{drawn}".replace(" ", "\xa0").replace("-", "–"),
        f"{name}\n{drawn}".replace("|", "│").replace("--", "──").replace("+─", "┼─"),
        as_csv([["id", "puzzle"], ["a", f"{name}\n{drawn}"]]),
    ):
        assert rules(text) == rules(line)
    assert rules(drawn, name.lower()) == rules(line)


@pytest.mark.parametrize("grid", ["1 > . .\n^\n.   . .\n.   . .", "1,>,0,,0\n^,,,,\n0,,0,,0\n,,,,\n0,,0,,0"])
def test_a_futoshiki_needs_no_boxes_but_needs_its_name(grid):
    assert rules(f"Futoshiki\n{grid}") == rules(grid, "futoshiki") == rules(FUTOSHIKI)
    with pytest.raises(gw.InvalidInput, match="--kind futoshiki"):
        rules(grid)
    with pytest.raises(gw.InvalidInput, match="straight below a cell"):
        rules("1 > . .\n ^\n.   . .\n.   . .", "futoshiki")


@pytest.mark.parametrize(
    "saved",
    [
        lambda lines: "\n".join(f"\t{line}" for line in lines),
        lambda lines: "\n".join(f"{line},," for line in lines),
        lambda lines: as_csv(([line] for line in lines), quoting=csv.QUOTE_ALL),
        lambda lines: as_workbook([line] for line in lines),
        lambda lines: as_csv([["kind", "puzzle"], ["futoshiki", "\n".join(lines[2:])]]),
        lambda lines: "\n".join(lines).replace("^", "∧").replace("v", "∨"),
    ],
)
def test_a_sign_stays_below_its_cell(saved):
    lines = ["Futoshiki", "by Ann", "1 .<.", "  ^", ". . .", "    v", ". . ."]
    assert rules(saved(lines)) == rules("futoshiki:1........:_<______<__>")


def test_clues_around_a_grid_may_have_blanks_and_a_byline():
    *lines, _ = as_text(SKYSCRAPERS).splitlines()
    assert rules("\n".join([*lines, "    2   .   -   ."]).replace("\n  |", "\n. |")) == rules(SKYSCRAPERS)
    sheet = "Skyscrapers\nby Ann\n,,2,,4\n2,3,,,\n1,,,,\n,,,,\n,,,,\n,2,,,"
    assert rules(sheet) == rules(SKYSCRAPERS.replace(":.", ":3", 1))


def test_a_puzzle_between_a_title_and_a_drawing_is_kept():
    name, drawn = as_text(FUTOSHIKI).split("\n", 1)
    assert rules(f"{name}\n{SUDOKU} by Ann Other\n{name}\n{drawn}") == rules(f"{SUDOKU}\n{FUTOSHIKI}")


def test_skyscrapers_in_a_sheet_may_have_a_side_without_clues():
    assert rules("Skyscrapers\n,,2,,4\n2,,,,\n1,,,,\n,,,,\n,,,,\n,2,,,") == rules(SKYSCRAPERS)
    with pytest.raises(gw.InvalidInput, match="write 0"):
        rules("Skyscrapers\n,,2,,4\n2,,,,\n1,,,,\n,,,,\n3,,,,")


def test_written_blanks_show_where_the_clues_of_skyscrapers_are():
    rows = [["", "", "2", "", ""], ["2", *"...."], ["1", *"...."], ["", *".1.."], ["", *"...."]]
    typed = "\n".join(" ".join(cell or " " for cell in row).rstrip() for row in rows)
    for saved in typed, as_csv(rows), as_workbook(rows):
        assert rules(saved, "skyscrapers") == rules("skyscrapers:.........1......:.2......21......")


@pytest.mark.parametrize(
    "text",
    [
        f"Numbers: 2 3 4 4\n{SURVO}",
        f"{SURVO}\nUse the numbers 2, 3, 4 and 4.",
        f"{SURVO}Numbers: 2 3 4 4".replace(" ", "\xa0"),
        "0 0 8 / 0 0 5 / 6 7\nNumbers: 2 3 4 4",
        ",,8,,\n,,5,,\n6,7,,,\nNumbers:,2,3,4,4",
        '0,0,8\n0,0,5\n6,7,\n"Numbers: 2, 3, 4, 4",,',
        f'id,puzzle\na,"{SURVO}Numbers: 2 3 4 4"',
        'row_sums,column_sums,numbers\n"[8, 5]",6 7,2 3 4 4',
    ],
)
def test_a_survo_table_keeps_its_numbers(text):
    assert rules(text) == rules('{"row_sums": [8, 5], "column_sums": [6, 7], "numbers": [2, 3, 4, 4]}')


def test_numbers_above_each_table_go_with_the_one_below():
    first, second = rules(f"Numbers: 2 3 4 4\n{SURVO}\nNumbers: 1 4 4 4\n{SURVO}")
    assert (first[2]["numbers"], second[2]["numbers"]) == ([2, 3, 4, 4], [1, 4, 4, 4])
    assert rules(f"Use the numbers 1, 2, 3, 4, 5, 6, 7, 8 and 9.\n{SUDOKU}") == rules(SUDOKU)


def test_further_rules_are_read_or_reported():
    text, record = as_text(ISS), next(gw.parse(ISS)).record()
    note = next(line for line in text.splitlines() if "Further" in line)
    for pasted in (
        text.replace(" ", "\xa0"),
        textwrap.indent(text, "> "),
        as_csv([line] for line in text.splitlines()),
        as_csv([["id", "puzzle"], ["a", text]]),
        as_csv([["id", "puzzle"], ["a", json.dumps(record, indent=1)]]),
        json.dumps(record, indent=1).replace(" ", "\xa0"),
        f".......2....4.2.\n{note}",
        f"{note}\n.......2....4.2.",
    ):
        assert rules(pasted) == rules(ISS)
    for loose in note, f"{json.dumps(record)}\n{note}":
        with pytest.raises(gw.InvalidInput, match="belong to no puzzle"):
            rules(loose)


def test_a_comment_that_names_the_kind_outlasts_a_title():
    assert rules("# latin\n# by Ann\nMonday\n1 2 . .\n2 . . 3\n. . 1 .\n. 3 . .")[0][0] == "latin"


def test_records_survive_a_data_frame():
    pandas = pytest.importorskip("pandas")
    clean = "\n".join(
        [ISS, "", FUTOSHIKI, CALCUDOKU, "0 0 3 / 0 0 7 / 4 6", (ROOT / "examples/kakuro.txt").read_text()]
    )
    frame = pandas.DataFrame(puzzle.record() for puzzle in gw.parse(clean))
    assert rules(frame.to_csv()) == rules(frame.to_parquet()) == rules(clean)
    with pytest.raises(gw.InvalidInput, match="there is no field"):  # pandas gives each type the others' fields
        rules(pandas.read_parquet(io.BytesIO(frame.to_parquet())).to_json(orient="records"))
    gridless = frame[3:].drop(columns="givens")
    assert rules(gridless.to_csv()) == rules(gridless.to_parquet()) == rules(clean)[3:]


def test_a_table_of_answers_is_read_as_sheets_save_it(tmp_path):
    pandas = pytest.importorskip("pandas")
    puzzles, answers = "1.3..4....4.4..1\n\n" * 2, tmp_path / "answers"
    rows = [["a", "So:\n1234\n3412\n2143\n4321"], ["b", "No idea"]]

    def verdicts(data, column="reply"):
        answers.write_bytes(data.encode() if isinstance(data, str) else data)
        result = run("check", "-", answers, "--answer-column", column, "--format", "line", stdin=puzzles)
        return [line.split()[0] for line in result.stdout.splitlines()] or result.stderr

    frame = pandas.DataFrame(rows, columns=["id", "reply"])
    for saved in (
        as_csv([["Run 3"], [], ["ID", "Reply "], *rows, ["", ""], ["", ""]], delimiter=";"),
        f"```json\n{frame.to_json(orient='records', lines=True)}```\n",
        frame.to_parquet(),
    ):
        assert verdicts(saved) == ["valid", "wrong"]
    assert "no column or key 'output'" in verdicts(frame.to_json(orient="records", lines=True), "output")


def test_a_reply_is_found_beside_a_nan(tmp_path):
    reply = {"reply": "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1", "draft": "[[1,1,1,1],[1,1,1,1],[1,1,1,1],[1,1,1,1]]"}
    (answers := tmp_path / "answers").write_text(json.dumps(reply | {"seconds": float("nan")}))
    result = run("check", "-", answers, "--answer-column", "reply", "--format", "line", stdin="1.3..4....4.4..1")
    assert result.stdout.startswith("valid")


@pytest.mark.parametrize(
    "saved",
    [
        lambda lines: "\n# a remark\n".join(lines),
        lambda lines: "\n".join(f"- {line}" for line in lines),
        lambda lines: as_csv(([line, "", ""] for line in lines), quoting=csv.QUOTE_ALL),
        lambda lines: as_workbook([line] for line in lines),
    ],
)
def test_the_lines_of_one_puzzle_stay_together(saved):
    with pytest.warns(UserWarning, match="s 1 to . were read as one puzzle"):
        assert rules(saved(re.findall(r"\.[^.]+", ISS))) == rules(ISS)


def test_puzzles_of_several_lines_keep_their_titles_and_their_order():
    lines = ISS.replace(".", "\n.")
    with pytest.warns(UserWarning, match="lines (2 to 5|7 to 10) were"):
        assert rules(f"# One{lines}\n# Two{lines}\n{as_text(FUTOSHIKI)}\n\n") == rules(ISS) * 2 + rules(FUTOSHIKI)


def test_towers_keep_the_givens_that_a_sheet_cut_off():
    for saved in f"{TOWERS};a2n;;", f"{TOWERS},a2n,,", as_workbook([["Monday", TOWERS, "a2n", "easy"]]):
        assert rules(saved) == rules(f"{TOWERS},a2n") != rules(TOWERS)
    assert rules(f"{TOWERS};7;easy") == rules(TOWERS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#,4\\,7\\,#\n\\3,,,16\\\n\\16,,,\n#,8,,", "line 4: r4c1 has 3 white cells"),
        ("# 4\\ 7\\ #\n\\3 . . 16\\\n\\16 . . .\n# 8 . .", "line 4: r4c1 has 3 white cells"),
        ("X,4/,7/,X\n/3,,,16/\n/16,,,\nblock,/8,,", "line 4: 'block' is not a clue"),
        ("#,#,23/,12/\n#,07-Apr,,\n/9,,,\n/9,,,", "line 2: '07-Apr' is not a clue"),
        ('{"kind": "latin", "size": 4, "constraints": [{"type": "anti_king"}], "constraints": []}', "comes twice"),
        ("<!DOCTYPE html>\n<table><tr><td>1", "this is a web page"),
        ("https://example.org/puzzles/js/keen.html#6de%23123456789", "only a random seed"),
    ],
)
def test_what_would_be_lost_is_reported(text, message):
    with pytest.raises(gw.InvalidInput, match=message):
        rules(text)


def test_words_that_state_no_rule_change_nothing():
    for text in f"After the KenKen\n{as_text(SUDOKU)}", f"Numbers: 30\n{SUDOKU}\nNumbers: 30":
        assert rules(text) == rules(SUDOKU)


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ('{"kind": "skyscrapers", "size": 4, "top": [2, 1, 3, 2]}', "a Skyscrapers puzzle without any clues"),
        ('{"givens": "1...............", "clues": [{"type": "thermo", "cells": ["r1c1", "r1c2"]}]}', "'thermo'"),
        (as_csv([["puzzle", "extra"], [SUDOKU, [{"type": "arrow"}]]]), "'arrow'"),
        ("# 4\\ 7\\ #\n\\3 . . 16\\\n\\16 . . .\n# \\8 . . // last", "a 3×4 Kakuro that ends at line 3"),
        (",,,,2,\n,.,.,.,.,\n1,.,.,.,.,\n,.,1,.,.,1\n,.,.,.,.,\n,,2,,,", "a 6×6 Sudoku"),
        (as_csv([["type", "puzzle"], ["futoshiki", SUDOKU]]), "'futoshiki'"),
    ],
)
def test_clues_that_seem_lost_make_the_reading_a_guess(text, guess):
    (puzzle,) = gw.parse(text)
    assert puzzle.origin.guess.endswith(guess)


def test_a_drawing_in_a_cell_stays_in_its_row():
    table = as_csv([["id", "puzzle", "by"], *([name, as_text(FUTOSHIKI).strip(), "Ann"] for name in "ab")])
    assert [(each.kind, each.extra["id"], each.extra["by"]) for each in gw.parse(table)] == [
        ("futoshiki", name, "Ann") for name in "ab"
    ]
