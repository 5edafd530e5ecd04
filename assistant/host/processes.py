"""Processes that give way to the one that started them, and end with it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any

SPAWN = multiprocessing.get_context("spawn")


class _Pool(ProcessPoolExecutor):
    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        """A process that this starts inherits the mask, so Ctrl+C does not catch it while it is importing."""
        if sys.platform == "win32":
            return super().submit(function, *args, **kwargs)
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(function, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def process_pool(
    processes: int, niceness: int, prepare: Callable[..., None] | None = None, *args: Any
) -> ProcessPoolExecutor:
    """Each process calls `prepare(*args)` once."""
    return _Pool(processes, SPAWN, _begin, (niceness, prepare, args))


def _begin(niceness: int, prepare: Callable[..., None] | None, args: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    if prepare:
        prepare(*args)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
