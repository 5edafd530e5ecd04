"""The public API."""

from dataclasses import asdict
from typing import Annotated, Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field, StrictInt

from assistant.engine.values import Name, Value
from assistant.table import SeatChange, Seats, Snapshot, Stale, Submission
from assistant.table.submission import MOST_DICE
from assistant.table.transfer import log_of
from assistant.web.bodies import read_body
from assistant.web.context import tables
from assistant.web.seats import is_spare_key, seat_token

blueprint = Blueprint("api", __name__, url_prefix="/api")

STEPS_IN_THE_LOG = 50


class NewGame(Value):
    scenario: str
    name: Name | None = None
    setup: dict[str, Any] | None = None


class PublicSubmission(Submission):
    """Gaps among the dice are for the pages' own checklists."""

    dice: Annotated[tuple[StrictInt, ...], Field(max_length=MOST_DICE, fail_fast=True)] = ()


class PublicSeatChange(SeatChange):
    spare_key: Name | None = None


@blueprint.get("/games")
def list_games() -> ResponseReturnValue:
    return {"games": [{"id": game.id, "name": game.name} for game in tables().games()]}


@blueprint.post("/games")
def create_game() -> ResponseReturnValue:
    body = read_body(NewGame)
    snapshot = tables().create(body.scenario, body.name, body.setup)
    return _view(snapshot), 201, {"Location": url_for("api.show_game", game_id=snapshot.id)}


@blueprint.get("/games/<game_id>")
def show_game(game_id: str) -> ResponseReturnValue:
    return _view(tables().open(game_id, seat_token()))


@blueprint.post("/games/<game_id>/commands")
def submit(game_id: str) -> ResponseReturnValue:
    tables().revision(game_id)  # An unknown game is 404, whatever the body.
    try:
        return _view(tables().submit(game_id, read_body(PublicSubmission), token=seat_token()))
    except Stale as stale:
        return {"code": "stale", "message": str(stale), **_view(stale.snapshot)}, 409


@blueprint.post("/games/<game_id>/seats")
def change_seats(game_id: str) -> ResponseReturnValue:
    tables().revision(game_id)
    change = read_body(PublicSeatChange)
    may_oust = is_spare_key(change.spare_key)
    snapshot, token = tables().change_seats(game_id, [change], seat_token(), may_oust=may_oust)
    return {"token": token, **_view(snapshot)}


def _view(snapshot: Snapshot) -> dict[str, Any]:
    entries = tables().history(snapshot.id, STEPS_IN_THE_LOG, snapshot.last.number, snapshot.seat)
    return {
        "id": snapshot.id,
        "name": snapshot.name,
        "revision": snapshot.revision,
        "can_undo": snapshot.can_undo,
        "can_redo": snapshot.can_redo,
        "state": snapshot.game.public_view(snapshot.state),
        "log": log_of(entries),
        **(_seating(snapshot.seat, snapshot.seats) if snapshot.seats else {}),
    }


def _seating(yours: str | None, seats: Seats) -> dict[str, Any]:
    return {
        "seat": yours,
        "awaited": seats.awaited,
        "is_covered": seats.is_covered,
        "request": seats.request and {"by": seats.request.by, "text": seats.request.text},
        "seats": [asdict(seat) for seat in seats.all.values()],
    }
