"""A real `gridwright serve`, and requests to it."""

import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from typing import Any, NamedTuple

from benchmarks.checks import require
from benchmarks.timing import timed

PATIENCE = 300  # seconds; a first run compiles


class Request(NamedTuple):
    name: str
    body: Any
    is_good: bool = True


class Server(NamedTuple):
    port: int
    process_id: int

    def send(self, request: Request) -> tuple[int, bytes]:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("POST", f"/api/{request.name}", json.dumps(request.body).encode())
            reply = connection.getresponse()
            return reply.status, reply.read()

    def timed_answers(self, requests: list[Request]) -> tuple[float, list[Any]]:
        """The median time, in a second pass."""
        for _ in range(2):
            outcomes = [timed(lambda each=request: self.send(each), time.perf_counter) for request in requests]
        require(all(status == 200 for _, (status, _) in outcomes), "a good request was refused")
        return statistics.median(seconds for seconds, _ in outcomes), [json.loads(body) for _, (_, body) in outcomes]

    def cpu_seconds(self, requests: list[Request]) -> float:
        """The server's, for these requests. Only Linux tells that; elsewhere it is the wall time."""
        its_clock = ~self.process_id << 3 | 2  # what clock_getcpuclockid returns
        clock = partial(time.clock_gettime, its_clock) if sys.platform == "linux" else time.perf_counter
        seconds, replies = timed(lambda: list(map(self.send, requests)), clock)
        require(all(status == 200 for status, _ in replies), f"a good request was refused: {requests[0].name}")
        return seconds

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.process_id)])) / 1024


@contextmanager
def served(cache: str | None = None) -> Iterator[Server]:
    """Only with a cache of its own does it compile in the background, which would disturb other timings."""
    settings = {"GRIDWRIGHT_CACHE": cache} if cache else {"GRIDWRIGHT_COMPILE_ALONE": "1"}
    command = [sys.executable, "-m", "gridwright", "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | settings) as process:
        try:
            port = re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            require(port, "the server did not start")
            yield Server(int(port[1]), process.pid)
        finally:
            process.kill()
