"""The public API."""

from typing import Annotated, Any

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue
from pydantic import Field, StrictInt

from assistant.engine.values import Name, Value
from assistant.table import Snapshot, Stale, Submission
from assistant.table.submission import MOST_DICE
from assistant.web.bodies import read_body
from assistant.web.context import tables

blueprint = Blueprint("api", __name__, url_prefix="/api")

STEPS_IN_THE_LOG = 50


class NewGame(Value):
    scenario: str
    name: Name | None = None
    setup: dict[str, Any] | None = None


class PublicSubmission(Submission):
    """Gaps among the dice are for the pages' own checklists."""

    dice: Annotated[tuple[StrictInt, ...], Field(max_length=MOST_DICE, fail_fast=True)] = ()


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
    return _view(tables().open(game_id))


@blueprint.post("/games/<game_id>/commands")
def submit(game_id: str) -> ResponseReturnValue:
    tables().revision(game_id)  # An unknown game is 404, whatever the body.
    try:
        return _view(tables().submit(game_id, read_body(PublicSubmission)))
    except Stale as stale:
        return {"code": "stale", "message": str(stale), **_view(stale.snapshot)}, 409


def _view(snapshot: Snapshot) -> dict[str, Any]:
    entries = tables().history(snapshot.id, STEPS_IN_THE_LOG, until=snapshot.last.number)
    return {
        "id": snapshot.id,
        "name": snapshot.name,
        "revision": snapshot.revision,
        "can_undo": snapshot.can_undo,
        "can_redo": snapshot.can_redo,
        "state": snapshot.game.public_view(snapshot.state),
        "log": [
            {"text": line.text, "rule": line.rule, "kind": line.kind, "step": entry.number}
            for entry in entries
            for line in entry.lines
        ],
    }
