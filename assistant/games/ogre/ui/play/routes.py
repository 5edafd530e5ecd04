"""Sets up Ogre's play screen, and the route that its page polls for advice."""

from typing import Any

from flask import Blueprint, render_template

from assistant.engine.models import FrozenModel
from assistant.games.ogre.ui.play.draft import Draft, Gesture
from assistant.games.ogre.ui.play.gestures import OgreGestures
from assistant.games.ogre.ui.play.piece_views import describe_stats, svg_path
from assistant.games.ogre.ui.play.screen import Screen
from assistant.web.context import service
from assistant.web.json_body import read_body
from assistant.web.play.controller import PlayController
from assistant.web.play.reply import GestureReply

CONTROLLER = PlayController(Draft, OgreGestures, Screen, Gesture)

blueprint = Blueprint("ogre_play", __name__)
blueprint.add_app_template_filter(describe_stats)
blueprint.add_app_template_filter(svg_path)


class AdvicePoll(FrozenModel):
    revision: int
    draft: Draft = Draft()


@blueprint.post("/games/<game_id>/advice")
def advice(game_id: str) -> dict[str, Any]:
    """Renders the advice for a draft. An old revision gets none, since its page is about to be refreshed."""
    snapshot, poll = service().open(game_id), read_body(AdvicePoll)
    if poll.revision != snapshot.revision:
        return {"html": ""}
    reply = GestureReply(snapshot, poll.draft.valid_for(snapshot.state))
    screen = Screen(service(), reply, computes_advice=True)
    return {"html": render_template("ogre/play/advice_regions.html", **screen.context())}
