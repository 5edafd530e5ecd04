"""Takes an own vehicle, an own kind of infantry and an own Ogre to every place where a shipped kind goes."""

import io
import random
import re
from collections import Counter
from contextlib import closing

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.games import GAMES
from assistant.games.ogre.ui.library.lookups import collection, save_force
from assistant.session import GameService
from assistant.storage.toml_files.toml_text import dump_toml
from tests.games.ogre.printing.pdf_reader import text_of
from tests.games.ogre.table import scenario_data
from tests.games.ogre.ui.tally_device import TallyDevice
from tests.games.ogre.ui.test_report import page_of
from tests.web.random_tapper import any_gesture
from tests.web.screen import Controls, Form

KINDS = (
    {"name": "Rail tank", "like": "heavy-tank", "attack": 7, "picture": "superheavy", "points": 9},
    {"name": "Jump troops", "like": "infantry", "move": 8, "points": 3},
    {"name": "Shade", "like": "mark-2", "treads": 33, "size": 8, "weapons": {"rack": 1}, "stored": 3},
)
NAMES = [kind["name"] for kind in KINDS]
# The second ids are also the names of form fields, and the third look like the ids of models.
IDS = (("rail-tank", "jump-troops", "shade"), ("budget", "name", "rules"), ("gev-1", "squad", "squad-1"))


def run(*arguments):
    result = CliRunner().invoke(main, [str(each) for each in arguments])
    assert result.exit_code == 0, result.output
    return result.output


def lacking(text, names=NAMES):
    return [name for name in names if name.lower() not in text.lower()]


@pytest.fixture(params=IDS, ids=" ".join)
def units(request, data_dir):
    """Puts the three kinds in the library, and gives them by id."""
    units = dict(zip(request.param, KINDS, strict=True))
    (data_dir / "units").mkdir(parents=True)
    for key, kind in units.items():
        (data_dir / "units" / f"{key}.toml").write_bytes(dump_toml({"game": "ogre", "kind": "unit", **kind}))
    return units


def force_of(units):
    return dict(zip(units, (2, 4, 1), strict=True))


@pytest.mark.parametrize("tracking", ["sheets", "tally", "map"])
@pytest.mark.long
def test_they_are_played_printed_and_taken_to_another_computer(units, client, service, tmp_path, tracking):
    setup = {"units": units, "force": force_of(units) | {"gev": 1}, "tracking": tracking, "anyway": True}
    device, chance = TallyDevice.start(client, service, "mark-3-attack", **setup), random.Random(1)
    assert lacking(device.html, NAMES[2:] if tracking == "sheets" else NAMES) == []
    run("print", "sheets", "--save", export(service, device, tmp_path), "-o", tmp_path / "sheets.pdf")
    assert lacking(text_of((tmp_path / "sheets.pdf").read_bytes())) == []
    for key in units:
        device.do("add_models", kind=key, side=device.state.side)
    for _ in range(25):
        device.send(**any_gesture(device.html, chance))
    assert "<h1" in page_of(client, service.open(device.game_id))
    for page in ("rules", "scoreboard", "print"):
        assert client.get(f"/games/{device.game_id}/{page}").status_code == 200
    with closing(GameService(tmp_path / "other", GAMES)) as other:
        copy = other.import_game(io.BytesIO(export(service, device, tmp_path).read_bytes()), "game.kaiju")
    assert copy.state == device.state


def export(service, device, folder):
    with (folder / "game.kaiju").open("wb") as file:
        service.export_game(device.game_id, file)
    return folder / "game.kaiju"


def test_they_are_on_offer_in_a_game_that_began_without_them(units, client, service):
    device = TallyDevice.start(client, service, "mark-3-attack")
    for key in units:
        device.send(set={"dialog": "add_models"})
        device.send(
            **next(each for each in device.controls.gestures if each.get("do", {}).get("kind") == key)
        )
    assert [device.state.kind(unit).name for unit in device.state.units.values()][-3:] == NAMES


def test_they_have_odds(units, client, data_dir):
    tank, troops, ogre = units
    assert lacking(client.get("/odds/overrun").text) == []
    answer = Controls(client.get(f"/odds?guns={tank}&target={troops}&squads=2").text).text
    assert re.search(r"Against 2 [^(]*troops[^(]*\(defence 2\)", answer)
    assert re.search(r"3.1", answer)
    files = [word for key in units for word in ("--unit", data_dir / "units" / f"{key}.toml")]
    assert (
        lacking(run("odds", "ogre", tank, troops, "--ogre", ogre, "--aim", "rack", *files), ["Shade"]) == []
    )
    assert lacking(run("odds", "overrun", tank, "into", f"{troops}:2", *files), NAMES[:2]) == []
    assert run("odds", "volley", tank, "--json", *files) == run("odds", "volley", "7", "--json")


@pytest.mark.long
def test_bots_play_them_and_they_are_printed_from_a_scenario(units, tmp_path):
    data = scenario_data("ogre-duel") | {"units": units}
    for side in data["sides"]:
        side["force"] = force_of(units)
    data["victory"]["turn_limit"] = 5
    (file := tmp_path / "own.toml").write_bytes(dump_toml(data))
    run("simulate", file, "--games", 1, "--cores", 1, "--save", 1, tmp_path / "1.kaiju")
    with closing(GameService(tmp_path / "other", GAMES)) as other, (tmp_path / "1.kaiju").open("rb") as saved:
        state = other.import_game(saved, "1.kaiju").state
    assert any(unit.status == "destroyed" for unit in state.units.values())
    for what in ("scenario", "reference", "labels", "tags"):
        run("print", what, "--scenario", file, "-o", tmp_path / f"{what}.pdf")
    assert lacking(text_of((tmp_path / "scenario.pdf").read_bytes())) == []


def test_they_are_counted_saved_as_a_force_and_loaded_in_the_builder(units, app, client, service):
    owned = {f"miniatures.{key}": number for key, number in force_of(units).items()}
    assert (
        client.post("/collection", data=Form(client.get("/collection").text).fields | owned).status_code
        == 303
    )
    with app.test_request_context():
        assert collection() == force_of(units)
        save_force("Mine", force_of(units))
    page = client.get("/new/mark-3-attack?load=mine").text
    assert lacking(page) == []
    started = client.post("/new/mark-3-attack", data=Form(page).fields | {"anyway": "yes"})
    state = service.open(started.location.rpartition("/")[2]).state
    fielded = Counter(
        unit.kind for unit in state.units.values() for _ in range(unit.squads) if unit.kind in units
    )
    assert fielded == force_of(units)
