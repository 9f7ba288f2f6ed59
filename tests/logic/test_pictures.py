from string import ascii_lowercase
from xml.etree import ElementTree

import numpy as np
import pytest
import samples
from support import HARD_SUDOKU, SUDOKU

import gridwright as gw
from gridwright.core.drawing import Drawing, Label
from gridwright.formats.records import puzzle_from
from gridwright.render import pictures
from gridwright.render.sheet import Sheet
from gridwright.render.svg import svg

SVG = "{http://www.w3.org/2000/svg}"


def texts(picture):
    return [element.text for element in ElementTree.fromstring(picture).iter(f"{SVG}text")]


@pytest.mark.parametrize("seed", range(20))
def test_a_puzzle_shows_its_givens_and_sums(seed):
    record = samples.any_record(np.random.default_rng(seed))
    puzzle = puzzle_from(record, None)
    wanted = [
        *puzzle.givens[puzzle.givens > 0],
        *record.get("row_sums", ()),
        *(cage["sum"] for cage in record.get("cages", ())),
    ]
    # A cage in several pieces has a letter after its sum.
    assert set(map(str, wanted)) <= {text.rstrip(ascii_lowercase) for text in texts(puzzle._repr_svg_())}


def test_a_step_shows_its_eliminations_links_and_sentence():
    board = gw.Sudoku(HARD_SUDOKU).explain().crux.board
    marks = [[board.candidates(9 * row + column) for column in range(9)] for row in range(9)]
    steps = gw.Sudoku(HARD_SUDOKU, entries=board.grid, candidates=marks).available_steps()
    for step in {step.technique: step for step in steps}.values():
        picture = ElementTree.fromstring(step._repr_svg_())
        struck = [circle for circle in picture.iter(f"{SVG}circle") if circle.get("stroke") == pictures.VERMILION]
        arrows = [line for line in picture.iter(f"{SVG}polyline") if line.get("stroke") == pictures.BLUE]
        assert len(struck) == len(step.eliminations) + bool(step.eliminations)  # one is in the legend
        assert bool(arrows) == bool(step.finding.chains)
        assert bool(arrows) == bool({"makes true", "makes false"} & set(texts(step.svg())))
        assert " ".join(" ".join(texts(step.svg())).split()).endswith(" ".join(str(step).split()))


def test_a_cell_with_too_many_candidates_sums_up_what_is_ruled_out():
    step = gw.Survo([21, 57, 93, 129, 165, 201], [96, 102, 108, 114, 120, 126]).hint().step
    shapes = pictures.step_shapes(step, Sheet(step.board.rules))
    places = [shape.at for shape in shapes if isinstance(shape, Label)]
    assert len(step.eliminations) > 25 and len(set(places)) == len(places)
    assert [shape.text for shape in shapes if isinstance(shape, Label)].count("7–36") == 6


def test_text_stays_text():
    text = '<script>"&</script>'
    assert texts(svg(Drawing(9, 9, [Label((0, 0), text + "\x00", 9, "#000000")], text))) == [text + " "]


def test_a_player_s_marks_are_drawn():
    marks = [[[1, 2, 4] if (row, column) == (0, 2) else [] for column in range(9)] for row in range(9)]
    assert len(texts(gw.Sudoku(SUDOKU, candidates=marks).svg())) == len(texts(gw.Sudoku(SUDOKU).svg())) + 3
