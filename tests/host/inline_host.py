"""A host with no thread, process, socket or fsync, like the one that a browser would give."""

from concurrent.futures import Executor, Future
from ctypes import c_bool

from assistant.host import Host


class InlineExecutor(Executor):
    """Runs each job to its end as it is submitted."""

    def __init__(self, prepare=None):
        self._prepare = prepare or (lambda: None)

    def submit(self, function, /, *args, **kwargs):
        job = Future()
        try:
            self._prepare()
            job.set_result(function(*args, **kwargs))
        except Exception as error:
            job.set_exception(error)
        return job


class InlineHost(Host):
    """A host that runs jobs at once, and whose timers run only when `run_timers` is called."""

    requires_key = False
    sync_pragmas = "PRAGMA synchronous = OFF"
    cores = 1

    def __init__(self):
        self._timers = []

    def run_timers(self):
        for action in self._timers:
            action()

    def sync_file(self, file):
        file.flush()

    def repeat(self, seconds, action):
        self._timers.append(action)
        return lambda: self._timers.remove(action)

    def threads(self, count):
        return InlineExecutor()

    def processes(self, count, niceness, prepare=None):
        return InlineExecutor(prepare)

    def shared_flag(self):
        return c_bool()

    def network_addresses(self):
        return []
