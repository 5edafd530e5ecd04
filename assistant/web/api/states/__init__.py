"""The shape of each game's `state`, as its `public_view` gives it. Each game's page says what they mean."""

from assistant.web.api.replies import Shape
from assistant.web.api.states import battle_kaiju, king_of_tokyo, megazilla, ogre, rockets

STATES: dict[str, type[Shape]] = {
    "ogre": ogre.State,
    "megazilla": megazilla.State,
    "rockets": rockets.State,
    "king_of_tokyo": king_of_tokyo.State,
    "battle_kaiju": battle_kaiju.State,
}
