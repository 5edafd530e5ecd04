"""Times whole games of Megazilla through the API, with a token for each seat and a command for each unit."""

import json
from collections.abc import Sequence
from random import Random
from typing import Any

from assistant.engine.map_scenario import parse_board
from assistant.games.megazilla.rules.pieces import CARDS, KINDS
from assistant.games.megazilla.rules.scenario import TERRAINS
from benchmarks.api_game import ApiGame
from benchmarks.measure import folder_on_disk, report
from tests.cli.server import Server, serving

GAMES = 5


class WholeMegazilla(ApiGame):
    def __init__(self, server: Server, seed: int) -> None:
        super().__init__(server, "megazilla")
        self.rng = Random(seed)
        self.board = parse_board("\n".join(self.state["map"]), TERRAINS)
        self.tokens = {
            seat: json.loads(server.ask(f"{self.url}/seats", {"action": "take", "seat": seat})[1])["token"]
            for seat in ("monster", "jdf")
        }

    @property
    def token(self) -> str:
        return self.tokens[self.game["awaited"]]

    def send(self, command_type: str, anyway: Sequence[str] = (), **fields: Any) -> bool:
        return super().send(command_type, ["jet_must_move", "must_discard", *anyway], **fields)

    def play(self, turns: int = 30) -> None:
        plays = {
            "orders": self.order,
            "move": self.hunt,
            "damage": self.defend,
            "destroy": self.destroy,
            "recruit": self.deploy,
        }
        while not self.state["ending"] and self.state["turn"] <= turns:
            self.look()
            if not plays.get(self.state["phase"], lambda: self.send("next_phase"))():
                raise RuntimeError(f"The game is stuck in the phase {self.state['phase']}.")

    def units(self) -> list[Any]:
        return [unit for unit in self.state["units"] if not unit["is_destroyed"]]

    def order(self) -> bool:
        self.send("regenerate")
        path = [self.state["monster"]["at"]]
        for _ in range(self.state["monster"]["speed"]):
            path.append(self.rng.choice(self.board.neighbours(path[-1])))
        return self.send("order", path=path[1:])

    def hunt(self) -> bool:
        target = self.rng.choice(self.state["blind_fire"]["within_speed"])
        for unit in self.units():
            if unit["kind"] != "artillery":
                blocks = self.board.within(unit["at"], KINDS[unit["kind"]].move)
                self.send("move", to={unit["id"]: min(blocks, key=lambda b: self.board.distance(b, target))})
        for unit in self.units():
            self.send("shell", at={unit["id"]: target})
        for kind in ("cruise-missile", "nuke"):
            self.send("launch", kind=kind, at=target)
        return self.send("reveal")

    def defend(self) -> bool:
        return self.send("defend", cards=self.state["best_defence"]["command"]["cards"])

    def destroy(self) -> bool:
        for card in self.state["hand"]:
            for unit in self.units():
                distance = self.board.distance(unit["at"], self.state["monster"]["at"])
                if unit["kind"] in CARDS[card].kills and distance == CARDS[card].distance:
                    target = {"blocks": [unit["at"]]} if CARDS[card].hits_stack else {"units": [unit["id"]]}
                    self.send("destroy", card=card, **target)
                    return True
        return self.send("next_phase")

    def deploy(self) -> bool:
        for kind in self.state["reserve"]:
            if self.state["phase"] == "recruit":
                self.send("deploy", kind=kind, at=self.rng.choice(self.board.rim))
        return self.state["phase"] != "recruit" or self.send("next_phase")


def run() -> list[bool]:
    with folder_on_disk() as folder, serving(folder) as server:
        games = [WholeMegazilla(server, seed) for seed in range(GAMES)]
        for game in games:
            game.play()
    commands = [seconds for game in games for seconds in game.seconds]
    return [report("Megazilla: command round trip, ms", commands, 1000, 95, 25)]
