"""Gives views access to the running app's services, and tells what kind of request is being answered."""

from collections.abc import Mapping
from dataclasses import dataclass

from flask import abort, current_app, request

from assistant.session import GameService
from assistant.web.access_key import AccessKey
from assistant.web.game_pages import GamePages
from assistant.web.rate_limit import RateLimiter


@dataclass(frozen=True, slots=True)
class AppState:
    service: GameService
    key: AccessKey
    rate_limiter: RateLimiter
    address: str
    views: Mapping[str, GamePages]


def app_state() -> AppState:
    found: AppState = current_app.extensions["kaiju_table"]
    return found


def service() -> GameService:
    return app_state().service


def pages_of(kind: str) -> GamePages:
    return app_state().views.get(kind) or abort(404)


def game_titles() -> dict[str, str]:
    return {kind: service().title_of(kind) for kind in app_state().views}


def is_api() -> bool:
    return request.path.startswith("/api/")


def wants_page() -> bool:
    """Tells whether a browser is going to show the response, rather than a script read it."""
    return not is_api() and "text/html" in request.accept_mimetypes.values()
