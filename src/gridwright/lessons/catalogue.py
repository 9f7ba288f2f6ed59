"""The lessons, in chapters. Their words are in `lessons.toml`, and all else comes from the techniques."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from gridwright.core.parts import Feature
from gridwright.core.values import named_choice
from gridwright.families.family import Record
from gridwright.logic.ladders import every_technique, ladder_with
from gridwright.logic.names import ALIASES
from gridwright.logic.path import CASE_SPLIT, CASE_SPLIT_RATING
from gridwright.logic.technique import Need

_CLASSIC = Need.FULL_GROUPS | Need.BOXES | Need.FEW_NUMBERS | Need.SMALL_GRID


class Lesson(NamedTuple):
    technique: str
    rating: float  # of its easiest form
    idea: str
    tip: str
    other_names: list[str]
    puzzles: dict[str, Record]  # what to generate for practice, by name; none for a technique of classic Sudoku


class Chapter(NamedTuple):
    title: str
    about: str
    lessons: list[Lesson]


def _ratings() -> dict[str, float]:
    """As in classic Sudoku, where a technique is used there."""
    techniques = (*ladder_with(_CLASSIC, Feature(0)).techniques, *every_technique().techniques)
    return {technique.name: technique.rating for technique in reversed(techniques)} | {CASE_SPLIT: CASE_SPLIT_RATING}


@cache
def chapters() -> list[Chapter]:
    """In the order in which players learn them. Within each, the easiest lesson comes first."""
    written, ratings = tomllib.loads((files(__package__) / "lessons.toml").read_text("utf-8")), _ratings()

    def lesson(name: str, words: Record) -> Lesson:
        puzzles = {
            each: written["puzzles"][each] | {"grade": grade} for each, grade in words.get("puzzles", {}).items()
        }
        other_names = [*ALIASES.get(name, ()), *words.get("also", ())]
        return Lesson(name, ratings[name], words["idea"], words["tip"], other_names, puzzles)

    def chapter(title: str, about: str, lessons: Record) -> Chapter:
        return Chapter(title, about, sorted(map(lesson, lessons, lessons.values()), key=lambda each: each.rating))

    return [chapter(**each) for each in written["chapters"]]


@cache
def lessons() -> dict[str, Lesson]:
    return {lesson.technique: lesson for chapter in chapters() for lesson in chapter.lessons}


def lesson_on(technique: object) -> Lesson:
    return lessons()[named_choice(technique, lessons(), "the technique")]
