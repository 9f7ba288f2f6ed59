"""The page's lessons, as one page of the manual."""

from collections.abc import Iterator

from gridwright.lessons.catalogue import chapters

OPENING = """\
<!-- Made by `python -m manual`. Edit src/gridwright/lessons/lessons.toml, not this page. -->

# A lesson on each technique

These are the texts of the page's [Learn view](learning.md), which adds examples and practice. A *group* is a row,
column or box, and cells of one group *see* each other. The number after a name is the rating of its easiest form.
"""


def _paragraphs() -> Iterator[str]:
    for title, about, lessons in chapters():
        yield from (f"## {title}", about)
        for lesson in lessons:
            name = lesson.technique[0].upper() + lesson.technique[1:]
            yield f"**{name}** ({lesson.rating}). {lesson.idea} *{lesson.tip}*"


def lessons_page() -> str:
    return OPENING + "".join(f"\n{paragraph}\n" for paragraph in _paragraphs())
