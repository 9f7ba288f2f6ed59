"""A digest of everything that a kernel is made from: its code, the parts that it calls, and the constants they read.

Numba freezes globals into compiled code, and watches none of them. Following them by name finds just what matters, so
a change to a sentence, a comment or a constraint leaves every digest as it was.
"""

import enum
import functools
import hashlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

PACKAGE = __name__.partition(".")[0]
_NEVER_COMPILED = ("ahead", "child", "children", "claims", "clock", "pool")
_PLAIN = frozenset([type(None), type(...), bool, int, float, str, bytes, range, slice])


def digest(*values: Any) -> str:
    root, digests = _Description(values), dict[FunctionType, str]()
    waiting = root.functions
    while waiting:
        if (function := waiting.pop()) not in digests:
            digests[function], called = _ingredients(function)
            waiting += called
    return _hashed([_extensions(), root.text, *digests.values()])


@functools.cache
def _extensions() -> str:
    """Our types and operators reach Numba by registration and not by name, so their files count whole."""
    sources = [path for path in sorted(Path(__file__).parent.glob("*.py")) if path.stem not in _NEVER_COMPILED]
    return _hashed([source.read_text("utf-8") for source in sources])


@functools.cache
def _ingredients(function: FunctionType) -> tuple[str, list[FunctionType]]:
    """A digest of the function itself, and those of our functions that it may call."""
    enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
    used = list(_looked_up(function.__globals__, sorted(set(_names(function.__code__)))))
    description = _Description((function.__code__, function.__defaults__, enclosed, used))
    return _hashed([description.text]), description.functions


def _hashed(texts: list[str]) -> str:
    return hashlib.blake2b("\0".join(texts).encode(), digest_size=16).hexdigest()


class _Description:
    """Text that differs whenever code compiled with a value could, and is the same in every process.

    Our own functions are only named in it, and are gathered in `functions`.
    """

    def __init__(self, value: Any) -> None:
        self.functions: list[FunctionType] = []
        self.text = self._of(value)

    def _of(self, value: Any) -> str:
        if type(value) in _PLAIN:
            return repr(value)
        match value:
            case tuple() | list():
                return f"{getattr(value, '_fields', '')}({','.join(map(self._of, value))})"
            case np.generic() | np.dtype() | enum.Enum():
                return repr(value)
            case FunctionType() if _is_ours(value.__module__):
                self.functions.append(value)
                return f"{value.__module__}.{value.__qualname__}"
            case numba.core.dispatcher.Dispatcher():
                return self._of((value.py_func, value.targetoptions))
            case numba.core.extending._Intrinsic():
                return self._of(value._defn)
            case numba.types.Type():
                return _type_text(value)
            case CodeType():
                return f"{value.co_code.hex()}{value.co_names}{self._of(value.co_consts)}"
            case np.ndarray():
                return f"{value.dtype.descr}{value.shape}{hashlib.blake2b(value.tobytes()).hexdigest()}"
            case enum.EnumType():
                return self._of(value.__members__)
            case Mapping():
                return self._of(list(value.items()))
            case set() | frozenset():
                return f"{sorted(map(self._of, value))}"
        name = getattr(value, "__qualname__", None) or getattr(value, "__name__", None) or type(value).__qualname__
        return f"{name}{getattr(value, '_fields', '')}"  # a library's, whose version names the cache's folder


@functools.cache
def _type_text(numba_type: Any) -> str:
    """A struct has hundreds of fields, and is the argument of dozens of kernels."""
    return f"{numba_type}{_Description(_parts(numba_type)).text}"


def _parts(numba_type: Any) -> Any:
    """What the type's name does not tell."""
    if isinstance(numba_type, numba.types.BaseTuple):
        return getattr(numba_type, "fields", ()), numba_type.types
    own = ("fields", "is_lean") if _is_ours(type(numba_type).__module__) else ()
    return [getattr(numba_type, name, None) for name in own]


def _is_ours(module: str | None) -> bool:
    return (module or "").partition(".")[0] == PACKAGE


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _looked_up(namespace: Mapping[str, Any], names: list[str], in_module: bool = False) -> Iterator[tuple[str, Any]]:
    """What the names mean there, and in any of our modules that they name."""
    for name in names:
        if name not in namespace:
            continue
        value = namespace[name]
        if isinstance(value, ModuleType) and _is_ours(value.__name__) and not in_module:
            yield from _looked_up(vars(value), names, in_module=True)
        else:
            yield name, value
