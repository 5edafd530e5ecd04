"""Each game's views, in the order of the home page."""

from assistant.web import battle_kaiju, king_of_tokyo, megazilla, ogre, rockets
from assistant.web.views import Views

VIEWS: dict[str, Views] = {
    "ogre": ogre.VIEWS,
    "megazilla": megazilla.VIEWS,
    "rockets": rockets.VIEWS,
    "king_of_tokyo": king_of_tokyo.VIEWS,
    "battle_kaiju": battle_kaiju.VIEWS,
}
