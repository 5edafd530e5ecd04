"""Serves a game's play screen: the page, and the one route that answers every tap on it."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from flask import render_template
from markupsafe import Markup

from assistant.session import GameService
from assistant.web.context import service
from assistant.web.json_body import read_body
from assistant.web.play.draft import BaseDraft, BaseGesture
from assistant.web.play.gestures import STALE, GestureHandler, GestureRequest, sanitize_draft
from assistant.web.play.reply import GestureReply
from assistant.web.play.screen import BaseScreen
from assistant.web.seats import seat_token

_PART_BREAK = "<!--part-->"


@dataclass(frozen=True, slots=True)
class PlayController:
    draft: type[BaseDraft]
    gestures: type[GestureHandler[Any, Any]]
    screen: Callable[[GameService, GestureReply[Any]], BaseScreen[Any, Any]]
    gesture: type[BaseGesture] = BaseGesture

    def page(self, game_id: str) -> str:
        snapshot = service().open(game_id, seat_token())
        reply = GestureReply(snapshot, sanitize_draft(self.draft(), snapshot))
        return self._render("page", reply, kept=_page_state(reply))

    def handle_gesture(self, game_id: str) -> dict[str, Any]:
        model: Any = GestureRequest.__class_getitem__((self.draft, self.gesture))
        body = read_body(model)
        key = ("tap", game_id, body.request_id[:128])
        with service().replies.lock_for(key):
            handler = self.gestures(service(), game_id, body, seat_token())
            reply = _respond_once(handler, key)
        was_behind = handler.request.revision != handler.snapshot.revision or reply.notice == STALE
        html = self._render("regions", reply, part_break=Markup(_PART_BREAK))
        parts = {blake2b(part.encode(), digest_size=6).hexdigest(): part for part in html.split(_PART_BREAK)}
        changed = "".join(part for digest, part in parts.items() if digest not in body.shown)
        return {**_page_state(reply), "was_behind": was_behind, "html": changed, "shown": list(parts)}

    def _render(self, name: str, reply: GestureReply[Any], **more: object) -> str:
        return render_template(f"play/{name}.html", **self.screen(service(), reply).context(), **more)


def _respond_once(handler: GestureHandler[Any, Any], key: tuple[str, ...]) -> GestureReply[Any]:
    """Handles a gesture. A resent one gets its first reply, as it could mean something else by now."""
    now, request, replies = handler.snapshot, handler.request, service().replies
    if request.revision == now.revision or not service().has_applied(now.id, request.request_id):
        reply = handler.respond()
        if reply.snapshot.revision != now.revision:
            replies.put(key, (reply.snapshot.revision, reply.draft, reply.notice, reply.carries_on))
        return reply
    revision, draft, notice, carries_on = replies.get(key) or (None, _draft_after(handler), None, False)
    if revision != now.revision:
        notice, carries_on = None, False
    return GestureReply(now, sanitize_draft(draft, now), notice, carries_on)


def _draft_after(handler: GestureHandler[Any, Any]) -> Any:
    """Works out the draft that an applied tap left, in case a restart has lost the stored reply."""
    now, command = handler.snapshot, handler.gesture.do
    draft = sanitize_draft(handler.request.draft, now).with_changes(dialog=None)
    if command is None or not isinstance(command.get("type"), str):
        return draft.cleared()
    if draft.pending and draft.pending.command == command:
        draft = draft.with_changes(pending=None)
    return handler.after(draft, command, now)


def _page_state(reply: GestureReply[Any]) -> dict[str, Any]:
    return {
        "revision": reply.snapshot.revision,
        "draft": reply.draft.model_dump(mode="json", exclude_defaults=True),
    }
