"""The games that share the table, by the name that a scenario file gives."""

from typing import Any

from assistant.engine.game import FileKind, Game
from assistant.games.battle_kaiju.game import BattleKaijuGame
from assistant.games.battle_kaiju.rules import cards
from assistant.games.king_of_tokyo.game import KingOfTokyoGame
from assistant.games.megazilla.game import MegazillaGame
from assistant.games.ogre import file_kinds
from assistant.games.ogre.game import OgreGame
from assistant.games.rockets.game import RocketsGame

GAMES: dict[str, Game[Any]] = {
    "ogre": OgreGame(),
    "megazilla": MegazillaGame(),
    "rockets": RocketsGame(),
    "king_of_tokyo": KingOfTokyoGame(),
    "battle_kaiju": BattleKaijuGame(),
}
FILE_KINDS: tuple[FileKind, ...] = (*file_kinds.FILE_KINDS, *cards.FILE_KINDS)
# What else people call each game in a file, besides its id and its title.
OTHER_NAMES: dict[str, tuple[str, ...]] = {
    "ogre": ("Godzilla", "Gojira", "ゴジラ", "G.E.V.", "Ogres", "Ogre/G.E.V.", "Ogre Miniatures"),
    "rockets": ("Rockets and Rayguns", "Rockets ’n’ Rayguns", "Rocket", "Rayguns", "R&R"),
    "king_of_tokyo": ("KoT",),
}
