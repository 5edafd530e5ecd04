"""A game is one package and one line, the shell names no game, and a game loads when it is first used."""

import json
import re
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from werkzeug.test import create_environ

from assistant.cli import main
from assistant.games import GAMES
from assistant.session import GameService
from tests.race_setup import six_games
from tests.web.screen import Device

ROOT = Path(__file__).parents[1]
GAME_NAMES = re.compile(r"(?<![a-z])ogre|godzilla|megazilla|rockets|king.?of.?tokyo|battle.?kaiju", re.I)
# Starts as the server does, asks for the addresses all at once, and prints the statuses and the modules.
FIRST_REQUESTS = """
import json, sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
import assistant.cli, assistant.cli.welcome, assistant.host.server
from assistant.games import GAMES
from assistant.session import GameService
from assistant.web.access_key import AccessKey
from assistant.web.app import create_app
data_dir = Path(sys.argv[1])
service = GameService(data_dir, GAMES)
app = create_app(service, AccessKey(data_dir, "k"))
def status(address):
    return app.test_client().get(address, headers={"Authorization": "Bearer k"}).status_code
with ThreadPoolExecutor(8) as pool:
    print(json.dumps([list(pool.map(status, sys.argv[2:])), list(sys.modules)]))
service.close()
"""


def modules_after(data_dir, *addresses):
    command = [sys.executable, "-c", FIRST_REQUESTS, data_dir, *addresses]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, timeout=120, check=True)
    statuses, modules = json.loads(done.stdout)
    assert dict(zip(addresses, statuses, strict=True)) == dict.fromkeys(addresses, 200)
    return set(modules)


def loaded_games(modules):
    return {game for game in GAMES if any(name.startswith(f"assistant.games.{game}.") for name in modules)}


@pytest.fixture
def saved_games(data_dir):
    """Saves one game of each kind, and gives the address of each."""
    with closing(GameService(data_dir, GAMES)) as service:
        scenarios = {each.game: key for key, each in service.library.scenario_headings().items()}
        return {game: f"/games/{service.create(key).id}" for game, key in scenarios.items()}


@pytest.fixture
def service(data_dir):
    with closing(GameService(data_dir, six_games())) as service:
        yield service


def test_at_most_three_files_outside_the_games_name_one():
    shell = {*(ROOT / "assistant").rglob("*.py")} - {*(ROOT / "assistant" / "games").rglob("*.py")}
    naming = [path for path in shell if GAME_NAMES.search(path.read_text(encoding="utf-8"))]
    assert ROOT / "assistant" / "__init__.py" in naming
    assert len(naming) <= 3, naming


def test_the_home_page_loads_no_game(data_dir, saved_games):
    modules = modules_after(data_dir, "/", "/api/games", f"{saved_games['ogre']}/revision")
    assert loaded_games(modules) == set()
    assert {"numpy", "shapely"}.isdisjoint(modules)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.long
def test_playing_one_game_loads_no_other(data_dir, saved_games, game):
    own = ["/solo", "/forecast", "/print", "/tables/tokyo"] if game == "ogre" else []
    addresses = [saved_games[game], f"/api{saved_games[game]}", f"/rules/{game}", *own]
    assert loaded_games(modules_after(data_dir, *addresses)) == {game}


@pytest.mark.long
def test_the_first_requests_may_all_come_at_once(data_dir, saved_games):
    first = ["/odds", "/library", "/kaiju/new", "/maps/rockets/new", "/api/openapi.json", "/monsters/new"]
    later = ["/maps/megazilla/new", "/new/tokyo", f"{saved_games['ogre']}/put-back", "/house-rules/new"]
    modules_after(data_dir, *first, *saved_games.values(), *later)


def test_a_request_without_the_key_loads_and_opens_no_game(app, service, monkeypatch):
    addresses = ("/odds", "/new/megazilla", f"/games/{service.create('tokyo').id}/put-back")
    monkeypatch.setattr(app, "kind_for_request", lambda _: pytest.fail("A game was looked for."))
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        assert {app.test_client().get(each, headers=headers).status_code for each in addresses} == {401}


def test_help_imports_no_rules_and_no_large_library():
    code = "import sys, assistant.cli as c; c.main(['--help'], standalone_mode=False); print(*sys.modules)"
    words = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True
    ).stdout.split()
    assert "simulate" in words
    assert {"flask", "numpy", "pydantic", "shapely"}.isdisjoint(words)


def test_each_games_description_fits_its_routes_and_files(app, service):
    scenarios = {each.game: key for key, each in service.library.scenario_headings().items()}
    shared = {rule.endpoint for rule in app.url_map.iter_rules()}
    for game, info in service.kinds.infos.items():
        assert {kind.folder: kind.word for kind in service.kinds[game].file_kinds} == info.library_folders
        saved = service.create(scenarios[game]).id
        for rule in app.game_app(game).url_map.iter_rules():
            address = rule.rule.replace("/games/<game_id>", f"/games/{saved}")
            address = re.sub("<.*?>", "1", address.replace("/new/<scenario_id>", f"/new/{scenarios[game]}"))
            assert rule.endpoint in shared or app.kind_for_request(create_environ(address)) == game, address


def test_a_games_own_route_says_that_a_game_is_unknown(client):
    assert client.get("/games/gone/print").json["code"] == "unknown_game"


def test_a_sixth_game_is_played_on_its_page_and_through_the_api(client):
    assert "/static/race/banner.svg" in client.get("/").text
    with client.get("/static/race/banner.svg") as banner:
        assert banner.status_code == 200
    assert client.get("/tracks/sprint").json == {"track": "bay"}
    address = client.post("/games", data={"scenario": "sprint"}).location
    device = Device(client, address.rpartition("/")[2])
    device.send(tap="die")
    assert "Score 4" in device.roll(4)
    body = {"request_id": "a", "revision": client.get(f"{address}/revision").json["revision"], "dice": [5]}
    for dice, code in ((0, "no_dice"), (3, "objection"), (1, None)):
        reply = client.post(
            f"/api{address}/commands", json=body | {"command": {"type": "throw", "dice": dice}}
        )
        assert reply.json.get("code") == code
    assert reply.json["state"] == {"score": 9}


def test_a_sixth_game_is_in_the_openapi_document(client):
    components = client.get("/api/openapi.json").json["components"]
    schemas = components["schemas"]
    commands = {each["$ref"].rpartition(".")[2] for each in schemas["race.Command"]["anyOf"]}
    assert commands == {"throw", "shoot", "cheat", "set_rules"}
    assert schemas["race.State"]["properties"] == {"score": {"type": "integer"}}
    assert "race" in schemas["Game"]["properties"]["game"]["enum"]
    assert {"greedy", "cheating"} < {*schemas["Objection"]["properties"]["code"]["enum"]}
    assert '"no_dice"' in json.dumps(components["responses"]["422"])


def test_a_sixth_game_has_its_commands_and_files_on_the_command_line(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(main, arguments, obj=six_games()).output

    assert "race-rules" in run("--help")
    assert "T-1 Throwing" in run("race-rules")
    assert run("odds", "throw", "2") == "7 on average\n"
    (tmp_path / "cup.toml").write_text('game = "Derby"\ntitle = "Cup"\ntrack = "bay"\n')
    assert run("check", str(tmp_path / "cup.toml")).endswith("cup.toml: ok\n")
