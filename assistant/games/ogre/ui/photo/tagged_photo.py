"""The routes that read the tags in photos, and answer with the command that places those models."""

import math
import secrets
from collections.abc import Mapping
from typing import Any

from flask import Blueprint
from pydantic import Field

from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.board.photo_commands import models_to_find
from assistant.games.ogre.rules.board.place_by_photo import PlaceByPhoto, Sighting, shows_order_done
from assistant.games.ogre.rules.movement.movement import Move
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.ui.photo.straighten import uploaded_photo
from assistant.games.ogre.ui.play.bot_orders import tablet_order
from assistant.host import PENDING
from assistant.photos import limits
from assistant.web.context import service
from assistant.web.json_body import read_body
from assistant.web.play.command_preview import command_json

blueprint = Blueprint("tags", __name__)
blueprint.app_context_processor(lambda: {"photo_limits": limits})

MAX_PHOTOS = 12
# A rider's card may lie this many inches from its vehicle's, as the two cannot overlap.
RIDER_APART = 2.5


class LocateRequest(FrozenModel):
    """The tickets of the photos that together show the table, with the latest last."""

    tickets: tuple[Id, ...] = Field(min_length=1, max_length=MAX_PHOTOS)


def _load_the_reader() -> None:
    import assistant.photos.read_tags  # noqa: F401


@blueprint.post("/photos/tags/prepare")
def prepare() -> dict[str, Any]:
    """Gets a worker and the solver ready while the player is still aiming the camera."""
    service().host.workers.start(_load_the_reader)
    import assistant.games.ogre.locate_models  # noqa: F401

    return {}


@blueprint.post("/photos/tags")
def upload() -> dict[str, Any]:
    from assistant.photos.read_tags import read_tags

    ticket = secrets.token_hex(8)
    service().host.workers.ask(("tags", ticket), read_tags, uploaded_photo())
    return {"ticket": ticket}


@blueprint.post("/games/<game_id>/photo/locate")
def locate(game_id: str) -> dict[str, Any]:
    """Replies that the photos are still being read, that they have no tags, or with a `command` to send.

    `warning` says why a photo or a tag was left out.
    """
    from assistant.games.ogre.locate_models import locate_models

    workers, keys = service().host.workers, [("tags", ticket) for ticket in read_body(LocateRequest).tickets]
    if not all(map(workers.has, keys)):
        raise Refusal("no_photo", "Kaiju Table no longer has all of those photos. Start again with Photo.")
    photos = [workers.peek(key) for key in keys]
    if any(photo is PENDING for photo in photos):
        return {"is_pending": True}
    if not any(photo.numbers for photo in photos):
        return {"is_untagged": True}
    state = service().open(game_id).state
    riders = [unit for unit in state.units.values() if unit.rides and state.is_present(unit)]
    located = locate_models(state, photos, [model.id for model in (*models_to_find(state), *riders)])
    problems = list(dict.fromkeys(filter(None, (*located.problems, *located.warnings))))
    if not located.models:
        none = "No model’s tag could be read. Stand closer, or check that the cards are this game’s."
        raise Refusal("bad_photo", " ".join(problems) or none)
    twice = [state.name(model) for model, why in located.refused.items() if why == "twice"]
    problems += [f"Two cards on the table are for {name}." for name in twice]
    for rider in riders:
        own, vehicle = located.models.get(rider.id), located.models.get(rider.rides or "")
        if own and vehicle and math.dist(own.at, vehicle.at) > RIDER_APART:
            problems.append(
                f"{state.name(rider.id)} is still riding. If it got off, tap it and then “dismounts”."
            )
    command = PlaceByPhoto(models=located.models, order=_order_done(state, located.models))
    return {"command": command_json(command), "warning": " ".join(problems)}


def _order_done(state: State, models: Mapping[str, Sighting]) -> Move | None:
    """Gives the move that the tablet has ordered, if the photo shows that the players have made it."""
    order = tablet_order(state)
    if order and isinstance(order.command, Move) and shows_order_done(state, order.command, models):
        return order.command
    return None
