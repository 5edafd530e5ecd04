"""Imitates a play screen's requests without a browser, as `connection.js` and `advice.js` send them."""

import json
import re
import secrets
import threading
import time
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection
from random import Random
from typing import Any

from tests.web.random_tapper import any_gesture

POLL_SECONDS = 0.15
ADVICE_SECONDS = 0.08
SECONDS_BETWEEN_TAPS = (0.5, 1.5)
SECONDS_TO_CATCH_UP = 2
_AWAITS_ADVICE = re.compile(r'id="advice"[^>]*aria-busy')


@dataclass(frozen=True)
class TimedStep:
    revision: int
    sent: float
    seconds: float


@dataclass
class Timings:
    """The steps that a device took, and in `screens` each revision that it was shown with the time."""

    steps: list[TimedStep] = field(default_factory=list)
    screens: list[tuple[int, float]] = field(default_factory=list)


class Connection:
    """An HTTP connection that is kept open and sends the device's cookies."""

    def __init__(self, port: int, cookies: list[str]) -> None:
        self.connection, self.cookies = HTTPConnection("127.0.0.1", port, timeout=60), cookies

    def ask(self, path: str, body: str | None = None, kind: str = "application/json") -> bytes:
        origin = f"http://127.0.0.1:{self.connection.port}"
        headers = {"Origin": origin, "Cookie": "; ".join(self.cookies), "Content-Type": kind}
        self.connection.request("POST" if body else "GET", path, body, headers)
        response = self.connection.getresponse()
        content = response.read()
        if response.status >= 400:
            raise RuntimeError(f"{path} gave {response.status} for {body}: {content[:300]!r}")
        if cookie := response.headers["Set-Cookie"]:
            self.cookies.append(cookie.partition(";")[0])
        return content


class SimulatedDevice:
    """A simulated device, which joins the server, takes its seat and opens the game's page."""

    def __init__(self, port: int, key: str, game: str, seat: str | None) -> None:
        self.line, self.address = Connection(port, []), f"/games/{game}"
        self.seen: dict[str, Any] = {"revision": 0, "draft": {}}
        self.timings, self.awaits_advice = Timings(), threading.Event()
        self.line.ask(f"/join?key={key}")
        if seat:
            form = f"action=take&seat={seat}"
            self.line.ask(f"{self.address}/seats", form, "application/x-www-form-urlencoded")
        self.line.ask(self.address)
        self.touch({})
        threading.Thread(target=self.fetch_advice, args=[port], daemon=True).start()

    def touch(self, gesture: dict[str, Any]) -> None:
        body = json.dumps(self.seen | {"request_id": secrets.token_hex(16), "gesture": gesture})
        sent = time.time()
        reply = json.loads(self.line.ask(f"{self.address}/screen", body))
        now = time.time()
        if reply["revision"] != self.seen["revision"] and not reply["was_behind"]:
            self.timings.steps.append(TimedStep(reply["revision"], sent, now - sent))
        self.timings.screens.append((reply["revision"], now))
        self.seen, self.html = {"revision": reply["revision"], "draft": reply["draft"]}, reply["html"]
        self.awaits_advice.set() if _AWAITS_ADVICE.search(self.html) else self.awaits_advice.clear()

    def poll(self) -> None:
        if json.loads(self.line.ask(f"{self.address}/revision"))["revision"] != self.seen["revision"]:
            self.touch({})

    def fetch_advice(self, port: int) -> None:
        while self.awaits_advice.wait():
            line = Connection(port, self.line.cookies)
            with closing(line.connection):
                while self.awaits_advice.is_set():
                    seen = self.seen
                    html = json.loads(line.ask(f"{self.address}/advice", json.dumps(seen)))["html"]
                    if html and seen is self.seen and not _AWAITS_ADVICE.search(html):
                        self.awaits_advice.clear()
                    time.sleep(ADVICE_SECONDS)


def play(
    port: int, key: str, game: str, seat: str | None, start: float, seconds: float, seed: str
) -> Timings:
    device, rng = SimulatedDevice(port, key, game, seat), Random(seed)
    if time.time() > start:
        raise RuntimeError("A device had not opened its page when play was to start.")
    tap_at, poll_at = start + rng.random(), time.time()
    while time.time() < start + seconds + SECONDS_TO_CATCH_UP:
        is_tap = tap_at < min(poll_at, start + seconds)
        gesture = any_gesture(device.html, rng) if is_tap else {}
        time.sleep(max(0, (tap_at if is_tap else poll_at) - time.time()))
        if is_tap:
            device.touch(gesture)
            tap_at = time.time() + rng.uniform(*SECONDS_BETWEEN_TAPS)
        else:
            device.poll()
            poll_at = time.time() + POLL_SECONDS
    return device.timings
