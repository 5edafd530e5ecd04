"""A game's play screen: the page, and the one route that answers every tap on it."""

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
from assistant.web.play.tap_retries import respond_once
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
        return self._rendered("page", reply, kept=_kept_by_the_page(reply))

    def touch(self, game_id: str) -> dict[str, Any]:
        body: Any = GestureRequest.__class_getitem__((self.draft, self.gesture))
        gestures = self.gestures(service(), game_id, read_body(body), seat_token())
        reply = respond_once(gestures)
        was_behind = gestures.touch.revision != gestures.snapshot.revision or reply.notice == STALE
        return {
            **_kept_by_the_page(reply),
            "was_behind": was_behind,
            "html": self._rendered("regions", reply),
        }

    def _rendered(self, name: str, reply: GestureReply[Any], **more: object) -> str:
        return render_template(f"play/{name}.html", **self.screen(service(), reply).context(), **more)


def _kept_by_the_page(reply: GestureReply[Any]) -> dict[str, Any]:
    return {
        "revision": reply.snapshot.revision,
        "draft": reply.draft.model_dump(mode="json", exclude_defaults=True),
    }
