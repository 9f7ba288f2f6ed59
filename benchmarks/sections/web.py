from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from benchmarks import samples, table
from benchmarks.checks import require
from benchmarks.server import Request, Server, served
from benchmarks.settings import Settings

HINT_SECONDS, NEW_SECONDS = 0.05, 0.2
PUZZLES, REQUESTS, CLIENTS, WARM_ROUNDS = 41, 2000, 8, 2
MEMORY_NOISE = 5  # MB; the allocator's own ups and downs


MIX = [
    *(Request(name, samples.NEWSPAPER) for name in ("read", "view", "marks", "check", "hint", "walk?frame=2")),
    *(Request(name, samples.SURVO_188) for name in ("view", "series", "hint", "walk?method=matrix&frame=2")),
    Request("hint", samples.DURER),
    Request("generate", {"grade": "easy"}),
    Request("book", {"puzzles": [samples.NEWSPAPER]}),
    Request("read", "no puzzle", is_good=False),
    Request("hint", {"kind": "sudoku", "givens": [[1, 2], [3]]}, is_good=False),
    Request("view", samples.SURVO_188 | {"entries": [[99] * 4] * 4}, is_good=False),
    Request("generate", {"size": 10**9}, is_good=False),
    Request("book", {"puzzles": [None]}, is_good=False),
    Request("walk?frame=0", samples.SURVO_188, is_good=False),
    Request("nothing", {}, is_good=False),
]


def run(settings: Settings) -> Iterator[table.Row]:
    """the web page's server: a hint, a new puzzle, and good and bad requests from several clients at once"""
    with served() as server:
        orders = [Request("generate", {"grade": "hard", "seed": settings.seed + index}) for index in range(PUZZLES)]
        seconds, answers = server.timed_answers(orders)
        yield table.within_time("Web, a new hard Sudoku, median", seconds, NEW_SECONDS)
        seconds, hints = server.timed_answers([Request("hint", answer["puzzles"][0]["record"]) for answer in answers])
        require(all(hint["step"] for hint in hints), "a hint has no step")
        yield table.within_time("Web, a hint with its pictures, median", seconds, HINT_SECONDS)
        yield from _under_load(server)


def _under_load(server: Server) -> Iterator[table.Row]:
    """The first rounds give each of the server's threads its scratch space."""
    requests, failures, memory = MIX * (REQUESTS // len(MIX)), 0, []
    with ThreadPoolExecutor(CLIENTS) as clients:
        for _ in range(WARM_ROUNDS + 1):
            statuses = list(clients.map(lambda request: server.send(request)[0], requests))
            failures += sum(status >= 500 for status in statuses)
            for request, status in zip(requests, statuses, strict=True):
                require(status >= 500 or (status == 200) == request.is_good, f"status {status} for {request.name}")
            memory.append(server.megabytes())
    work, growth = f"Web, {len(requests):,} mixed requests from {CLIENTS} clients", memory[-1] - memory[-2]
    yield table.Row(f"{work}: 5xx replies", str(failures), target="0", verdict=table.verdict(not failures))
    yield table.within_memory(f"{work}: growth from {memory[-2]:.0f} MB", growth, MEMORY_NOISE)
