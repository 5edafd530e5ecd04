"""Times a server with twenty devices: each of the five games has two that play and two that sit idle."""

import json
import time
from bisect import bisect_left
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import ExitStack
from itertools import cycle
from multiprocessing import get_context

from benchmarks.measure import cpu_seconds, folder_on_disk, report, verdict
from benchmarks.simulated_device import Timings, play
from tests.cli.idle_connections import asleep
from tests.cli.server import Server, serving
from tests.random_game import SCENARIOS

SECONDS = 120
SECONDS_TO_OPEN = 8
# This is less than the server's 30 s timeout, so the idle devices are always connected.
NAP_SECONDS = 20
FEWEST_STEPS = 20


def delays(actor: Timings, watcher: Timings) -> Iterator[float]:
    """Yields the seconds from each of the actor's taps until the watcher's screen shows that step."""
    for step in actor.steps:
        seen = bisect_left(watcher.screens, (step.revision,))
        if seen == len(watcher.screens):
            raise RuntimeError(f"A device never saw revision {step.revision}.")
        yield watcher.screens[seen][1] - step.sent


def play_all_games(server: Server) -> dict[str, list[Timings]]:
    """Plays all five games at once. Each device has its own process, so that none waits for another."""
    games = {each: json.loads(server.ask("/api/games", {"scenario": each})[1])["id"] for each in SCENARIOS}
    start = time.time() + SECONDS_TO_OPEN
    with ProcessPoolExecutor(2 * len(games), get_context("spawn")) as pool:
        playing = {
            scenario: [
                pool.submit(play, server.port, server.key, game, seat, start, SECONDS, f"{scenario} {number}")
                for number, seat in enumerate(("monster", "jdf") if scenario == "megazilla" else (None, None))
            ]
            for scenario, game in games.items()
        }
        devices, sleepers = [device for pair in playing.values() for device in pair], [*games.values()] * 2
        naps = [ExitStack() for _ in sleepers]
        for nap, game in zip(naps, sleepers, strict=True):
            nap.enter_context(asleep(server, game))
        for nap, game in cycle(zip(naps, sleepers, strict=True)):
            if not wait(devices, NAP_SECONDS / len(sleepers)).not_done:
                break
            nap.close()
            nap.enter_context(asleep(server, game))
        for nap in naps:
            nap.close()
    return {scenario: [device.result() for device in pair] for scenario, pair in playing.items()}


def run() -> list[bool]:
    with folder_on_disk() as folder, serving(folder) as server:
        before = cpu_seconds(server)
        games = play_all_games(server)
        print(f"The server's CPU time: {cpu_seconds(server) - before:.1f} s in {SECONDS} s of play")
    steps = {scenario: [step for device in pair for step in device.steps] for scenario, pair in games.items()}
    commands = [step.seconds for own in steps.values() for step in own]
    seen = [delay for one, other in games.values() for delay in (*delays(one, other), *delays(other, one))]
    counts = ", ".join(f"{scenario} {len(own)}" for scenario, own in steps.items())
    return [
        verdict(
            f"Steps in each game ({counts}) ≥ {FEWEST_STEPS}", min(map(len, steps.values())) >= FEWEST_STEPS
        ),
        report("In a crowd: command and its screen, ms", commands, 1000, 95, 50),
        report("In a crowd: until another device has the step, ms", seen, 1000, 100, 300),
    ]
