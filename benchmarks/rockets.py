"""Times whole games of Rockets & Rayguns through the API. Every unit advances, and fires when in range."""

from typing import Any

from assistant.games.rockets.rules.scenario import RocketsScenario
from assistant.games.rockets.rules.state import unit_kinds
from benchmarks.api_game import ApiGame
from benchmarks.measure import cpu_seconds, folder_on_disk, report
from benchmarks.taps import ROCKETS, tap_seconds
from tests.cli.server import Server, serving

MAX_TURNS = 30


class RocketsGame(ApiGame):
    def __init__(self, server: Server, marches_as_one: bool) -> None:
        super().__init__(server, "rockets-and-rayguns")
        self.marches_as_one = marches_as_one
        self.board = RocketsScenario(game="rockets", title="Benchmark", map=self.state["map"]).board()

    def force(self, is_own: bool) -> list[Any]:
        alive = (unit for unit in self.state["units"] if unit["status"] == "active")
        return [unit for unit in alive if (unit["side"] == self.state["side"]) == is_own]

    def play(self) -> list[float]:
        while not self.state["winner"] and self.state["turn"] <= MAX_TURNS:
            self.march() if self.state["phase"] == "move" else self.attack()
            if not self.state["winner"]:
                self.send("next_phase")
        return self.seconds

    def march(self) -> None:
        goal = next(foe["at"] for foe in self.force(False) if unit_kinds()[foe["id"]].is_leader)
        parties: dict[str, list[str]] = {}
        for unit in self.force(True):
            parties.setdefault("" if self.marches_as_one else unit["at"], []).append(unit["id"])
        for party in parties.values():
            self.send("march", units=party, toward=goal)

    def attack(self) -> None:
        for foe in reversed(self.force(False)):
            able = [unit["id"] for unit in self.force(True) if self.can_hit(unit, foe)]
            if able and not self.state["winner"] and foe["id"] in (each["id"] for each in self.force(False)):
                self.send("attack", attackers=able[:6], target=foe["id"])

    def can_hit(self, unit: Any, foe: Any) -> bool:
        kind = unit_kinds()[unit["id"]]
        return not (
            unit["has_attacked"]
            or self.board.distance(unit["at"], foe["at"]) > kind.range
            or (kind.spares_leaders and unit_kinds()[foe["id"]].is_leader)
            or (kind.moves_or_attacks and unit["has_moved"])
        )


def rockets_seconds(server: Server, games: int) -> list[float]:
    """Times the commands. Half of the games move a whole side at once, and half move a stack at a time."""
    return [each for number in range(games) for each in RocketsGame(server, number % 2 == 1).play()]


def run() -> list[bool]:
    with folder_on_disk() as folder, serving(folder) as server:
        before = cpu_seconds(server)
        commands = rockets_seconds(server, 20)
        each = (cpu_seconds(server) - before) / len(commands)
        print(f"The server's CPU time for a command: {each * 1000:.1f} ms")
        taps = tap_seconds(server, ROCKETS)
    return [
        report("Rockets & Rayguns, command round trip, ms", commands, 1000, 95, 25),
        report("Rockets & Rayguns, tap to updated screen, ms", taps, 1000, 95, 100),
    ]
