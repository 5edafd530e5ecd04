"""Times the request for a dragged path's cost over HTTP, on the Tokyo board."""

import json
import random
import time

from tests.cli.server import Server

SAMPLES = 400
MODELS = ("godzilla", "heavy-tank-1", "gev-1", "light-tank-1", "infantry-1")


def path_cost_seconds(server: Server) -> list[float]:
    """Times paths with up to three random waypoints, so most are far longer than a Move."""
    game = json.loads(server.ask("/api/games", {"scenario": "tokyo"})[1])["id"]
    chance, seconds = random.Random(1), []
    for sample in range(SAMPLES):
        model = MODELS[sample % len(MODELS)]
        *via, goal = [(chance.uniform(0, 48), chance.uniform(0, 48)) for _ in range(1 + sample % 4)]
        move = {"to": {model: goal}, "via": {model: via}, "slack": 1, "by_road": True}
        start = time.perf_counter()
        status, reply = server.ask(f"/games/{game}/path", move)
        seconds.append(time.perf_counter() - start)
        if status != 200:
            raise RuntimeError(f"A path was refused: {reply}")
    return seconds
