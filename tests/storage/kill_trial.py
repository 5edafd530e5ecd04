"""Kills a real server under five streams of commands, and compares it with a twin that is never killed."""

import json
import shutil
import sqlite3
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from random import Random

from assistant.games import GAMES
from assistant.session import GameService
from assistant.storage.backups.find_backups import list_backups
from assistant.storage.journal import checks
from tests.cli.server import serving
from tests.random_game import SCENARIOS, RandomGame

# So that kills land in backups too.
ALWAYS_BACKING_UP = (
    "-c",
    "from assistant import cli; from assistant.session import backup_schedule\n"
    "backup_schedule.BACKUP_INTERVAL_SECONDS = 0.02; cli.main()",
)
ROWS = (
    "SELECT * FROM steps ORDER BY game, id",
    "SELECT * FROM line ORDER BY game, number",
    "SELECT * FROM requests ORDER BY game, id",
    "SELECT * FROM parts ORDER BY hash",
    "SELECT id, revision, head, tip, seating FROM games ORDER BY id",
)


class Stream:
    """A stream of commands to one game. `ahead` has those that only the twin server has acknowledged."""

    def __init__(self, playthrough):
        self.playthrough, self.ahead, self.counts = playthrough, [], Counter()
        self.url = f"/api/games/{playthrough.id}"
        self.acknowledged = ("", playthrough.service.open(playthrough.id))

    def check(self, server):
        """Checks that the game is as last acknowledged, or has all of the command that got no reply."""
        revision = json.loads(server.ask(self.url)[1])["revision"]
        is_ahead = revision > self.acknowledged[1].revision
        token, game = self.ahead[0][1:] if is_ahead else self.acknowledged
        assert_same(server.ask(self.url, seat=token or ""), game)
        self.counts["saved, with the reply cut off"] += is_ahead

    def send(self, server, is_flowing):
        while self.ahead:
            submission, token, game = self.ahead[0]
            assert_same(server.ask(f"{self.url}/commands", submission.model_dump(), token or ""), game)
            self.acknowledged = self.ahead.pop(0)[1:]
            self.counts["acknowledged"] += 1
            is_flowing.set()


def assert_same(reply, game):
    status, shown = reply[0], json.loads(reply[1])
    assert status == 200, shown
    assert shown["revision"] == game.revision
    assert shown["state"] == json.loads(json.dumps(game.game.public_view(game.state)))


def rows_of(folder):
    with closing(
        sqlite3.connect(checks.read_only_uri(folder / "games.sqlite3", immutable=True), uri=True)
    ) as db:
        return [db.execute(query).fetchall() for query in ROWS]


def has_hot_journal(folder):
    journal = folder / "games.sqlite3-journal"
    return journal.exists() and any(journal.read_bytes()[:8])


def carry_the_file_alone(real, elsewhere, streams):
    """Checks that the database file alone has every acknowledged change, or else is reported damaged."""
    elsewhere.mkdir()
    shutil.copy(real / "games.sqlite3", elsewhere)
    with closing(GameService(elsewhere, GAMES)) as service:
        is_torn = service.database.damage is not None
        assert has_hot_journal(real) or not is_torn
        for stream in () if is_torn else streams:
            assert service.revision(stream.playthrough.id) >= stream.acknowledged[1].revision
    shutil.rmtree(elsewhere)
    return Counter(["files torn without their journal" if is_torn else "files whole by themselves"])


def put_a_newer_file_beside(real, elsewhere, twin):
    """Checks that a journal left by the kill does not change the twin's file when put beside it."""
    shutil.copytree(real, elsewhere)
    shutil.copy(twin / "games.sqlite3", elsewhere)
    expected = rows_of(elsewhere)
    with closing(GameService(elsewhere, GAMES)) as service:
        assert service.database.damage is None
    assert rows_of(elsewhere) == expected
    shutil.rmtree(elsewhere)


def kill_repeatedly(folder, kills, seed, lead=40):
    """Raises AssertionError if a step is lost, doubled or half there, and otherwise returns counts."""
    rng, twin, real, counts = Random(seed), folder / "twin", folder / "real", Counter()
    with closing(GameService(twin, GAMES)) as service, ThreadPoolExecutor(len(SCENARIOS)) as pool:
        streams = [Stream(RandomGame(service, scenario, seed)) for scenario in SCENARIOS]
        real.mkdir()
        shutil.copy(service.database.path, real / "games.sqlite3")
        for left in range(kills, -1, -1):
            with serving(real, program=ALWAYS_BACKING_UP) as server:
                for stream in streams:
                    stream.check(server)
                    stream.ahead += stream.playthrough.play(lead - len(stream.ahead) if left else 0)
                is_flowing = threading.Event()
                sending = [pool.submit(stream.send, server, is_flowing) for stream in streams]
                if left:
                    is_flowing.wait(60)
                    time.sleep(rng.uniform(0, lead / 150))
                    server.process.kill()
                    counts["kills"] += 1
                for each in sending:
                    with suppress(*[OSError, HTTPException] * bool(left)):
                        each.result()
            counts["kills with commands under way"] += any(stream.ahead for stream in streams)
            counts["kills in a backup"] += any(real.glob("backups/*-journal"))
            counts["kills in a commit"] += has_hot_journal(real)
            counts += carry_the_file_alone(real, folder / "elsewhere", streams)
            put_a_newer_file_beside(real, folder / "elsewhere", twin)
    assert rows_of(real) == rows_of(twin)
    assert not (real / "backups" / "damaged").exists()
    for path in [real / "games.sqlite3", *(backup.path for backup in list_backups(real / "games.sqlite3"))]:
        with checks.open_read_only(path, immutable=True) as db:
            checks.check_thoroughly(db)
    return sum((stream.counts for stream in streams), counts)
