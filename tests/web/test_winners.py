"""Tests that `check`, the table editor and the forecast point out a verdict that has no stated winner."""

import shutil

import pytest
from click.testing import CliRunner

from assistant.cli import main
from assistant.games.ogre.forecast import presentation
from assistant.games.ogre.forecast.game_result import GameResult
from assistant.games.ogre.forecast.losses import count_assets
from assistant.games.ogre.forecast.match import MatchSetup, new_match
from assistant.games.ogre.forecast.runner import Forecast, ForecastRequest
from assistant.games.ogre.forecast.summary import summarise
from assistant.games.ogre.rules.setup.choices import Setup
from assistant.games.ogre.rules.victory.side_goals import goals_of
from assistant.games.ogre.ui.editor.screen import EditorScreen
from assistant.games.ogre.ui.editor.working_copy import EditorView, WorkingCopy
from tests.formats.write_fixtures import KEPT
from tests.games.ogre.forecast.matches import SKIRMISH, write_skirmish
from tests.games.ogre.ui.test_builder import text_at
from tests.games.ogre.ui.test_table_editor import Editor

NOT_STATED = "The winner is not stated for “Beast slain”."


@pytest.fixture
def slain(data_dir):
    path = write_skirmish(data_dir)
    path.write_text(SKIRMISH.replace('"Army victory", winner = "army"', '"Beast slain"'), "utf-8")
    return path


def showing(editor):
    return EditorScreen(WorkingCopy.read(editor.table), EditorView())


def test_check_passes_the_file_and_names_the_verdict(slain):
    run = CliRunner().invoke(main, ["check", str(slain)])
    assert run.exit_code == 0
    assert run.output.splitlines()[0].endswith(": ok")
    assert NOT_STATED in run.output


def test_the_forecast_credits_nobody_and_says_so(slain, client, service):
    assert NOT_STATED in text_at(client, "/forecast?scenario=skirmish")
    match = new_match(MatchSetup("skirmish", service.scenario("skirmish"), Setup()), {})
    result = GameResult(1, "Beast slain", "killed", 1, 1, (0,) * len(count_assets(match.state)))
    forecast = Forecast(ForecastRequest(match, 1, 1), match, summarise(match.state, [result]))
    wins = {name: share.count for name, share in presentation.win_shares(forecast)}
    assert wins == {"Beast": 0, "Army": 0, "Nobody": 0, "Winner not stated": 1}
    assert presentation.as_json(forecast)["unstated"] == {"Beast slain": 1}
    assert next(presentation.forecast_warnings(forecast)).startswith(NOT_STATED)


@pytest.mark.parametrize(("winner", "sides"), [("army", ("army",)), ("nobody", ())])
def test_the_editor_says_so_until_one_is_chosen(slain, client, service, winner, sides):
    editor = Editor(client, "skirmish")
    assert NOT_STATED in editor.html
    assert not editor.edit("set", path="victory.verdicts.0.winner", value=winner)
    assert "is not stated" not in editor.html
    assert goals_of(service.scenario(editor.save()["id"])).winners["Beast slain"] == sides


def test_a_rung_that_only_a_shift_reaches_can_be_given_a_winner(client, service):
    editor = Editor(client, "tokyo")
    editor.look(tab="victory")
    editor.edit("add", path="victory.ladder")
    assert "Who wins “New verdict”?" in editor.html
    (_, _), (verdicts, words), _ = showing(editor).rung_winner_choices("New verdict")
    assert not editor.edit("set", path="victory.verdicts", value=verdicts)
    saved = editor.save()["id"]
    assert (words, goals_of(service.scenario(saved)).winners["New verdict"]) == ("Defenders", ("defenders",))
    assert text_at(client, f"/new/{saved}").count("Otherwise") == 1


def test_a_released_copy_of_tokyo_gets_its_winners_with_one_tap(data_dir, client, service):
    shutil.copytree(KEPT / "1/data/scenarios", data_dir / "scenarios", dirs_exist_ok=True)
    editor = Editor(client, "my-tokyo")
    editor.look(tab="victory")
    assert "Fill in the original’s winners" in editor.html
    editor.edit("set", path="victory.verdicts", value=showing(editor).with_usual_winners)
    assert service.scenario(editor.save()["id"]).victory == service.scenario("tokyo").victory


@pytest.mark.parametrize("preset", ["last_standing", "tokyo"])
def test_the_editors_ready_made_conditions_state_every_winner(client, preset):
    editor = Editor(client)
    editor.tap("reactor", 20, 20)
    assert not editor.edit("preset", name=preset)
    winners = {verdict["winner"] for verdict in editor.table["victory"]["verdicts"]}
    assert winners == {"attacker", "defenders", "nobody"}
