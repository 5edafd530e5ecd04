"""Remembers, in a cookie, how much each device wants a new game to track."""

from typing import Literal, get_args

from flask import request
from werkzeug.wrappers import Response

from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.tracking import is_partly_mapped

# The home page's template reads it too, since that page loads none of this game's code.
_COOKIE = "kaiju_tracking"
COOKIE_SECONDS = 365 * 86400

# The last two use the map: with only the monsters and Ogres on it, and as the board itself.
Way = Literal["sheets", "tally", "map", "monsters", "board"]
_WAYS: tuple[Way, ...] = get_args(Way)


def setup_for(way: Way) -> dict[str, object]:
    """Gives the fields of a new game's set-up that track it in this way."""
    if way == "monsters":
        return {"tracking": "map", "deployment": "monsters"}
    return {"tracking": "map", "trusts_map": True} if way == "board" else {"tracking": way}


def way_of(state: State) -> Way:
    if state.tracking != "map":
        return state.tracking
    return "board" if state.trusts_map else "monsters" if is_partly_mapped(state) else "map"


def read_way(text: str | None) -> Way | None:
    return next((way for way in _WAYS if way == text), None)


def remembered_way() -> Way | None:
    return read_way(request.cookies.get(_COOKIE))


def remember_way(response: Response, way: Way) -> Response:
    response.set_cookie(_COOKIE, way, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
