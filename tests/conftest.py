"""A data folder with the real games, its app, and a browser that has joined."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import pytest
from flask import Flask
from flask.testing import FlaskClient

from assistant.games import GAMES
from assistant.table import Tables
from assistant.web.app import create_app
from assistant.web.key import TableKey

KEY = "testkey"


@pytest.fixture
def data_dir(tmp_path: Path) -> Path:
    return tmp_path / "data"


@pytest.fixture
def tables(data_dir: Path) -> Iterator[Tables]:
    with closing(Tables(data_dir, GAMES)) as tables:
        yield tables


@pytest.fixture
def app(tables: Tables, data_dir: Path) -> Flask:
    app = create_app(tables, TableKey(data_dir, KEY))
    app.testing = True
    return app


@pytest.fixture
def client(app: Flask) -> FlaskClient:
    client = app.test_client()
    client.environ_base["HTTP_ORIGIN"] = "http://localhost"
    client.post("/join", data={"key": KEY})
    return client
