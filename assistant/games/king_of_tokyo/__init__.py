"""King of Tokyo: two to six monsters, their dice and the 66 Power Cards."""

from assistant.engine.game_info import GameInfo

INFO = GameInfo(
    __name__,
    id="king_of_tokyo",
    title="King of Tokyo",
    tagline="Tap in your dice, and the tablet keeps every monster’s score, energy and cards.",
    other_names=("KoT",),
)
