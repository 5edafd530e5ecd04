"""Plays a whole game of Tokyo through the API by simple rules, with one command for each model."""

import math
from typing import Any

from assistant.games.ogre.rules.rulebook.stats import standard_rulebook
from assistant.geometry.plane import toward
from benchmarks.api_game import ApiGame
from tests.cli.server import Server

REACTOR = (24, 8)


class WholeGame(ApiGame):
    def __init__(self, server: Server, setup: dict[str, Any] | None = None) -> None:
        super().__init__(server, "tokyo", setup)

    @property
    def godzilla(self) -> Any:
        return self.state["monsters"][0]

    def units(self) -> list[Any]:
        return [unit for unit in self.state["units"] if unit["status"] == "active"]

    def play(self, turns: int = 40) -> None:
        self.send("standing_order", monster="godzilla", order="fully")
        while not self.state["ending"] and self.state["turn"] <= turns:
            if self.state["side"] == "godzilla":
                self.move_godzilla() if self.state["phase"] == "move" else self.breathe()
            else:
                self.fire() if self.state["phase"] == "fire" else self.advance()
            self.send("next_phase")

    def move(self, model: Any, goal: Any, inches: float) -> None:
        self.send("move", to={model["id"]: toward(model["at"], goal, inches)})
        while self.state["overrun"]:
            self.send("fight_out")

    def move_godzilla(self) -> None:
        inches = self.godzilla["move"] - 2 * ("stands up" in str(self.game["log"][-4:]))
        self.move(self.godzilla, REACTOR, max(inches, 0))
        self.send("stomp", monster="godzilla", targets=["reactor"] * 2)

    def breathe(self) -> None:
        for unit in self.units():
            if unit["at"] and math.dist(unit["at"], self.godzilla["at"]) < 3:
                self.send("breathe", monster="godzilla", target=unit["id"], strength=6)

    def advance(self) -> None:
        for unit in self.units():
            kind = standard_rulebook().units[unit["kind"]]
            if kind.attack and (short := math.dist(unit["at"], self.godzilla["at"]) - kind.range + 0.3) > 0:
                self.move(unit, self.godzilla["at"], min(short, kind.move, kind.second_move or kind.move))

    def fire(self) -> None:
        for unit in self.units():
            if not unit["has_missile"]:
                self.send("fire", firers=[unit["id"]], target="godzilla")
            elif self.state["turn"] > 3 and self.send("launch", launcher=unit["id"], at=self.godzilla["at"]):
                self.send("intercept", by="godzilla")
                self.send("blast")
