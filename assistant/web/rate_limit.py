"""Limits how often each address may send a wrong table key or PIN."""

import math
import time
from collections.abc import Callable

from werkzeug.exceptions import TooManyRequests

from assistant.host import RLock

ALLOWED = 10
SECONDS = 60


class RateLimiter:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = RLock()
        self._wrong: list[tuple[str, float]] = []
        self._joined: set[str] = set()

    def count(self, address: str, is_right: bool) -> None:
        """Records a right or wrong try from an address. Raises TooManyRequests while it is over the limit.

        A right key is refused then too, or guessing could go on, unless the address has given it before.
        """
        with self._lock:
            if is_right and address in self._joined:
                return
            self.require_under_limit(address)
            if is_right:
                self._joined.add(address)
            else:
                self._wrong.append((address, self._clock()))

    def require_under_limit(self, address: str) -> None:
        """Raises TooManyRequests while an address is over the limit, even if it gave a right key before."""
        with self._lock:
            now = self._clock()
            self._wrong = [(sender, then) for sender, then in self._wrong if now - then < SECONDS]
            times = [then for sender, then in self._wrong if sender == address]
        if len(times) >= ALLOWED:
            wait = math.ceil(times[0] + SECONDS - now)
            raise TooManyRequests(f"Too many wrong keys or PINs. Try again in {wait} s.", retry_after=wait)

    def forget_joined(self) -> None:
        with self._lock:
            self._joined.clear()
