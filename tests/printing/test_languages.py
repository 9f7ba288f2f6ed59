"""No catalogue lacks a message, and no name or rule lacks a message."""

import ast
import random
import re
from contextlib import suppress

import numpy as np
import polib
import pytest
from plain_rules import BUILT_IN_TYPES, random_record
from support import ROOT, SUDOKU

import gridwright as gw
from benchmarks.proofs import Proof
from gridwright.cli import book_options
from gridwright.magic.kinds import TYPES
from gridwright.render.fonts import Fonts
from gridwright.render.language import FOLDER, LANGUAGES, language_named, sentences

every_translation = pytest.mark.parametrize("code", LANGUAGES[1:])


def catalogue(code):
    return {(entry.msgctxt, entry.msgid): entry.msgstr for entry in polib.pofile(str(FOLDER / f"{code}.po"))}


@pytest.fixture(scope="module")
def puzzles():
    rng, made = random.Random(0), []
    for kind, cls in BUILT_IN_TYPES.items():
        for _ in range(12):
            record = random_record(rng, kind, cls.fields, (9, 9), range(1, 10))
            with suppress(gw.InvalidInput):
                made.append(gw.Sudoku(np.zeros((9, 9), int), constraints=[record]))
    for numbers in None, range(1, 30), [*range(2, 34, 2)]:
        made += [gw.Magic(order=4, type=name, numbers=numbers) for name in TYPES]
    made += [gw.Survo([3, 7], [4, 6]), gw.Survo([5, 8], [6, 7], numbers=[2, 3, 4, 4])]
    made += [gw.Sudoku("." * 81, diagonals=True, windows=True), *gw.read(ROOT / "examples/marks.txt")]
    requests = [(kind, {}) for kind in ("kakuro", "latin", "calcudoku", "futoshiki", "skyscrapers")]
    for kind, options in *requests, ("calcudoku", {"hidden_operators": True}), ("sudoku", {"jigsaw": True}):
        made += gw.generate(kind, size=6, seed=1, rating=False, **options)
    return made


@every_translation
def test_no_catalogue_lacks_a_message_or_a_letter(code):
    messages = catalogue(code)
    assert messages.keys() == catalogue("en").keys()
    for (_, english), translated in messages.items():
        assert translated and set(re.findall(r"{\w+}", english)) == set(re.findall(r"{\w+}", translated)), english
    assert Fonts().printable("".join(messages.values()), "a message")


def test_every_message_in_the_source_is_listed():
    trees = [ast.parse(path.read_text("utf-8")) for path in (ROOT / "src/gridwright/render").rglob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    said = [call.args[0] for call in calls if ast.unparse(call.func).split(".")[-1] == "say"]
    texts = {node.value for argument in said for node in ast.walk(argument) if isinstance(node, ast.Constant)}
    assert len(texts) > 10 and texts | {grade.capitalize() for grade in gw.Grade} <= {key for _, key in catalogue("en")}
    assert book_options.LANGUAGES == LANGUAGES


@every_translation
def test_every_rule_is_translated_with_its_numbers(code, puzzles):
    language = language_named(code)
    rules = {rule for puzzle in puzzles for rule in sentences(puzzle.instructions)}
    assert [rule for rule in rules if language.translation(rule) is None] == []
    for rule in (rule for rule in rules if "divided by 3." not in rule and "Every 5" not in rule):
        assert set(re.findall(r"\d+", rule)) <= set(re.findall(r"\d+", language.rules(rule))), rule


def test_every_name_is_translated(puzzles):
    """In Japanese, since a name may rightly be the same in the others."""
    assert {puzzle.name for puzzle in puzzles if language_named("ja").name(puzzle.name) == puzzle.name} == set()


def test_sentences_are_put_together():
    killer = gw.Sudoku(
        "." * 81, diagonals=True, constraints=[{"type": "whisper", "difference": 5, "cells": ["r1c1", "r1c2"]}]
    )
    german = language_named("de")
    assert german.name(killer.name) == "Sudoku (Diagonalen, Flüsterlinien)"
    assert german.rules(killer.instructions).startswith(
        "Jede Zeile, Spalte, Box und markierte Diagonale enthält die Zahlen 1 bis 9. Grüne Linie"
    )
    assert german.rules("A rule of my own.") == "A rule of my own."


@pytest.mark.parametrize(
    ("code", "words"), [("fi", "Tehtäviä Helppo Ratkaisut"), ("ro", "Ușor Soluții"), ("ja", "数独 解答")]
)
def test_a_book_in_another_language(code, words):
    proof = Proof(gw.to_pdf(gw.Sudoku(SUDOKU), language=code))
    text = f"{proof.words(1)} {proof.words(2)}"
    assert all(word in text for word in words.split()) and not re.search("Every|Easy|Answers", text)
    assert not proof.loose_fonts()
