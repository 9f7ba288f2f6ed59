"""`gridwright serve`."""

import sys

import click

from gridwright.cli import options
from gridwright.cli.usage import command, option

DEFAULT_PORT = 8765


@command(examples=["serve --port 0 --no-browser"])
@option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"By default {DEFAULT_PORT}; 0 takes any free port.",
)
@options.timeout_for("one request")
@option("--browser/--no-browser", default=None, help="Open the page. By default, only from a terminal.")
def serve(port: int, timeout: float, browser: bool | None) -> None:
    from gridwright.cli.exits import exit_after
    from gridwright.cli.report import ANSWERED
    from gridwright.web.server import Server

    def work() -> int:
        server = Server(port, timeout)
        click.echo(f"Gridwright is at {server.address} (Ctrl-C stops it)")
        if sys.stdout.isatty() if browser is None else browser:
            click.launch(server.address)
        server.run()
        return ANSWERED

    exit_after(work, None)
