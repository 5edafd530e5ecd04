import io

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from assistant.games.ogre.cli.print_command import print_pdf
from assistant.games.ogre.printing.catalogue import PrintJob, prepare_job, render_pdf
from assistant.pdf.print_settings import PrintSettings
from tests.games.ogre.report.stored_game import StoredGame, skirmish

NAME = "Zoë’s $5_a$ <b>"


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(pdf).pages).split())


def printed(game):
    job = prepare_job("report", game.service, game.id, PrintJob("A game", game.state, PrintSettings("a4")))
    return text_of(io.BytesIO(render_pdf("report", job)))


def test_the_command_prints_all_of_a_save_file_s_report_with_names_as_typed(service, tmp_path):
    game = skirmish(service, NAME).do("rename", labels={"heavy-tank-1": "$é_<$"}).do("end_game")
    save, pdf = tmp_path / "game.kaiju", tmp_path / "report.pdf"
    with save.open("wb") as file:
        service.export_game(game.id, file)
    assert CliRunner().invoke(print_pdf, ["report", "--save", save, "--output", pdf]).exit_code == 0
    text, report = text_of(pdf), game.report
    wanted = [NAME, "Defenders lost $é_<$.", "Heavy tank 6 1 5", report.headline, report.luck[1].in_full]
    assert [
        words for words in (*wanted, *(graph.title for graph in report.graphs)) if words not in text
    ] == []


@pytest.mark.parametrize("scenario", ["party-crasher", "monster-fight", "ogre-attack", "open-table"])
def test_other_scenarios_with_no_positions(service, scenario):
    game = StoredGame(service, scenario, deployment="none").play_to(2)
    text = printed(game)
    assert "so none are drawn" in text
    assert all(f"Losses: {side.name}" in text for side in game.state.scenario.sides)


def test_a_game_just_begun(service):
    text = printed(StoredGame(service))
    assert "No attack rolled." in text
    assert "Turn by turn" not in text
