"""A touch that is sent again because its reply was lost.

It must not be read again: in the game as it has left it, the same tap means something else.
"""

import threading
from dataclasses import dataclass
from typing import Any

from assistant.web.play.draft import BaseDraft
from assistant.web.play.gestures import GestureHandler, sanitize_draft
from assistant.web.play.reply import GestureReply

REPLIES_KEPT = 1024


@dataclass(frozen=True, slots=True)
class _StoredReply:
    """A reply, less the game."""

    revision: int
    draft: BaseDraft
    notice: str | None
    carries_on: bool


_given: dict[tuple[str, str], _StoredReply] = {}
_noting = threading.Lock()


def respond_once(gestures: GestureHandler[Any, Any]) -> GestureReply[Any]:
    now, touch = gestures.snapshot, gestures.touch
    key = (now.id, touch.request_id[:128])
    if touch.revision != now.revision and gestures.service.has_applied(now.id, touch.request_id):
        return _again(gestures, _given.get(key))
    reply = gestures.respond()
    if reply.snapshot.revision != now.revision:
        with _noting:
            _given[key] = _StoredReply(reply.snapshot.revision, reply.draft, reply.notice, reply.carries_on)
            if len(_given) > REPLIES_KEPT:
                del _given[next(iter(_given))]
    return reply


def _again(gestures: GestureHandler[Any, Any], given: _StoredReply | None) -> GestureReply[Any]:
    """After a restart the first reply is gone, and the draft is worked out from the game as it stands."""
    now = gestures.snapshot
    if given and given.revision == now.revision:
        return GestureReply(now, sanitize_draft(given.draft, now), given.notice, given.carries_on)
    if given:
        return GestureReply(now, sanitize_draft(given.draft, now))
    draft, command = sanitize_draft(gestures.touch.draft, now).with_changes(dialog=None), gestures.gesture.do
    if command is None or not isinstance(command.get("type"), str):
        return GestureReply(now, sanitize_draft(draft.cleared(), now))
    if draft.held and draft.held.command == command:
        draft = draft.with_changes(held=None)
    return GestureReply(now, sanitize_draft(gestures.after(draft, command, now), now))
