"""Times the report of a 30-turn game of Tokyo, as a page and as a PDF, each on a newly started server."""

import math
import tempfile
import time
from pathlib import Path

from assistant.geometry.plane import toward
from benchmarks.measure import report
from benchmarks.whole_game import WholeGame
from tests.cli.server import Server, serving

TURNS = 30
RUNS = 5
WAYPOINTS = ((10, 30), (24, 16), (6, 4), (16, 3), (40, 4), (40, 28), (24, 38))


class LongGame(WholeGame):
    """A game in which Godzilla walks around the board, and is healed by corrections so that he survives."""

    legs = 0

    def move_godzilla(self) -> None:
        self.legs += math.dist(self.godzilla["at"], WAYPOINTS[self.legs % len(WAYPOINTS)]) < 2
        to = toward(self.godzilla["at"], WAYPOINTS[self.legs % len(WAYPOINTS)], 6)
        self.send("move", ("too_far",), to={"godzilla": to})
        while self.state["overrun"]:
            self.send("fight_out")

    def send(self, command_type: str, anyway: tuple[str, ...] = (), **fields: object) -> bool:
        is_applied = super().send(command_type, anyway, **fields)
        if self.godzilla["body"] < 20:
            super().send("correct_monster", monster="godzilla", body=60, energy=60)
        return is_applied


def seconds_until_made(server: Server, path: str) -> float:
    start = time.perf_counter()
    while (status := server.ask(path)[0]) == 202:
        time.sleep(0.1)
    if status != 200:
        raise RuntimeError(f"{path} gave {status}.")
    return time.perf_counter() - start


def report_seconds(data_dir: Path) -> dict[str, list[float]]:
    with serving(data_dir) as server:
        game = LongGame(server)
        game.play(TURNS)
    if game.state["turn"] <= TURNS:
        raise RuntimeError(f"The game ended in turn {game.state['turn']}.")
    seconds: dict[str, list[float]] = {"page": [], "PDF": []}
    for _ in range(RUNS):
        for name, path in (("page", "report"), ("PDF", "print/report.pdf")):
            with serving(data_dir) as server:
                seconds[name].append(seconds_until_made(server, f"/games/{game.game['id']}/{path}"))
    return seconds


def run() -> list[bool]:
    with tempfile.TemporaryDirectory() as folder:
        times = report_seconds(Path(folder))
    return [
        report(f"A 30-turn report, {name}, ms", seconds, 1000, 100, 3000) for name, seconds in times.items()
    ]
