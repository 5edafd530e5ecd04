"""The only list of games, in the order of the home page. `assistant.catalogue` says what a game holds."""

from assistant.catalogue import GameCatalogue

GAMES = GameCatalogue(
    "assistant.games.ogre",
    "assistant.games.megazilla",
    "assistant.games.rockets",
    "assistant.games.king_of_tokyo",
    "assistant.games.battle_kaiju",
)
