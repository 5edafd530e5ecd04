"""Tests that typed names are always escaped. The trial checks every reply for markup from a name."""

import io
import json
import re
import tomllib
from html import unescape

import pytest
import tomlkit
from click.testing import CliRunner
from pypdf import PdfReader

from assistant.cli import main
from assistant.games.ogre.printing.catalogue import PRINTABLES
from tests.fuzz.game_fuzzer import GameFuzzer
from tests.fuzz.rounds import seeded
from tests.fuzz.value_generator import ValueGenerator

LABEL = "<zz>$^$\"zz='"
SHORT = "=1+1" + LABEL + "/\n\N{RIGHT-TO-LEFT OVERRIDE}"
NAME = SHORT + "<img src=x onerror=1>q{{7*7}}q$x^$\\%s{0}' zz='[/b]\x1b[2J"


def library_file(trial, folder, thing_id, renamed):
    """Imports a renamed copy of a shipped library file, and returns its id."""
    data = tomllib.loads(trial.service.library.export(folder, thing_id).decode())
    file = io.BytesIO(tomlkit.dumps(renamed(data)).encode())
    return trial.service.library.import_file(file, f"{NAME}.toml")[1]


def with_every_name_changed(scenario):
    text = json.dumps(scenario)
    for number, name in enumerate(sorted({*re.findall(r'"name": ("[^"]+")', text)})):
        text = text.replace(name, json.dumps(f"{NAME}{number}"))
    return json.loads(text) | {"title": NAME, "summary": NAME, "briefing": [NAME]}


def play_and_look(trial, scenario, setup, commands, pages):
    game = trial.post("/api/games", json={"scenario": scenario, "name": NAME, "setup": setup}).json
    with seeded(1) as generator:
        fuzzer = GameFuzzer(trial, ValueGenerator(generator.rng, wildness=0), game["id"])
        assert [each for each in (*commands, {"type": "note", "text": NAME}) if not fuzzer.send(each)] == []
        for dialog in fuzzer.dialogs:
            fuzzer.touch({"set": {"dialog": dialog}})
    for page in (fuzzer.page, "/", f"/new/{scenario}", *pages):
        assert LABEL in unescape(trial.get(page.replace("~", fuzzer.page)).text), page
    assert_plain_name(trial.get(f"{fuzzer.page}/export"))
    return fuzzer


def assert_plain_name(download):
    assert re.fullmatch(r"attachment; filename=\w[\w-]*\.\w+", download.headers["Content-Disposition"])


@pytest.mark.long
def test_in_ogre_and_on_paper(trial):
    scenario = library_file(trial, "scenarios", "duel-redux", with_every_name_changed)
    monster = library_file(trial, "monsters", "godzilla", lambda data: data | {"name": NAME})
    figures = tomllib.loads(trial.service.library.export("monsters", monster).decode())
    setup = {
        "monsters": {"ours": {key: figures[key] for key in figures.keys() - {"game", "kind"}}},
        "sides": {"godzilla": {"monster": "ours"}},
    }
    commands = [
        {"type": "rename", "labels": {"mark-3-1": LABEL}},
        {"type": "set_rules", "name": NAME, "changes": {"units": {"mark-3": {"name": NAME}}}},
        {"type": "fire", "firers": ["mark-3-1/main"], "target": "godzilla"},
        {"type": "correct_structure", "structure": "hall", "points": 0},
    ]
    pages = ["~/report", "~/catch-up", "~/put-back", "~/print", "~/rules", "/library", "/print"]
    pages += [f"/tables/{scenario}", f"/monsters/{monster}", f"/forecast?scenario={scenario}"]
    fuzzer = play_and_look(trial, scenario, setup, commands, pages)
    assert_plain_name(trial.get(f"/library/scenarios/{scenario}/export"))
    for what in PRINTABLES.keys() - {
        "template",
        "report",
    }:  # The template has no names; the report has its own test.
        pdf = trial.get(f"{fuzzer.page}/print/{what}.pdf")
        assert_plain_name(pdf)
        assert LABEL in PdfReader(io.BytesIO(pdf.data)).pages[0].extract_text(), what


@pytest.mark.parametrize(
    ("game", "shipped"), [("megazilla", "megazilla"), ("rockets", "rockets-and-rayguns")]
)
def test_in_the_games_with_maps(trial, game, shipped):
    scenario = library_file(trial, "scenarios", shipped, lambda data: data | {"title": NAME, "summary": NAME})
    play_and_look(trial, scenario, {}, [{"type": "next_phase"}], [f"/maps/{game}/{scenario}", "~/rules"])


def test_in_king_of_tokyo(trial):
    scenario = library_file(trial, "scenarios", "king-of-tokyo", lambda data: data | {"title": NAME})
    commands = [{"type": "correct", "monster": 1, "place": "city"}, {"type": "begin", "monster": 0}]
    commands.append({"type": "resolve", "faces": "AAAEEE"})
    play_and_look(trial, scenario, {"monsters": [f"{SHORT}1", f"{SHORT}2"]}, commands, ["~/rules"])


def test_in_battle_kaiju(trial):
    scenario = library_file(trial, "scenarios", "battle-kaiju", lambda data: data | {"title": NAME})
    card, teams = {"name": SHORT + "q{{7*7}}q", "special": NAME}, [f"{SHORT}1", f"{SHORT}2"]
    kept = library_file(
        trial, "kaiju", next(iter(trial.service.library.folder("kaiju").shipped)), lambda data: data | card
    )
    commands = [
        {"type": "reveal", "team": teams[0], "name": SHORT, "hits_to_ko": 2},
        {"type": "attack", "kaiju": "kaiju-1", "target": "kaiju-2"},
        {"type": "wound", "figures": ["kaiju-2"], "hits": 1, "note": NAME},
    ]
    play_and_look(
        trial, scenario, {"teams": teams, "roster": [card] * 6}, commands, [f"/kaiju/{kept}", "/library"]
    )


def test_in_the_terminal(trial, data_dir):
    monster = library_file(trial, "monsters", "godzilla", lambda data: data | {"name": NAME})
    faulty = data_dir / "faulty.toml"
    faulty.write_text(tomlkit.dumps({"game": "ogre", "kind": "force", "name": "A", NAME: 1}), "utf-8")
    file = str(data_dir / "monsters" / f"{monster}.toml")
    volley = ["odds", "volley", "4", "--monster", file]
    for arguments in (["check", str(faulty)], volley, [*volley, "--body", "999"]):
        printed = CliRunner().invoke(main, arguments, color=True).output
        assert LABEL in printed
        assert not re.search("\x1b\\[2J|\N{RIGHT-TO-LEFT OVERRIDE}", printed)
