"""Inches or centimetres, as each device chooses. Games are kept in inches: only what is shown changes."""

from flask import Blueprint, Response, has_request_context, json, redirect, request
from flask.typing import ResponseReturnValue

from assistant.engine.formatting import LengthUnit, in_unit, inches
from assistant.engine.typed_text import TypedText
from assistant.storage.typed_texts import typed_texts
from assistant.web.context import is_api

blueprint = Blueprint("units", __name__)
blueprint.add_app_template_filter(inches)

_COOKIE = "kaiju_unit"
_A_YEAR = 365 * 86400
# The keys of a reply that scripts put on the page as they are.
_MESSAGES = ("message", "notice", "fault", "words")
# How JSON spells ″ and the start of an invisible figure after it. See `inches`.
_EXACT_FIGURE_IN_JSON = rb"\u2033\udb40"


@blueprint.app_template_global("length_unit")
def unit() -> LengthUnit:
    return "cm" if has_request_context() and request.cookies.get(_COOKIE) == "cm" else "in"


@blueprint.after_app_request
def finish_json(response: Response) -> Response:
    """Does for a script's messages what page_text.py does for pages. The API stays plain, and in inches."""
    if not response.is_json:
        return response
    if is_api():
        if _EXACT_FIGURE_IN_JSON in response.data:
            response.data = json.dumps(_in_inches(response.get_json()))
        return response
    reply = response.get_json()
    if messages := {key: reply[key] for key in _MESSAGES if reply.get(key)}:
        sent_back = [value for key, value in reply.items() if key not in (*_MESSAGES, "html")]
        typed = TypedText(typed_texts({"state": sent_back}))
        response.data = json.dumps(reply | {key: typed.shown(text, unit()) for key, text in messages.items()})
    return response


def _in_inches(value: object) -> object:
    if isinstance(value, dict):
        return {key: _in_inches(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_in_inches(item) for item in value]
    return in_unit(value, "in") if isinstance(value, str) else value


@blueprint.get("/unit/<any(in, cm):chosen>")
def choose(chosen: LengthUnit) -> ResponseReturnValue:
    response = redirect(f"/games/{game}" if (game := request.args.get("game", "")).isalnum() else "/", 303)
    response.set_cookie(_COOKIE, chosen, max_age=_A_YEAR, httponly=True, samesite="Lax")
    return response
