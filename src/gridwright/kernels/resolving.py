"""Working out each use of an operator or a built-in only once.

Left alone, Numba tries all of an operator's overloads at every use, several times over: a fifth of its time.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from numba import types
from numba.core.targetconfig import ConfigStack

_resolve = types.Function.get_call_type
_resolved: dict[object, tuple[Any, Any]] = {}


def _resolve_once(function: Any, context: Any, arguments: Any, named: Any) -> Any:
    flags = ConfigStack.top_or_none()
    if named or flags is None:
        return _resolve(function, context, arguments, named)
    key = (function, flags.nrt, flags.forceinline, *arguments)  # an overload's code inherits those options
    if key not in _resolved:
        signature = _resolve(function, context, arguments, named)
        _resolved[key] = signature, function.get_impl_key(signature)
    signature, implementation = _resolved[key]
    function._impl_keys[signature.args] = implementation
    return signature


@contextmanager
def remembering() -> Iterator[None]:
    """Only while our own code compiles, under Numba's lock, so that a program's other use of Numba is as it was."""
    before, types.Function.get_call_type = types.Function.get_call_type, _resolve_once
    try:
        yield
    finally:
        types.Function.get_call_type = before
