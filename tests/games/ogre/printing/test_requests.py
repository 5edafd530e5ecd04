"""Tests asking for a PDF from the command line and from the web."""

import re
import time
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.games import GAMES
from assistant.games.ogre.printing.catalogue import PRINTABLES
from assistant.session import GameService, Submission
from tests.games.ogre.printing.pdf_reader import read, text_of


def run(*arguments):
    return CliRunner().invoke(main, ["print", *map(str, arguments)], catch_exceptions=False)


def wound(service, game):
    command = {"type": "correct_monster", "monster": "godzilla", "body": 37}
    service.submit(game.id, Submission(request_id="wound", revision=game.revision, command=command))


def downloaded(client, address):
    for _ in range(1200):
        if (reply := client.get(address)).status_code != 202:
            break
        assert reply.headers["Refresh"] == "1"
        time.sleep(0.05)
    assert (reply.status_code, reply.mimetype) == (200, "application/pdf")
    return reply


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.pdf"


def test_with_no_game_it_prints_tokyo_and_touches_no_data_folder(out, data_dir):
    assert run("sheets", "--output", out, "--data-dir", data_dir).exit_code == 0
    assert "Oh, No, There Goes Tokyo" in text_of(out.read_bytes())
    assert not data_dir.exists()


def test_a_stored_game_and_its_save_file(out, data_dir, tmp_path):
    with closing(GameService(data_dir, GAMES)) as service, (tmp_path / "game.kaiju").open("wb") as file:
        wound(service, game := service.create("duel-redux", "Zoë’s $5"))
        service.export_game(game.id, file)
        assert "is serving" in run("sheets", "-o", out, "--game", game.id, "--data-dir", data_dir).output
    assert (
        "did you mean “Zoë’s $5”?"
        in run("labels", "-o", out, "--game", "Zoe’s $5", "--data-dir", data_dir).output
    )
    run("sheets", "-o", out, "--game", "zoë’s $5", "--data-dir", data_dir, "--cm", "--paper", "A4")
    assert "Body 37 Energy 12 Move 10.2" in text_of(out.read_bytes())
    assert read(out.read_bytes())[0].height == pytest.approx(11.69, abs=0.01)
    run("sheets", "-o", out, "--save", tmp_path / "game.kaiju", "--blank")
    assert "Body Energy Move From" in text_of(out.read_bytes())
    assert "Zoë’s $5" in text_of(out.read_bytes())


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("templat", 2, "did you mean “template”?"),
        ("sheets --paper a3", 2, "'a3' is not one of"),
        ("sheets --game x --scenario tokyo", 2, "only one of"),
        ("gauge --blank", 2, "--blank is for"),
        ("labels --json", 2, "--json is for"),
        ("gauge -o game.kaiju", 2, "End it with .pdf"),
        ("sheets --scenario tokio", 1, "did you mean “tokyo”?"),
        ("sheets --scenario none.toml", 1, "none.toml"),
        ("sheets --game x --data-dir nowhere", 1, "There are no games in nowhere"),
        ("sheets --save junk", 1, "is not a save file"),
        ("gauge -o nowhere/out.pdf", 1, "No such file or directory"),
    ],
)
def test_a_fault_is_named_and_nothing_is_written(arguments, status, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("junk").write_text("junk")
    result = run("-o", "out.pdf", *arguments.split())
    assert (result.exit_code, cause in result.output) == (status, True), result.output
    assert [path.name for path in tmp_path.iterdir()] == ["junk"]


def test_the_help_names_every_thing():
    assert set(PRINTABLES) <= set(re.findall(r"\w+", run("--help").output))


@pytest.mark.long
def test_a_games_pdf_follows_the_game_and_the_device(client, service):
    game = service.create("duel-redux", 'Café "1"/2')
    address = f"/games/{game.id}/print/sheets.pdf?paper=a4"
    first = downloaded(client, address)
    assert "filename=Cafe-1-2-Record-sheets.pdf" in first.headers["Content-Disposition"]
    assert "Body 60 Energy 12 Move 6″" in text_of(first.data)
    wound(service, game)
    client.get("/unit/cm")
    assert "Body 37 Energy 12 Move 10.2" in text_of(downloaded(client, address).data)


def test_addresses_that_print_nothing(client):
    statuses = {
        "/print/nothing.pdf": 404,
        "/print/sheets.pdf?scenario=nowhere": 404,
        "/print/sheets.pdf?paper=a3": 422,
        "/games/none/print": 404,
        "/games/none/print/sheets.pdf": 404,
    }
    assert {address: client.get(address).status_code for address in statuses} == statuses


@pytest.mark.parametrize(("language", "size"), [("en-US,en;q=0.9", "letter"), ("en-GB", "a4"), ("de", "a4")])
def test_the_usual_paper_is_offered_first(client, language, size):
    assert f'value="{size}" checked' in client.get("/print", headers={"Accept-Language": language}).text
