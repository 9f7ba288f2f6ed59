"""Where compiled kernels are kept between runs."""

import contextlib
import functools
import hashlib
import os
import pickle
import sys
import tempfile
import threading
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import FunctionCache

from gridwright.kernels import clock

PACKAGE = Path(__file__).parent.parent
_SETTING_LOCK = threading.Lock()  # another thread that put the setting back would send our files to the working folder
_UNUSABLE = (OSError, EOFError, pickle.UnpicklingError)  # a full disk, or a file cut short by a power failure


def user_folder() -> Path:
    if chosen := os.environ.get("GRIDWRIGHT_CACHE"):
        return Path(chosen)
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home(), "gridwright")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "gridwright")


def _fingerprint() -> str:
    """Numba watches only a kernel's own file, so the folder's name covers every file that it might call."""
    digest = hashlib.sha256(repr((numba.__version__, numba.config.BOUNDSCHECK)).encode())
    for source in sorted(PACKAGE.rglob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


@functools.cache
def folder() -> Path | None:
    """This version's folder in the user's cache, or None if it cannot be written."""
    try:
        path = user_folder() / _fingerprint()
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except (OSError, RuntimeError):  # RuntimeError: the user has no home
        return None
    return path


def attach(compiled: Any, function: Callable[..., Any]) -> None:
    """Let Numba keep what it makes of the function, if there is a folder for that."""
    if path := folder():
        compiled._cache = KernelCache(function, path)


class KernelCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache, in our folder, and safe when two first runs share it or the disk is full."""

    def __init__(self, function: Callable[..., Any], path: Path) -> None:
        # The setting is global, and must not move the caches of the user's own Numba functions.
        with _SETTING_LOCK:
            users_setting, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(path)
            try:
                super().__init__(function)
            finally:
                numba.config.CACHE_DIR = users_setting
        # Numba numbers the files from 1, so two processes could give one name to different signatures.
        self._cache_file._data_name = lambda _: f"{function.__name__}-{uuid.uuid4().hex}.nbc"

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            compiled = super().load_overload(signature, context)
        except _UNUSABLE:
            compiled = None
            with contextlib.suppress(OSError):
                self.flush()
        if compiled is None:
            for notify in clock.on_compile:
                notify()
        return compiled

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with contextlib.suppress(*_UNUSABLE):
            super().save_overload(signature, compiled)
