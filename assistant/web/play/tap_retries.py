"""A touch that is sent again because its reply was lost.

It must not be read again: in the game as it has left it, the same tap means something else.
"""

import threading
from dataclasses import dataclass
from typing import Any

from assistant.web.play.draft import BaseDraft
from assistant.web.play.gestures import Gestures, fitted
from assistant.web.play.reply import Reply

REPLIES_KEPT = 1024


@dataclass(frozen=True, slots=True)
class _Given:
    """A reply, less the game."""

    revision: int
    draft: BaseDraft
    notice: str | None
    carries_on: bool


_given: dict[tuple[str, str], _Given] = {}
_noting = threading.Lock()


def answer_once(gestures: Gestures[Any, Any]) -> Reply[Any]:
    now, touch = gestures.snapshot, gestures.touch
    key = (now.id, touch.request_id[:128])
    if touch.revision != now.revision and gestures.tables.has_applied(now.id, touch.request_id):
        return _again(gestures, _given.get(key))
    reply = gestures.respond()
    if reply.snapshot.revision != now.revision:
        with _noting:
            _given[key] = _Given(reply.snapshot.revision, reply.draft, reply.notice, reply.carries_on)
            if len(_given) > REPLIES_KEPT:
                del _given[next(iter(_given))]
    return reply


def _again(gestures: Gestures[Any, Any], given: _Given | None) -> Reply[Any]:
    """After a restart the first reply is gone, and the draft is worked out from the game as it stands."""
    now = gestures.snapshot
    if given and given.revision == now.revision:
        return Reply(now, fitted(given.draft, now), given.notice, given.carries_on)
    if given:
        return Reply(now, fitted(given.draft, now))
    draft, command = fitted(gestures.touch.draft, now).but(dialog=None), gestures.gesture.do
    if command is None or not isinstance(command.get("type"), str):
        return Reply(now, fitted(draft.cleared(), now))
    if draft.held and draft.held.command == command:
        draft = draft.but(held=None)
    return Reply(now, fitted(gestures.after(draft, command, now), now))
