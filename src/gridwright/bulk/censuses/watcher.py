"""Who is told how a census goes."""

import logging


class Watcher:
    """This one logs the notices, which Python prints unless told otherwise."""

    def notice(self, message: str) -> None:
        logging.getLogger("gridwright").warning(message)

    def progress(self, done: int, total: int, seconds_left: float) -> None:
        """Called after each shard."""
