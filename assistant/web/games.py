"""Each game's views, in the order of the home page."""

from assistant.web import megazilla, ogre, rockets
from assistant.web.views import Views

VIEWS: dict[str, Views] = {
    "ogre": ogre.VIEWS,
    "megazilla": megazilla.VIEWS,
    "rockets": rockets.VIEWS,
}
