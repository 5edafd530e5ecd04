"""Plays many seeded games between bots, shared out among processes."""

import pickle
from collections import deque
from collections.abc import Generator, Iterator
from ctypes import c_bool
from functools import lru_cache, partial
from itertools import islice
from typing import Self

from assistant.engine.objections import Refusal
from assistant.games.ogre.forecast import MAX_CORES
from assistant.games.ogre.forecast.game_result import GameResult, play_game
from assistant.games.ogre.forecast.match import Match
from assistant.host import Host, Job, WorkerDied, default_host

MAX_IN_A_CHUNK = 4
CHUNKS_AHEAD = 8

# In a worker, the flag that its Simulator raises to stop it.
_stopped = c_bool()


def _use_stop_flag(flag: c_bool) -> None:
    global _stopped
    _stopped = flag


@lru_cache(maxsize=2)
def _unpickled(pickled: bytes) -> Match:
    """Unpickles a match once in each process, so that its games share the caches of the rules."""
    match: Match = pickle.loads(pickled)
    return match


def _play_chunk(pickled: bytes, seed: int, numbers: range) -> list[GameResult]:
    match = _unpickled(pickled)
    return [
        play_game(match.start_of(seed, number), match.bots, seed, number, lambda _: not _stopped.value)
        for number in numbers
    ]


def _chunks(numbers: range, cores: int) -> Iterator[range]:
    """Divides the games among jobs. The first and last go singly, for an early result and an even finish."""
    first = 0
    while first < len(numbers):
        size = max(1, min(MAX_IN_A_CHUNK, min(first, len(numbers) - first) // (cores * 16)))
        yield numbers[first : first + size]
        first += size


class Simulator:
    """Plays games in a pool of processes, which last as long as its `with` block. Any thread may stop it."""

    def __init__(self, cores: int | None = None, niceness: int = 0, host: Host | None = None) -> None:
        host = host or default_host()
        self._cores = cores or min(host.cores, MAX_CORES)
        self._flag = host.shared_flag()
        self._pool = host.processes(self._cores, niceness, partial(_use_stop_flag, self._flag))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        self._pool.shutdown(cancel_futures=True)

    @property
    def is_stopped(self) -> bool:
        return bool(self._flag.value)

    def stop(self) -> None:
        self._flag.value = True

    def play(self, match: Match, seed: int, numbers: range) -> Generator[GameResult, None, None]:
        """Yields the games' results in order, so that a run which is stopped does not favour short games."""
        pickled, chunks = pickle.dumps(match), _chunks(numbers, self._cores)
        ahead = deque[Job[list[GameResult]]]()
        try:
            while not self.is_stopped:
                for chunk in islice(chunks, CHUNKS_AHEAD * self._cores - len(ahead)):
                    ahead.append(self._pool.submit(_play_chunk, pickled, seed, chunk))
                if not ahead:
                    return
                results = ahead.popleft().result()
                if not self.is_stopped:
                    yield from results
        except WorkerDied as error:
            if not self.is_stopped:
                message = "A process that was playing games was cut off, perhaps for want of memory."
                raise Refusal("worker_stopped", message) from error
        finally:
            for unwanted in ahead:
                unwanted.cancel()
