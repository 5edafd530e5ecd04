"""The routes of the public JSON API."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, url_for
from flask.typing import ResponseReturnValue

from assistant.session import SeatingView, Snapshot, StaleRevision
from assistant.session.errors import STALE
from assistant.session.import_export import log_as_json
from assistant.web.api.requests import NewGame, PublicSeatChange, PublicSubmission
from assistant.web.context import service
from assistant.web.json_body import read_body
from assistant.web.seats import change_seats, seat_token

blueprint = Blueprint("api", __name__, url_prefix="/api")

STEPS_IN_THE_LOG = 50


@blueprint.get("/games")
def list_games() -> ResponseReturnValue:
    return {"games": [{"id": game.id, "name": game.name, "game": game.kind} for game in service().games()]}


@blueprint.post("/games")
def create_game() -> ResponseReturnValue:
    body = read_body(NewGame)
    body.require_types(service().kinds[service().scenario(body.scenario).game])
    snapshot = service().create(body.scenario, body.name, body.setup, body.request_id)
    return _game_json(snapshot), 201, {"Location": url_for("api.show_game", game_id=snapshot.id)}


@blueprint.get("/games/<game_id>")
def show_game(game_id: str) -> ResponseReturnValue:
    return _game_json(service().open(game_id, seat_token()))


@blueprint.post("/games/<game_id>/commands")
def submit(game_id: str) -> ResponseReturnValue:
    kind = service().kind_of(game_id)  # An unknown game is 404, whatever the body.
    submission = read_body(PublicSubmission)
    submission.require_types(service().kinds[kind])
    try:
        return _game_json(service().submit(game_id, submission, token=seat_token()))
    except StaleRevision as stale:
        return {"code": STALE.code, "message": str(stale), **_game_json(stale.snapshot)}, STALE.status


@blueprint.post("/games/<game_id>/seats")
def post_seat_change(game_id: str) -> ResponseReturnValue:
    service().revision(game_id)
    change = read_body(PublicSeatChange)
    snapshot, token = change_seats(game_id, [change], change.scoped_request_id(game_id), change.spare_key)
    return {"token": token, **_game_json(snapshot)}


@blueprint.get("/openapi.json")
def show_openapi() -> ResponseReturnValue:
    from assistant.web.api.openapi import openapi_json  # Its models would slow every start.

    return Response(openapi_json(service().kinds), mimetype="application/json")


def _game_json(snapshot: Snapshot) -> dict[str, Any]:
    entries = service().history(snapshot.id, STEPS_IN_THE_LOG, snapshot.last.number, snapshot.seat)
    return {
        "id": snapshot.id,
        "name": snapshot.name,
        "game": snapshot.game.id,
        "revision": snapshot.revision,
        "can_undo": snapshot.can_undo,
        "can_redo": snapshot.can_redo,
        "state": snapshot.game.public_view(snapshot.state),
        "log": log_as_json(entries),
        **(_seats_json(snapshot.seat, snapshot.seats) if snapshot.seats else {}),
    }


def _seats_json(yours: str | None, seats: SeatingView) -> dict[str, Any]:
    return {
        "seat": yours,
        "awaited": seats.awaited,
        "is_covered": seats.is_covered,
        "request": seats.request and {"by": seats.request.by, "text": seats.request.text},
        "seats": [asdict(seat) for seat in seats.all.values()],
    }
