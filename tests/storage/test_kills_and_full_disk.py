"""Tests a real server that is killed, or whose disk is full."""

import json
import signal
import sys

import psutil
import pytest

from assistant.storage.backups.find_backups import list_backups
from tests.cli.server import serving
from tests.storage.kill_trial import kill_repeatedly


@pytest.mark.long
def test_kills_lose_no_acknowledged_step_and_leave_no_half_step(tmp_path):
    counts = kill_repeatedly(tmp_path, kills=2, seed=1, lead=15)
    assert counts["acknowledged"] > 5 * 15


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process's files.")
def test_play_goes_on_once_the_disk_can_be_written_and_stopping_makes_a_backup(data_dir):
    with serving(data_dir) as server:
        url = f"/api/games/{json.loads(server.ask('/api/games', {'scenario': 'tokyo'})[1])['id']}"
        command = {"request_id": "1", "revision": 0, "command": {"type": "next_phase"}}
        before, process = server.ask(url), psutil.Process(server.process.pid)
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
        for status, reply in (
            server.ask(f"{url}/commands", command),
            server.ask("/api/games", {"scenario": "megazilla"}),
        ):
            assert (status, json.loads(reply)["code"]) == (503, "not_saved")
            assert "nothing has changed: the disk is full, read-only or failing" in reply
        assert server.ask(url) == before
        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        after = server.ask(f"{url}/commands", command)
        assert (after[0], json.loads(after[1])["revision"]) == (200, 1)
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(60) == 0
    assert [path.name for path in data_dir.glob("*.sqlite3*")] == ["games.sqlite3"]
    assert [[*backup.revisions().values()] for backup in list_backups(data_dir / "games.sqlite3")] == [
        [1],
        [1],
    ]
