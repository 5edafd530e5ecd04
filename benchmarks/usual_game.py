"""Measures a game of the usual size: starting, commands, taps, paths and memory."""

import time
from pathlib import Path

from benchmarks.large_game import large_game_seconds
from benchmarks.measure import folder_on_disk, report, watching_memory
from benchmarks.path_cost import path_cost_seconds
from benchmarks.taps import tap_seconds
from benchmarks.whole_game import WholeGame
from tests.cli.server import serving

GAMES = 5
STARTS = 10


def start_seconds(data_dir: Path) -> float:
    start = time.perf_counter()
    with serving(data_dir) as server:
        if server.ask("/")[0] != 200:
            raise RuntimeError("The home page did not open.")
        return time.perf_counter() - start


def run() -> list[bool]:
    with folder_on_disk() as folder:
        with serving(folder) as server, watching_memory(server.process.pid) as sizes:
            commands = []
            for _ in range(GAMES):
                game = WholeGame(server)
                game.play()
                commands += game.seconds
            taps = tap_seconds(server)
            paths = path_cost_seconds(server)
        starts = [start_seconds(folder) for _ in range(STARTS)]
        with serving(folder) as server:
            large = large_game_seconds(server)
    return [
        report("Start to first page, ms", starts, 1000, 100, 1500),
        report("Command round trip, ms", commands, 1000, 95, 25),
        report("Tap to updated screen, ms", taps, 1000, 95, 100),
        report("Server memory, MB", sizes, 1e-6, 100, 150),
        report("A path's cost, ms", paths, 1000, 95, 16),
        report("Command with 600 models, ms", large, 1000, 95, 100),
    ]
