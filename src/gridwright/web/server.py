"""The listening socket, on this computer only."""

import errno
import socket

import uvicorn

from gridwright.core.errors import InvalidInput
from gridwright.web import rehearsals
from gridwright.web.app import application

HOST = "127.0.0.1"


class Server:
    """It listens from the moment that it is made, so its address can be handed out before it runs."""

    def __init__(self, port: int, timeout: float | None) -> None:
        self._config = uvicorn.Config(
            application(timeout), log_level="warning", ws="none", lifespan="off", proxy_headers=False
        )
        self._socket = _listening(port)
        self.address = f"http://{HOST}:{self._socket.getsockname()[1]}/"

    def run(self) -> None:
        rehearsals.start()
        uvicorn.Server(self._config).run([self._socket])


def _listening(port: int) -> socket.socket:
    try:
        listener = socket.create_server((HOST, port))
    except OSError as error:
        state = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise InvalidInput(f"port {port} {state}; choose another with --port, or any free one with --port 0") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or a short reply waits 40 ms behind its headers
    return listener
