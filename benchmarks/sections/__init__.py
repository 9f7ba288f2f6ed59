"""The parts of the table. A section takes the settings and yields rows; its docstring is its help."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from benchmarks.sections import (
    book,
    canonical,
    cases,
    census,
    explaining,
    features,
    generate,
    judge,
    large,
    latin,
    links,
    long_file,
    magic,
    methods,
    nested,
    rating,
    single,
    startup,
    sudoku,
    sums,
    survo,
    threads,
    variants,
    web,
)
from benchmarks.settings import Settings

SECTIONS: dict[str, Callable[[Settings], Iterator[NamedTuple]]] = {
    "sudoku": sudoku.run,
    "large": large.run,
    "variants": variants.run,
    "threads": threads.run,
    "file": long_file.run,
    "survo": survo.run,
    "single": single.run,
    "magic": magic.run,
    "methods": methods.run,
    "links": links.run,
    "judge": judge.run,
    "canonical": canonical.run,
    "rating": rating.run,
    "nested": nested.run,
    "explaining": explaining.run,
    "sums": sums.run,
    "generate": generate.run,
    "latin": latin.run,
    "census": census.run,
    "book": book.run,
    "web": web.run,
    "features": features.run,
    "startup": startup.run,
    "cases": cases.run,
}
