"""Serves a game's play screen: the page, and the one route that answers every tap on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import render_template

from assistant.session import GameService
from assistant.web.context import service
from assistant.web.json_body import read_body
from assistant.web.play.draft import BaseDraft, BaseGesture
from assistant.web.play.gestures import STALE, GestureHandler, GestureRequest, sanitize_draft
from assistant.web.play.reply import GestureReply
from assistant.web.play.screen import BaseScreen
from assistant.web.seats import seat_token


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

    def touch(self, game_id: str) -> dict[str, Any]:
        body: Any = GestureRequest.__class_getitem__((self.draft, self.gesture))
        tap = read_body(body)
        key = ("tap", game_id, tap.request_id[:128])
        with service().replies.lock_for(key):
            gestures = self.gestures(service(), game_id, tap, seat_token())
            reply = _respond_once(gestures, key)
        was_behind = gestures.touch.revision != gestures.snapshot.revision or reply.notice == STALE
        return {**_page_state(reply), "was_behind": was_behind, "html": self._render("regions", reply)}

    def _render(self, name: str, reply: GestureReply[Any], **more: object) -> str:
        return render_template(f"play/{name}.html", **self.screen(service(), reply).context(), **more)


def _respond_once(gestures: GestureHandler[Any, Any], key: tuple[str, ...]) -> GestureReply[Any]:
    """Answers a tap. A repeat is not read again, since in the changed game it would mean something else."""
    now, touch, replies = gestures.snapshot, gestures.touch, service().replies
    if touch.revision == now.revision or not service().has_applied(now.id, touch.request_id):
        reply = gestures.respond()
        if reply.snapshot.revision != now.revision:
            replies.put(key, (reply.snapshot.revision, reply.draft, reply.notice, reply.carries_on))
        return reply
    revision, draft, notice, carries_on = replies.get(key) or (None, _draft_after(gestures), None, False)
    if revision != now.revision:
        notice, carries_on = None, False
    return GestureReply(now, sanitize_draft(draft, now), notice, carries_on)


def _draft_after(gestures: GestureHandler[Any, Any]) -> Any:
    """Works out the draft that an applied tap left, for when its reply has been lost in a restart."""
    now, command = gestures.snapshot, gestures.gesture.do
    draft = sanitize_draft(gestures.touch.draft, now).with_changes(dialog=None)
    if command is None or not isinstance(command.get("type"), str):
        return draft.cleared()
    if draft.held and draft.held.command == command:
        draft = draft.with_changes(held=None)
    return gestures.after(draft, command, now)


def _page_state(reply: GestureReply[Any]) -> dict[str, Any]:
    return {
        "revision": reply.snapshot.revision,
        "draft": reply.draft.model_dump(mode="json", exclude_defaults=True),
    }
