"""The play screen, and the route for its advice."""

from typing import Any

from flask import Blueprint, render_template

from assistant.engine.values import Value
from assistant.web.bodies import read_body
from assistant.web.context import tables
from assistant.web.ogre.draft import Draft, Gesture
from assistant.web.ogre.gestures import OgreGestures
from assistant.web.ogre.pieces import figures, svg_path
from assistant.web.ogre.screen import Screen
from assistant.web.playing.frame import Frame
from assistant.web.playing.reply import Reply

FRAME = Frame(Draft, OgreGestures, Screen, Gesture)

blueprint = Blueprint("ogre_play", __name__)
for word_filter in (figures, svg_path):
    blueprint.add_app_template_filter(word_filter)


class Look(Value):
    revision: int
    draft: Draft = Draft()


@blueprint.post("/games/<game_id>/advice")
def advice(game_id: str) -> dict[str, Any]:
    """Nothing is said about an old revision: the page is about to catch up."""
    snapshot, look = tables().open(game_id), read_body(Look)
    if look.revision != snapshot.revision:
        return {"html": ""}
    screen = Screen(tables(), Reply(snapshot, look.draft.fitted_to(snapshot.state)), works_out_advice=True)
    return {"html": render_template("ogre/advice_regions.html", **screen.context())}
