"""Remembers, in a cookie, how much each device wants a new game to track."""

from typing import get_args

from flask import request
from werkzeug.wrappers import Response

from assistant.games.ogre.rules.state import Tracking

# The home page's template reads it too, since that page loads none of this game's code.
_COOKIE = "kaiju_tracking"
_COOKIE_SECONDS = 365 * 86400
_WAYS: tuple[Tracking, ...] = get_args(Tracking)


def read_way(text: str | None) -> Tracking | None:
    return next((way for way in _WAYS if way == text), None)


def remembered_way() -> Tracking | None:
    return read_way(request.cookies.get(_COOKIE))


def remember_way(response: Response, way: Tracking) -> Response:
    response.set_cookie(_COOKIE, way, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
