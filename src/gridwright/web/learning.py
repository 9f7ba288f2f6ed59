"""Calls that teach: the lessons, their examples and practice, and how hard a puzzle is."""

from functools import cache

import numpy as np

from gridwright.core.results import Status
from gridwright.core.words import sentence
from gridwright.families.family import Record
from gridwright.lessons.catalogue import Lesson, chapters, lesson_on
from gridwright.lessons.practice import PRACTICE, example_game, hint_with, practice_game
from gridwright.logic.rating import Grade
from gridwright.web.call import Call
from gridwright.web.pictures import step_pictures
from gridwright.web.position import cells_to_go
from gridwright.web.walks import explained, frame_of_step, links, links_in

SECONDS_TO_RATE = 20  # past them, the hardest puzzles get a lower bound
LAST_SEED = 10**18


def lessons(_: Call) -> Record:
    return {"chapters": [each._asdict() | {"lessons": list(map(_listed, each.lessons))} for each in chapters()]}


def _listed(lesson: Lesson) -> Record:
    return lesson._asdict() | {"grade": Grade.of(lesson.rating), "puzzles": list(lesson.puzzles)}


def example(call: Call) -> Record:
    return _example(lesson_on(call.query.get("technique")).technique)


@cache
def _example(technique: str) -> Record:
    game = example_game(technique)
    step = hint_with(game, technique).step
    assert step
    about = {"name": game.name, "rule": game.instructions, "easier": game.extra[PRACTICE]["easier"]}
    return about | {"text": step.text, "record": game.record()} | step_pictures(step) | links_in(step)


def practice(call: Call) -> Record:
    lesson = lesson_on(call.query.get("technique"))
    puzzle = call.choice("puzzle", lesson.puzzles) if lesson.puzzles else None
    random = np.random.default_rng(call.place("seed", LAST_SEED) if "seed" in call.query else None)
    return {"record": practice_game(lesson, puzzle, random).record()}


def rating(call: Call) -> Record:
    """It names no cell and no number."""
    found = call.puzzle().rate(SECONDS_TO_RATE)
    return {key: value for key, value in found.record().items() if key not in ("looks", "reason")}


def crux(call: Call) -> Record:
    """The techniques of the walk-through, and how far in its hardest step comes. Only `reveal` tells where that is."""
    puzzle, reveal = call.puzzle(), call.choice("reveal", ("nothing", "where"))
    explanation = explained(puzzle)
    step = explanation.crux
    if explanation.status is not Status.UNIQUE or not step:
        return {"status": explanation.status, "techniques": [], "crux": None}
    number, to_fill = explanation.steps.index(step) + 1, len(cells_to_go(explanation.start))
    told = {"technique": step.technique, "level": str(step.level), "rating": step.rating, "step": number}
    told |= {"filled": to_fill - len(cells_to_go(step.board)), "frame": frame_of_step(puzzle, number)}
    return {
        "status": explanation.status,
        "steps": len(explanation),
        "to_fill": to_fill,
        "techniques": [{"technique": name, "count": count} for name, count in explanation.counts.items()],
        "crux": told | ({"where": sentence(f"when you get there, look at {step.where}")} if reveal == "where" else {}),
    }


HANDLERS = {handler.__name__: handler for handler in (lessons, example, practice, links, rating, crux)}
