"""The pages for a photo of the real table. A refused request gets a `fault`, which the script shows."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.games.ogre.ui.photo import game_photo, straighten, tagged_photo
from assistant.web.context import wants_page
from assistant.web.errors import refused

blueprint = Blueprint("ogre_photo", __name__)
blueprint.register_blueprint(straighten.blueprint)
blueprint.register_blueprint(game_photo.blueprint)
blueprint.register_blueprint(tagged_photo.blueprint)


@blueprint.errorhandler(Refusal)
def reply_with_fault(refusal: Refusal) -> ResponseReturnValue:
    return refused(refusal) if wants_page() else {"fault": refusal.message}
