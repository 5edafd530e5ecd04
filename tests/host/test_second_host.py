"""Tests that the whole product runs on a host that has no thread, process, socket or fsync."""

import json
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import assistant
from assistant.games import GAMES
from assistant.session import GameService
from assistant.storage.backups.find_backups import list_backups
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from tests.games.ogre.forecast.matches import write_skirmish
from tests.host.inline_host import InlineHost
from tests.web.screen import Device

FORBIDDEN = (
    "threading.Thread.start",
    "multiprocessing.process.BaseProcess.start",
    "subprocess.Popen.__init__",
    "socket.socket.__init__",
    "os.fsync",
)


@pytest.fixture
def service(data_dir, monkeypatch):
    used = []

    def forbid(name):
        def fail(*_args, **_kwargs):
            used.append(name)
            raise AssertionError(f"{name} was called.")

        return fail

    with monkeypatch.context() as patch:
        for name in FORBIDDEN:
            patch.setattr(name, forbid(name))
        write_skirmish(data_dir)
        with closing(GameService(data_dir, GAMES, InlineHost())) as service:
            service.backup_scheduler.start()
            yield service
    assert not used


@pytest.fixture
def client(service, compiled_templates):
    """Makes a test client that has not been given the table key."""
    app = create_app(service, AccessKey(service.data_dir))
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates
    with closing(app):
        yield app.test_client()


def test_a_whole_game_is_played_reported_and_backed_up(client, service):
    sides = [side.id for side in service.scenario("skirmish").sides]
    start = {"scenario": "skirmish", "setup": {"bots": dict.fromkeys(sides, "smart")}}
    game_id = client.post("/api/games", json=start).json["id"]
    device = Device(client, game_id)
    for _ in range(500):
        carry_on = re.search(r"data-carry-on='([^']*)'", device.html)
        offered = (gesture for gesture in device.controls.gestures if gesture.get("play_on"))
        device.send(**(json.loads(carry_on[1]) if carry_on else next(offered)))
        if service.open(game_id).state.ending:
            break
    assert service.open(game_id).state.ending
    assert client.get(f"/games/{game_id}/report").status_code == 200

    service.host.run_timers()
    assert service.backup_scheduler.problem is None
    backups = list_backups(service.database.path, service.host)
    assert [backup.revisions() for backup in backups] == [{game_id: device.revision}] * 2
    assert client.get("/backups/everything").data.startswith(b"PK")
    with service.database.reading() as db:
        assert db.execute("PRAGMA synchronous").fetchone()[0] == 0


def test_a_forecast_is_made_and_one_of_its_games_is_opened(client, service):
    address = client.post("/forecast", data={"scenario": "skirmish", "games": "2"}).location
    assert client.get(f"{address}/progress").json == {"is_done": True}
    assert "2 games" in client.get(address).text
    client.post(f"{address}/games", data={"number": "1"})
    assert len(service.games()) == 1


def test_a_library_file_is_saved(client, service):
    assert client.post("/house-rules/new", data={"name": "Ours"}).status_code == 303
    assert list(service.data_dir.glob("*/ours.toml"))


def test_importing_the_app_does_not_import_the_computers_host():
    code = "import sys, assistant.web.app; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    computers = {"assistant.host.computer", "assistant.host.server", "multiprocessing", "waitress", "ifaddr"}
    assert computers.isdisjoint(imported.split())


def test_only_the_host_tells_sqlite_how_to_sync():
    package = Path(assistant.__file__).parent
    sources = {path: path.read_text("utf-8") for path in package.rglob("*.py")}
    syncing = [path for path, text in sources.items() if "fullfsync" in text or "PRAGMA synchronous" in text]
    assert {path.parent for path in syncing} == {package / "host"}
