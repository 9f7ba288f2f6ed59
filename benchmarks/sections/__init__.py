"""The parts of the table. A section takes the settings and yields rows; its docstring is its help."""

from collections.abc import Callable, Iterator

from benchmarks.sections import (
    book,
    canonical,
    cases,
    census,
    generate,
    long_file,
    magic,
    methods,
    rating,
    single,
    startup,
    sudoku,
    sums,
    survo,
    threads,
    web,
)
from benchmarks.settings import Settings
from benchmarks.table import Row

SECTIONS: dict[str, Callable[[Settings], Iterator[Row]]] = {
    "sudoku": sudoku.run,
    "threads": threads.run,
    "file": long_file.run,
    "survo": survo.run,
    "single": single.run,
    "magic": magic.run,
    "methods": methods.run,
    "canonical": canonical.run,
    "rating": rating.run,
    "sums": sums.run,
    "generate": generate.run,
    "census": census.run,
    "book": book.run,
    "web": web.run,
    "startup": startup.run,
    "cases": cases.run,
}
