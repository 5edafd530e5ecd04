"""Each command and example in the manual is run. reader.py says how, and shell.py which are cut short."""

import threading
from contextlib import closing

import click
import pytest
from werkzeug.exceptions import NotFound
from werkzeug.serving import make_server

from assistant.games import GAMES
from assistant.session import GameService
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
from tests.conftest import KEY
from tests.manual.pages import PAGES, ROOT
from tests.manual.reader import Reader


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("data")
    with closing(GameService(data_dir, GAMES)) as service:
        server = make_server("127.0.0.1", 0, create_app(service, AccessKey(data_dir, KEY)))
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.shutdown()


@pytest.fixture
def reader(tmp_path, server, pytestconfig):
    client = server.app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    return Reader(tmp_path, client, f"http://127.0.0.1:{server.port}", pytestconfig._parser)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_example_runs(reader, page):
    reader.read(page)


def test_an_example_that_is_wrong_or_of_an_unknown_kind_fails(reader, tmp_path):
    wrong = [
        "```\nkaiju-table --help\n```",
        "```ruby\nputs 1\n```",
        "    kaiju-table --help",
        "`make all`",
        "`kaiju-table odds atack 4 2`",
        "`kaiju-table --port 70000`",
        "`kaiju-table simulate tokyo --games 100001`",
        "`kaiju-table odds attack 4 2 | head`",
        "`python -m benchmarks nothing`",
        "`python3 scripts/test -k no_such_name`",
        "`GET /api/nothing`",
        "`/odds/nothing`",
        '`{"type": "nothing"}`',
        "```console\n$ kaiju-table odds attack 4 2\n4 against 2: 3-1 …\n```",
        '```toml\ngame = "ogre"\n```',
        "```python\nassert False\n```",
    ]
    for number, text in enumerate(wrong):
        page = tmp_path / f"wrong-{number}.md"
        page.write_text(text, "utf-8")
        with pytest.raises((AssertionError, click.UsageError, NotFound), match=f"In {page.name}:1"):
            reader.read(page)
