"""The games that share the table, by the name that a scenario file gives."""

from typing import Any

from assistant.engine.game import Game
from assistant.games.ogre.game import OgreGame

GAMES: dict[str, Game[Any]] = {"ogre": OgreGame()}
