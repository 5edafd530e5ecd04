"""Measures how long a 12-megapixel photo takes to straighten, and how accurate its positions are."""

import json
import tempfile
import time
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from assistant.photos.cache import PhotoCache
from benchmarks.measure import report
from tests.cli.server import Server, serving
from tests.photos.accuracy import BASES, errors
from tests.photos.camera import CORNERS, OVERHEAD, PLAYERS_PLACE, SIDE, file_of

RUNS = 10
TRIALS = 100


def _answer(server: Server, path: str, body: bytes) -> dict[str, Any]:
    """Posts a request, and polls its job as often as the page does until the result is ready."""
    connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request("POST", path, body, {"Authorization": f"Bearer {server.key}"})
    reply = json.load(connection.getresponse())
    connection.close()
    while "job" in reply:
        time.sleep(0.1)
        reply = json.loads(server.ask(reply["job"], {})[1])
    if "digest" not in reply:
        raise RuntimeError(reply)
    return reply


def straightening_seconds() -> list[float]:
    """Times the upload and the straightening together. The first run also starts a worker."""
    camera = replace(PLAYERS_PLACE, size=(4032, 3024))
    grain = np.random.default_rng(1).integers(0, 256, (3024, 4032, 3), np.uint8)
    file = file_of(Image.blend(camera.photo(BASES), Image.fromarray(grain), 0.12), quality=92)
    seconds = []
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server:
        for _ in range(RUNS):
            start = time.perf_counter()
            photo = _answer(server, "/photos", file)
            corners = camera.pixels(CORNERS) * photo["width"] / camera.size[0]
            marked = {"photo": photo["digest"], "corners": corners.tolist(), "width": SIDE, "height": SIDE}
            _answer(server, "/photos/straighten", json.dumps(marked).encode())
            seconds.append(time.perf_counter() - start)
    return seconds


def position_errors() -> tuple[list[float], list[float]]:
    """Returns the errors in inches for a photo from overhead, and for one from a player's place."""
    with tempfile.TemporaryDirectory() as folder:
        overhead, slanted = (
            errors(PhotoCache(Path(folder)), camera, TRIALS) for camera in (OVERHEAD, PLAYERS_PLACE)
        )
    return overhead.ravel().tolist(), slanted.ravel().tolist()


def run() -> list[bool]:
    overhead, slanted = position_errors()
    return [
        report("Straighten 12 megapixels, ms", straightening_seconds(), 1000, 100, 1500),
        report("Error from overhead, hundredths of an inch", overhead, 100, 95, 35),
        report("Error from a player's place, hundredths of an inch", slanted, 100, 95, 75),
    ]
