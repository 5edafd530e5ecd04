"""Times each kind of command in a game of 600 models, one of which is Godzilla."""

from benchmarks.whole_game import WholeGame
from tests.cli.server import Server

FORCE = {
    **dict.fromkeys(("heavy-tank", "missile-tank", "light-tank", "gev", "light-gev"), 100),
    **{"howitzer": 20, "mark-5": 5, "missile-crawler": 4, "infantry": 3 * 70},
}
MOVES_A_PHASE = 40


class LargeGame(WholeGame):
    def units(self) -> list[dict[str, object]]:
        return [unit for unit in super().units() if unit["treads"] is None][:: 600 // MOVES_A_PHASE]


def large_game_seconds(server: Server) -> list[float]:
    game = LargeGame(server, {"force": FORCE, "anyway": True})
    if len(game.state["units"]) + len(game.state["monsters"]) != 600:
        raise RuntimeError("The game does not have 600 models.")
    game.send("place", to={"godzilla": [24, 20]})
    game.send("launch", anyway=["wrong_phase"], launcher="missile-crawler-1", at=[8, 8])
    game.send("blast")
    game.play(turns=4)
    return game.seconds
