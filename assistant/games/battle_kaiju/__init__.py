"""Battle Kaiju: a brawl between teams of three, with the board and the cards on the table."""

from assistant.engine.game_info import GameInfo

INFO = GameInfo(
    __name__,
    id="battle_kaiju",
    title="Battle Kaiju",
    tagline="Two to four teams brawl on your board. The tablet keeps the wounds, the waits and the odds.",
    own_folders={"kaiju": "kaiju"},
    addresses=("/kaiju",),
)
