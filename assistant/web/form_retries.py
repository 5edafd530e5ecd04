"""The server's side of `static/forms.js`, which sends a form again and again until it is answered.

A repeat gets the first answer, from memory. What must hold through a restart is keyed on `request_id`.
"""

import secrets
import threading
from dataclasses import dataclass, field
from functools import lru_cache

from flask import Blueprint, Response, g, jsonify, make_response, request

from assistant.web.context import app_state, is_api

blueprint = Blueprint("sending", __name__)

HEADER = "Kaiju-Request"
_LONGEST_ID = 100


@dataclass(slots=True)
class _FormResult:
    """`location` is None until the form has been taken."""

    turn: threading.Lock = field(default_factory=threading.Lock)
    location: str | None = None
    cookies: list[str] = field(default_factory=list)


def request_id() -> str:
    """The same each time that one tap's form is sent."""
    return _sent_id() or request.form.get("request_id") or secrets.token_hex(12)


def _sent_id() -> str:
    is_form = request.method == "POST" and not is_api()
    return request.headers.get(HEADER, "")[:_LONGEST_ID] if is_form else ""


@lru_cache(maxsize=256)
def _answer_to(_id: str, _path: str, _cookie: str) -> _FormResult:
    return _FormResult()


@blueprint.before_app_request
def repeat_answer() -> Response | None:
    """Ahead of the key's check, since a device that replaced the key may not have got its new cookie.

    Only a request that passed that check leaves an answer, and only the same id and cookie find it.
    """
    if not _sent_id():
        return None
    cookie = request.cookies.get(app_state().key.cookie_name, "")[:200]
    answer = _answer_to(_sent_id(), request.path[:200], cookie)
    answer.turn.acquire()
    g.answer = answer
    return _told(answer) if answer.location else None


@blueprint.after_app_request
def tell_the_script(response: Response) -> Response:
    """Where to go, or why nothing could be saved. With neither, the form was refused."""
    answer: _FormResult | None = g.get("answer")
    if answer is None or answer.location:
        return response
    if response.status_code == 303:
        answer.location, answer.cookies = response.location, response.headers.getlist("Set-Cookie")
        return _told(answer)
    if response.status_code >= 500 and response.is_json:
        return response
    return make_response({}, 401 if response.status_code == 401 else 200)


@blueprint.teardown_app_request
def end_turn(_error: BaseException | None) -> None:
    if answer := g.pop("answer", None):
        answer.turn.release()


def _told(answer: _FormResult) -> Response:
    response = jsonify(location=answer.location)
    response.headers.setlist("Set-Cookie", answer.cookies)
    return response
