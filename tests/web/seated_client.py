"""Plays Megazilla through the API, with or without a seat."""

from itertools import count

from tests.conftest import KEY


class SeatedClient:
    """An API client. `replies` has the path, status and body of each reply, except changes of seat."""

    def __init__(self, app, url):
        self.client, self.url, self.token = app.test_client(), url, None
        self.replies, self._ids = [], count()

    @classmethod
    def at_a_new_game(cls, app, **setup):
        """Starts a game, and returns clients for the monster, the JDF and a spectator who has
        only the key.
        """
        body = {"scenario": "megazilla", "setup": setup}
        url = (
            app.test_client()
            .post("/api/games", json=body, headers={"Authorization": f"Bearer {KEY}"})
            .location
        )
        monster, jdf, watcher = (cls(app, url) for _ in range(3))
        monster.sit("take", seat="monster")
        jdf.sit("take", seat="jdf")
        return monster, jdf, watcher

    @property
    def game_id(self):
        return self.url.rpartition("/")[2]

    @property
    def game(self):
        return self.ask(self.url).json

    def ask(self, path, body=None):
        headers = {"Authorization": f"Bearer {KEY}", "Kaiju-Seat": self.token or ""}
        self.client.set_cookie("kaiju_seat", self.token or "")
        reply = self.client.open(path, method="GET" if body is None else "POST", json=body, headers=headers)
        content = reply.get_data()
        reply.close()
        if not path.endswith("/seats") or body is None:
            self.replies.append((path, reply.status_code, content))
        return reply

    def sit(self, action, **fields):
        reply = self.ask(f"{self.url}/seats", {"action": action, **fields}).json
        self.token = reply.get("token", self.token)
        return reply

    def send(self, command_type, /, options=(), **fields):
        request = {"request_id": f"{id(self)}-{next(self._ids)}", "revision": self.game["revision"]}
        body = {**request, "command": {"type": command_type, **fields}, **dict(options)}
        return self.ask(f"{self.url}/commands", body).json

    def do(self, command_type, /, **fields):
        reply = self.send(command_type, **fields)
        assert "code" not in reply, reply
        return reply

    def export(self):
        return self.ask(f"/games/{self.game_id}/export").get_data()
