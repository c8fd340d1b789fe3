"""Threads that can be stopped at once, with the programs that they are waiting for."""

import os
import subprocess
import threading
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeVar

Value = TypeVar("Value")


@dataclass
class _Crew:
    stopped: bool = False
    processes: set[subprocess.Popen[bytes]] = field(default_factory=set)


_own = threading.local()


def cores() -> int:
    return len(os.sched_getaffinity(0))


@contextmanager
def workers(count: int | None = None) -> Iterator[ThreadPoolExecutor]:
    """A thread a core by default. Leaving the block abandons all that is unfinished.

    Threads are enough: compilers and simulators are processes of their own.
    """
    crew = _Crew()
    count = count or cores()
    threads = ThreadPoolExecutor(count, initializer=setattr, initargs=(_own, "crew", crew))
    try:
        yield threads
    finally:
        crew.stopped = True
        threads.shutdown(wait=False, cancel_futures=True)
        for process in crew.processes.copy():
            process.kill()


class Once(Generic[Value]):
    """Values by key. One thread computes each while the others wait. A failure is not kept."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Value] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def __call__(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        with self._locks.setdefault(key, threading.Lock()):
            if key not in self._values:
                self._values[key] = compute()
            return self._values[key]


def is_worker() -> bool:
    return hasattr(_own, "crew")


def stop_if_asked() -> None:
    if is_worker() and _own.crew.stopped:
        raise CancelledError


@contextmanager
def waiting_for(process: subprocess.Popen[bytes]) -> Iterator[None]:
    """Kill `process` if this thread is stopped or interrupted before the block ends."""
    crew = _own.crew if is_worker() else _Crew()
    crew.processes.add(process)
    try:
        stop_if_asked()
        yield
        stop_if_asked()
    finally:
        process.kill()
        crew.processes.discard(process)
