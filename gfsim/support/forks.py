"""Python's own work on several cores, where threads would only take turns."""

import gc
import multiprocessing
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

from gfsim.support.workers import cores


def attempt_in_forks(tasks: Sequence[Callable[[], object]]) -> None:
    """Give a head start to tasks that fill the cache. Any of them may be left undone.

    The caller then does each itself, and so meets every error in its own process.
    """
    # A fork would inherit the locks of other threads, such as a notebook's, but not the threads.
    if min(cores(), len(tasks)) < 2 or threading.active_count() > 1:
        return
    # Nor may a worker of the caller's own pool have children.
    if multiprocessing.current_process().daemon:
        return
    context = multiprocessing.get_context("fork")
    taken = context.Value("i", 0)

    def work() -> None:
        # Searching the parent's objects for garbage would copy each of their pages.
        gc.freeze()
        with suppress(BaseException):
            while (parent := multiprocessing.parent_process()) and parent.is_alive():
                with taken.get_lock():
                    index, taken.value = taken.value, taken.value + 1
                if index >= len(tasks):
                    return
                tasks[index]()

    forks = [context.Process(target=work) for _ in tasks[: cores()]]
    try:
        for fork in forks:
            fork.start()
        for fork in forks:
            fork.join()
    finally:
        for fork in forks:
            if fork.is_alive():
                fork.kill()
                fork.join()
