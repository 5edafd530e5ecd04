import queue
import socket
import sqlite3
import webbrowser
from contextlib import closing

import pytest
from click.testing import CliRunner
from waitress.server import BaseWSGIServer
from werkzeug.test import Client

from assistant.cli import main
from assistant.web.access_key import AccessKey
from tests.cli.server import serving


def serve(data_dir, *flags):
    flags = ["--host", "127.0.0.1", "--port", "0", "--data-dir", str(data_dir), *flags]
    return CliRunner().invoke(main, flags, catch_exceptions=False)


def test_the_browser_that_is_opened_has_joined_already(data_dir, monkeypatch):
    links = queue.Queue()
    pages = []

    def follow_the_link(server):
        link = links.get(timeout=60)
        assert link.startswith(f"http://127.0.0.1:{server.effective_port}/")
        browser, sender = Client(server.application), {"REMOTE_ADDR": "127.0.0.1"}
        home = browser.get(link, environ_base=sender).location
        pages.append(browser.get(home, environ_base=sender).text)
        server.task_dispatcher.shutdown()
        server.close()

    monkeypatch.setattr(webbrowser, "open", links.put)
    monkeypatch.setattr(BaseWSGIServer, "run", follow_the_link)
    assert "Table key: my-key" in serve(data_dir, "--key", "my-key").output
    assert "Play Tokyo, even fight" in pages[0]


def test_a_port_in_use_gets_a_plain_message(data_dir):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = serve(data_dir, "--port", str(port))
    assert (result.exit_code, f"Port {port} is in use" in result.output) == (1, True)


def test_a_second_server_on_the_same_folder_is_refused(data_dir):
    with serving(data_dir) as first:
        result = serve(data_dir)
        assert (result.exit_code, "in use by another Kaiju Table" in result.output) == (1, True)
        assert first.ask("/api/games", {"scenario": "tokyo"})[0] == 201
    assert AccessKey(data_dir).text == first.key


def test_a_newer_database_gets_a_plain_message(tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
        db.execute("PRAGMA user_version = 7")
    result = serve(tmp_path)
    assert (result.exit_code, "format version 7" in result.output) == (1, True)


def test_a_folder_that_cannot_be_made_gets_a_plain_message(tmp_path):
    (tmp_path / "file").touch()
    result = serve(tmp_path / "file" / "data")
    assert (result.exit_code, "cannot be used" in result.output) == (1, True)


@pytest.mark.parametrize("flags", [("--key", ""), ("--key", "two words"), ("--port", "70000")])
def test_a_bad_option_is_named(data_dir, flags):
    result = serve(data_dir, *flags)
    assert (result.exit_code, f"Invalid value for '{flags[0]}'" in result.output) == (2, True)
