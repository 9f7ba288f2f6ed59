"""Compiling ahead of need, on the other cores. Child processes fill the cache, from which this one then loads.

Nothing here is needed for a right answer: whatever no child has begun, this process compiles when it gets there.
"""

import atexit
import os
import pkgutil
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from subprocess import Popen

Job = Callable[[], object]  # a call that can be pickled, made for the sake of what it compiles
Plan = Callable[[], Iterable[Job]]  # the most needed come first

_children: set["Popen[bytes]"] = set()
_plans = deque[Plan](maxlen=1)
_jobs = deque[Job]()  # of the last plan that was taken up, less those that this process has tried
_handed_out, _tried = set[str](), set[str]()  # jobs, by their repr
_thread = threading.local()


class Claimed(BaseException):
    """Another process is compiling what a job needs, so the job is better left to that one."""


def named(function: str, *arguments: object) -> Job:
    """A job that calls `module:function`, which is imported only then."""
    return partial(_call, function, *arguments)


def _call(function: str, *arguments: object) -> object:
    return pkgutil.resolve_name(function)(*arguments)


def callbacks(functions: Iterable[str], argument_type: Job) -> list[Job]:
    """Jobs that compile each `module:function`. A module's functions share many parts, so they make one job."""
    by_module: dict[str, list[str]] = {}
    for function in dict.fromkeys(functions):
        by_module.setdefault(function.partition(":")[0], []).append(function)
    return [partial(_compile_callbacks, names, argument_type) for names in by_module.values()]


def _compile_callbacks(functions: list[str], argument_type: Job) -> None:
    for function in functions:
        _call("gridwright.kernels.jit:callback", pkgutil.resolve_name(function), argument_type())


def expect(plan: Plan) -> None:
    """Say what may soon be needed. That costs nothing until a kernel is missing from the cache."""
    _plans.append(plan)


def start(jobs: Iterable[Job], fewest_children: int = 1) -> bool:
    """Have children do the jobs, beginning now. False if none could be started."""
    from gridwright.kernels import children

    return children.start(list(jobs), fewest_children, _children)


def is_busy() -> bool:
    return bool(_children)


def take_up_plan() -> None:
    """While the cores are all taken the plan is kept, for the next kernel that is missing."""
    if not _plans or is_in_job():
        return
    plan = _plans.pop()
    jobs = {repr(job): job for job in plan()}
    _jobs.clear()
    _jobs.extend(job for key, job in jobs.items() if key not in _tried)
    if jobs.keys() <= _handed_out or start(_jobs, fewest_children=0):
        _handed_out.update(jobs)
    elif not _plans:
        _plans.append(plan)


def do_a_job() -> bool:
    """For a process that would otherwise wait. False if none is left."""
    if not _jobs:
        return False
    _tried.add(repr(job := _jobs.popleft()))
    attempt(job)
    return True


def attempt(job: Job) -> bool:
    """Do the job, unless another process is at it."""
    _thread.is_in_job = True
    try:
        with suppress(Claimed):
            job()
            return True
        return False
    finally:
        _thread.is_in_job = False


def is_in_job() -> bool:
    return getattr(_thread, "is_in_job", False)


@atexit.register
def stop() -> None:
    """End the children. If this is never called, they end when they see their standard input close."""
    for child in _children.copy():
        child.kill()
        child.wait()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_children.clear)
