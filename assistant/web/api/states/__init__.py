"""The shape of each game's `state`, as its `public_view` gives it. Each game's page says what they mean."""

from assistant.games.battle_kaiju import api_shapes
from assistant.games.king_of_tokyo import api_shapes as king_of_tokyo
from assistant.games.megazilla import api_shapes as megazilla
from assistant.games.ogre import api_shapes as ogre
from assistant.games.rockets import api_shapes as rockets
from assistant.web.api.replies import ApiReply

STATES: dict[str, type[ApiReply]] = {
    "ogre": ogre.State,
    "megazilla": megazilla.State,
    "rockets": rockets.State,
    "king_of_tokyo": king_of_tokyo.State,
    "battle_kaiju": api_shapes.State,
}
