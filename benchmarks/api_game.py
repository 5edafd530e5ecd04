"""Plays a game through the API of a real server."""

import json
import time
from collections.abc import Sequence
from typing import Any

from tests.cli.server import Server


class ApiGame:
    """An API client for one game. `seconds` has the round trip of each command that was applied."""

    def __init__(self, server: Server, scenario: str, setup: dict[str, Any] | None = None) -> None:
        self.server = server
        self.game = json.loads(server.ask("/api/games", {"scenario": scenario, "setup": setup or {}})[1])
        self.url = f"/api/games/{self.game['id']}"
        self.seconds: list[float] = []

    @property
    def state(self) -> Any:
        return self.game["state"]

    @property
    def token(self) -> str:
        """The token of the seat that acts, in a game that has seats."""
        return ""

    def look(self) -> None:
        self.game = json.loads(self.server.ask(self.url, seat=self.token)[1])

    def send(self, command_type: str, anyway: Sequence[str] = (), **fields: Any) -> bool:
        revision, command = self.game["revision"], {"type": command_type, **fields}
        body = {"request_id": f"step-{revision}", "revision": revision, "command": command, "anyway": anyway}
        start = time.perf_counter()
        status, reply = self.server.ask(f"{self.url}/commands", body | {"roll": True}, self.token)
        if status == 200:
            self.seconds.append(time.perf_counter() - start)
            self.game = json.loads(reply)
        elif status != 422:
            raise RuntimeError(reply)
        return status == 200
