"""Worker processes, and the answers that they have given."""

import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from enum import Enum
from functools import cache
from typing import Any, Final, TypeVar

from assistant.engine.objections import Refusal
from assistant.host.processes import process_pool

ResultT = TypeVar("ResultT")
ANSWERS_KEPT = 64
MAX_WAITING = 8
PATIENCE = 0.04
NICENESS = 10


class Pending(Enum):
    PENDING = "pending"


PENDING: Final = Pending.PENDING


def _run(function: Callable[..., Any], *args: Any) -> tuple[Any, tuple[str, str] | None]:
    try:
        return function(*args), None
    except Refusal as refusal:
        return None, (refusal.code, refusal.message)


class WorkerPool:
    """Safe to share between threads. The processes start when they are first needed."""

    def __init__(self, processes: int = 1) -> None:
        self._processes = processes
        self._pool: ProcessPoolExecutor | None = None
        self._jobs: dict[Hashable, Future[Any]] = {}
        self._lock = threading.Lock()
        self._turn_to_wait = threading.Semaphore(2)

    def ask(self, key: Hashable, function: Callable[..., ResultT], *args: Any) -> ResultT | Pending:
        """The result kept under `key`, or PENDING: then ask again. Raises Refusal if it fails.

        Only two requests wait at a time, and briefly, so that the server's threads stay free for commands.
        """
        with self._lock:
            job = self._jobs.pop(key, None) or self._started(function, args)
            self._jobs[key] = job
            self._forget_the_oldest()
        if self._turn_to_wait.acquire(blocking=False):
            wait([job], PATIENCE)
            self._turn_to_wait.release()
        result: ResultT | Pending = self.peek(key)
        return result

    def has(self, key: Hashable) -> bool:
        """Whether such a job is waiting, running or done."""
        return key in self._jobs

    def peek(self, key: Hashable) -> Any:
        """Like `ask`, but it starts nothing and never waits."""
        job = self._jobs.get(key)
        if job is None or not job.done() or job.cancelled():
            return PENDING
        if error := job.exception():
            self._jobs.pop(key, None)
            logging.getLogger(__name__).error("A worker failed.", exc_info=error)
            raise Refusal("worker_stopped", "The calculation was cut off. The terminal has the details.")
        result, refusal = job.result()
        if refusal:
            raise Refusal(*refusal)
        return result

    def drop(self, is_outdated: Callable[[Any], bool]) -> None:
        """Forgets the jobs with such keys. Those that have not begun never will."""
        with self._lock:
            for key in [key for key in self._jobs if is_outdated(key)]:
                self._jobs.pop(key).cancel()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def _started(self, function: Callable[..., Any], args: tuple[Any, ...]) -> Future[Any]:
        if self._pool:
            try:
                return self._pool.submit(_run, function, *args)
            except BrokenProcessPool:
                pass
        self._pool = process_pool(self._processes, NICENESS)
        return self._pool.submit(_run, function, *args)

    def _forget_the_oldest(self) -> None:
        """The oldest are those that nobody has asked for again."""
        waiting = [key for key, job in self._jobs.items() if not job.done()]
        for key in {*waiting[:-MAX_WAITING], *list(self._jobs)[:-ANSWERS_KEPT]}:
            self._jobs.pop(key).cancel()


@cache
def shared_workers() -> WorkerPool:
    return WorkerPool(2)
