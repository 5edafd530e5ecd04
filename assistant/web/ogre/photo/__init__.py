"""The photo pages. What cannot be done is answered with its `fault`, for the page to show."""

from flask import Blueprint
from flask.typing import ResponseReturnValue

from assistant.engine.objections import Refusal
from assistant.web.context import wants_page
from assistant.web.errors import refused
from assistant.web.ogre.photo import in_a_game, straightening

blueprint = Blueprint("ogre_photo", __name__)
blueprint.register_blueprint(straightening.blueprint)
blueprint.register_blueprint(in_a_game.blueprint)


@blueprint.errorhandler(Refusal)
def tell(refusal: Refusal) -> ResponseReturnValue:
    return refused(refusal) if wants_page() else {"fault": refusal.message}
