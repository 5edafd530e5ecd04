"""Makes a request safe to send again when its reply was lost.

Every form, tap and API call that changes something carries a random id. The journal stores the id with the
change, and whatever the request creates is named from the id, so a repeat changes nothing, even after a
restart. Until a restart, a repeat also gets the first reply back from `RecentReplies`.
"""

import hashlib
import secrets
from collections.abc import Hashable
from contextlib import AbstractContextManager
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from assistant.host import RLock

ValueT = TypeVar("ValueT")

REPLIES_KEPT = 1024


class RecentItems(Generic[ValueT]):
    """Keeps the latest few values by key. It is safe to share between threads."""

    def __init__(self, limit: int) -> None:
        self._limit, self._lock = limit, RLock()
        self._items: dict[Hashable, ValueT] = {}

    def get(self, key: Hashable) -> ValueT | None:
        return self._items.get(key)

    def put(self, key: Hashable, value: ValueT) -> None:
        with self._lock:
            self._items[key] = value
            if len(self._items) > self._limit:
                del self._items[next(iter(self._items))]


class RecentReplies(RecentItems[Any]):
    """Keeps the replies to the latest requests that changed something, by a key that has the request's id."""

    def __init__(self) -> None:
        super().__init__(REPLIES_KEPT)
        self._request_locks = WeakValueDictionary[Hashable, AbstractContextManager[object]]()

    def lock_for(self, key: Hashable) -> AbstractContextManager[object]:
        """Returns the lock to hold while answering a request, so that a repeat waits for the first reply."""
        with self._lock:
            return self._request_locks.setdefault(key, RLock())


def game_id_for(request_id: str | None) -> str:
    """Returns the id for the game that a request creates. With no request id, it is random."""
    return _derive(request_id, "game")[:12]


def seat_token_for(request_id: str | None) -> str:
    """Returns the token for a device that takes a seat. It is secret, as only that device knows the id."""
    return _derive(request_id, "seat")[:48]


def _derive(request_id: str | None, purpose: str) -> str:
    source = f"{purpose} {request_id or secrets.token_hex(24)}"
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()
