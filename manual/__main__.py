"""Rewrite the page and the pictures in docs/ that are made from the code."""

from pathlib import Path

from gridwright.render.svg import svg
from manual.lessons import lessons_page
from manual.pictures import families, gallery
from manual.reference import reference

DOCS = Path(__file__).parents[1] / "docs"

made = {"constraint-types.md": reference(), "constraints.svg": svg(gallery()), "families.svg": svg(families())}
made["lessons.md"] = lessons_page()
for name, text in made.items():
    (DOCS / name).write_text(text, encoding="utf-8", newline="\n")
