"""Names the levels at which the tablet plays, and remembers each device's last choice in a cookie."""

from flask import request
from werkzeug.wrappers import Response

from assistant.games.ogre.rules.state import BotKind
from assistant.games.ogre.ui.new_game.tracking_choice import COOKIE_SECONDS

_COOKIE = "kaiju_level"

LEVELS: dict[BotKind, tuple[str, str]] = {
    "easy": ("Easy", "Rushes in, and makes mistakes."),
    "smart": ("Smart", "Keeps together, and plays to win."),
    "expert": ("Expert", "Plays the odds closely."),
}


def read_level(text: str | None) -> BotKind | None:
    return next((level for level in LEVELS if level == text), None)


def remembered_level() -> BotKind:
    return read_level(request.cookies.get(_COOKIE)) or "smart"


def remember_level(response: Response, level: BotKind) -> Response:
    response.set_cookie(_COOKIE, level, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
