"""Lists each game's views, in the order of the home page."""

from assistant.games.battle_kaiju import ui
from assistant.games.king_of_tokyo import ui as king_of_tokyo
from assistant.games.megazilla import ui as megazilla
from assistant.games.ogre import ui as ogre
from assistant.games.rockets import ui as rockets
from assistant.web.game_pages import GamePages

VIEWS: dict[str, GamePages] = {
    "ogre": ogre.VIEWS,
    "megazilla": megazilla.VIEWS,
    "rockets": rockets.VIEWS,
    "king_of_tokyo": king_of_tokyo.VIEWS,
    "battle_kaiju": ui.VIEWS,
}
