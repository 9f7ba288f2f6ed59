"""The routes, and the way from an HTTP request to a call and back. docs/web-api.md describes them."""

import asyncio
import json
import mimetypes
from collections.abc import Awaitable, Callable
from http import HTTPStatus

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from gridwright import __version__
from gridwright.core.errors import GridwrightError, InvalidInput, TooLarge
from gridwright.families.family import Record
from gridwright.web import books, combinations, forms, hints, learning, playing, puzzles, walks
from gridwright.web.call import Call
from gridwright.web.editor import analysis, buttons, edits
from gridwright.web.guard import guarded
from gridwright.web.streams import streamed
from gridwright.web.workers import Job, Workers

Handler = Callable[[Call], Record | bytes]  # JSON, or a PDF

MAX_BODY = 16 << 20  # bytes
SECONDS_TO_ARRIVE = 10
# Python would ask the Windows registry, and a browser refuses a module or a style sheet of the wrong type.
MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}

HANDLERS: dict[str, Handler] = {
    "read": puzzles.read,
    "generate": puzzles.generate,
    "link": puzzles.link,
    "grades": forms.grades,
    "book": books.book,
    "booklet": books.booklet,
    "view": playing.view,
    "marks": playing.marks,
    "series": combinations.series,
    "solvable": hints.solvable,
    "check": hints.check,
    "hint": hints.hint,
    "walk": walks.walk,
    **learning.HANDLERS,
    **edits.HANDLERS,
    **buttons.HANDLERS,
}


def application(timeout: float | None) -> ASGIApp:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    workers = Workers(timeout)

    async def status(_: Request) -> Response:
        return _reply({"version": __version__, **workers.status()})

    async def kinds(_: Request) -> Response:
        return _reply(forms.all_kinds())

    async def analyse(request: Request) -> Response:
        job = Job("")
        call = Call(await _body(request), {}, timeout, job.report)
        return streamed(analysis.analyse(call), lambda work: workers.run(work, job, request.is_disconnected))

    calls = [Route(f"/{name}", _endpoint(HANDLERS[name], workers, timeout), methods=["POST"]) for name in HANDLERS]
    calls.append(Route("/analyse", analyse, methods=["POST"]))
    routes = [
        Mount("/api", routes=[Route("/status", status), Route("/kinds", kinds), *calls]),
        Mount("/fonts", StaticFiles(packages=[("font_source_sans_pro", "files")])),
        Mount("/", StaticFiles(packages=[("gridwright.web", "static")], html=True)),
    ]
    return guarded(Starlette(routes=routes, exception_handlers={GridwrightError: _refusal, HTTPException: _refusal}))


def _endpoint(handler: Handler, workers: Workers, timeout: float | None) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        job = Job(request.query_params.get("ticket", ""))
        call = Call(await _body(request), dict(request.query_params), timeout, job.report)
        return await workers.run(lambda: _reply(handler(call)), job, request.is_disconnected)

    return endpoint


async def _body(request: Request) -> bytes:
    body = bytearray()
    try:
        async with asyncio.timeout(SECONDS_TO_ARRIVE):
            async for piece in request.stream():
                body += piece
                if len(body) > MAX_BODY:
                    raise TooLarge(f"a request may have {MAX_BODY >> 20} MB")
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(HTTPStatus.REQUEST_TIMEOUT, f"a request must arrive within {SECONDS_TO_ARRIVE} s") from None
    return bytes(body)


def _reply(answer: Record | bytes, status: int = HTTPStatus.OK) -> Response:
    if isinstance(answer, bytes):
        return Response(answer, media_type="application/pdf")
    return Response(json.dumps(answer, separators=(",", ":")), status, media_type="application/json")


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _reply({"error": error.detail}, error.status_code)
    statuses = {TooLarge: HTTPStatus.REQUEST_ENTITY_TOO_LARGE, InvalidInput: HTTPStatus.BAD_REQUEST}
    status = next((code for kind, code in statuses.items() if isinstance(error, kind)), HTTPStatus.UNPROCESSABLE_ENTITY)
    return _reply({"error": str(error)}, status)
