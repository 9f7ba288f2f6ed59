"""Where compiled kernels are kept between runs: one file for each, named by what it is made from."""

import contextlib
import functools
import hashlib
import os
import pickle
import re
import shutil
import sys
import tempfile
import time
import uuid
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import llvmlite
import numba
import numpy as np
from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.compiler_lock import global_compiler_lock

from gridwright import __version__
from gridwright.kernels import ingredients

if TYPE_CHECKING:
    from filelock import BaseFileLock

# Entered when a kernel of this name is missing from this file, and left when it is there or has failed to compile.
Awaiting = Callable[[str, Path], contextlib.AbstractContextManager[None]]

KEPT_UNUSED = 7 * 24 * 3600  # seconds; two installations may share the cache, so the other's folder must not go at once
ROOMY_FRAME = 1 << 16  # words
CHECKSUM_BYTES = 4
_FOLDER_NAME = re.compile("[0-9a-f]{16}")


def user_folder() -> Path:
    if chosen := os.environ.get("GRIDWRIGHT_CACHE"):
        return Path(chosen)
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home(), "gridwright")
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "gridwright")


@functools.cache
def folder() -> Path | None:
    """This version's folder in the user's cache, or None if it cannot be written."""
    versions = (__version__, sys.version, numba.__version__, llvmlite.__version__, np.__version__)
    try:
        path = user_folder().absolute() / hashlib.sha256(repr(versions).encode()).hexdigest()[:16]
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except (OSError, RuntimeError):  # RuntimeError: the user has no home
        return None
    _mark_used(path)
    return path


def lock(path: Path) -> "BaseFileLock":
    """One that holds among all the processes that share the cache, and lapses when its holder dies."""
    from filelock import FileLock

    return FileLock(path.with_suffix(".lock"), thread_local=False)


def attach(compiled: Any, function: Callable[..., Any], awaiting: Awaiting) -> None:
    """Let Numba keep what it makes of the function, if there is a folder for that."""
    if path := folder():
        compiled._cache = KernelCache(function, path, awaiting)
        compiled.compile = functools.partial(compiled._cache.run, compiled.compile)


class KernelCache(NullCache):  # type: ignore[misc]
    """It has no index, so first runs can share it. Machine code is loaded only if its checksum holds."""

    def __init__(self, function: Callable[..., Any], path: Path, awaiting: Awaiting) -> None:
        self._function, self._folder, self._awaiting = function, path, awaiting
        self._held = contextlib.ExitStack()

    def run(self, compile_or_load: Callable[..., Any], *arguments: Any) -> Any:
        """Numba tells a cache when compiling begins, but not when it fails."""
        with global_compiler_lock, self._held:
            return compile_or_load(*arguments)

    # CPython keeps frames in small chunks, and maps one afresh whenever the compiler's deep calls cross a chunk's end.
    # A frame that claims to be large gets a chunk with as much again to spare, which saves a tenth of the time.
    run.__code__ = run.__code__.replace(co_stacksize=ROOMY_FRAME)

    def _file(self, signature: Any, codegen: Any) -> Path:
        arguments = getattr(signature, "args", signature)
        digest = ingredients.digest(self._function, arguments, codegen.magic_tuple(), numba.config.BOUNDSCHECK)
        return self._folder / f"{self._function.__name__}-{digest}.nbc"

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        file = self._file(signature, context.codegen())
        if loaded := _load(file, context):
            return loaded
        self._held.enter_context(self._awaiting(self._function.__name__, file))
        return _load(file, context)  # another process may have made it meanwhile

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if compiled.library.has_dynamic_globals:  # addresses, which hold only in this process
            return
        payload, draft = serialize.dumps(compiled._reduce()), self._folder / f"{uuid.uuid4().hex}.part"
        with contextlib.suppress(OSError):  # a full disk
            draft.write_bytes(_checksum(payload) + payload)
            draft.replace(self._file(signature, compiled.codegen))
        _clear_unused(self._folder)


def _load(file: Path, context: Any) -> Any:
    with contextlib.suppress(OSError):
        content = file.read_bytes()
        checksum, payload = content[:CHECKSUM_BYTES], content[CHECKSUM_BYTES:]
        if payload and checksum == _checksum(payload):
            _mark_used(file)
            return CompileResult._rebuild(context, *pickle.loads(payload))
    return None


def _checksum(payload: bytes) -> bytes:
    return zlib.crc32(payload).to_bytes(CHECKSUM_BYTES)


def _mark_used(path: Path) -> None:
    with contextlib.suppress(OSError):
        os.utime(path)


@functools.cache
def _clear_unused(own: Path) -> None:
    """Delete other versions' folders, and kernels in our own, that no run has used for a long time."""
    with contextlib.suppress(OSError):
        others = [path for path in own.parent.iterdir() if _is_version_folder(path)]
        for path in [*others, *own.iterdir()]:
            if path.stat().st_mtime < time.time() - KEPT_UNUSED:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def _is_version_folder(path: Path) -> bool:
    """The user may have chosen a cache that holds other things too."""
    return bool(_FOLDER_NAME.fullmatch(path.name)) and any(path.rglob("*.nbc"))
