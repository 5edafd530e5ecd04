"""Tests printing a game that is only record sheets, or that is tracked by kind."""

import re

import pytest

from assistant.games.ogre.printing.catalogue import PRINTABLES, PrintJob, prepare_job, render_pdf
from assistant.pdf.print_settings import PrintSettings
from tests.games.ogre.printing.pdf_reader import read
from tests.games.ogre.report.stored_game import StoredGame


def printed(game, what="sheets", is_blank=False):
    job = PrintJob("Game", game.state, PrintSettings(), is_blank)
    return read(render_pdf(what, prepare_job(what, game.service, game.id, job)))


def crossed_boxes(sheet):
    """Counts the crosses, each of which is two diagonals of a box."""
    strokes = (path.points for path in sheet.paths if len(path.points) == 4)
    return sum(a[0] == c[0] != b[0] == d[0] and a[1] == d[1] != b[1] == c[1] for a, b, c, d in strokes)


@pytest.fixture
def sheets(service):
    game = StoredGame(service, "record-sheets").do("add_models", kind="godzilla", count=2)
    game.do("add_models", kind="mark-5").do(
        "rename", labels={"godzilla-2": "Junior", "mark-5-1": "Old Ironsides"}
    )
    game.do("take_hit", target="godzilla-2", strength=12).do(
        "take_hit", target="mark-5-1/treads", strength=13
    )
    return game.do("set_boxes", target="mark-5-1/missile", left=4)


def test_sheets_print_as_they_stand_with_no_board(sheets):
    godzilla, junior, ogre = pages = printed(sheets)
    assert godzilla.text.startswith("Godzilla Turn 1 Body 60 Energy 60 Move 6″ Body")
    assert junior.text.startswith("Junior Turn 1 Body 48 Energy 66 Move 5″ Body")
    assert "Corrected End 1 60 6 2 3" in junior.text
    assert "Old Ironsides · Mark V size 8 · 150 points Treads 47 Move 6″ Part" in ogre.text
    assert [crossed_boxes(page) for page in pages] == [0, 12, 15]


def test_blank_sheets_have_the_models_that_are_in_the_game_now(sheets):
    junior, ogre = pages = printed(sheets.do("remove_models", models=["godzilla"]), is_blank=True)
    assert junior.text.startswith("Junior Body Energy Move")
    assert "Corrected End 1 60 2 3" in junior.text
    assert "Old Ironsides" in ogre.text
    assert [crossed_boxes(page) for page in pages] == [0, 0]


def test_labels_give_a_monsters_name(sheets):
    assert "Monster Junior" in printed(sheets, "labels")[0].text


def test_only_a_game_with_a_board_offers_its_scenario_and_labels(client, sheets):
    def offered():
        return list(
            dict.fromkeys(re.findall(r"/print/(\w+)\.pdf", client.get(f"/games/{sheets.id}/print").text))
        )

    assert offered() == ["sheets", "reference", "template", "gauge", "rulers", "report"]
    assert "N↑" not in printed(sheets, "report")[0].text
    sheets.do("track", way="map")
    assert offered() == list(PRINTABLES)


@pytest.mark.parametrize("what", PRINTABLES)
@pytest.mark.long
def test_everything_prints_before_any_sheet_is_added(service, what):
    assert "Kaiju Table · 1 of" in printed(StoredGame(service, "record-sheets"), what)[0].text


def test_a_tally_prints_its_force_by_kind(service):
    game = StoredGame(service, tracking="tally", force={"heavy-tank": 14, "infantry": 20})
    for target in ("heavy-tank-1", "heavy-tank-2", "heavy-tank-3", "infantry-1"):
        game.do("take_hit", target=target, strength=8)
    force = printed(game)[-1]
    assert "11 × Heavy tank 4 4″ 3 6″ 6 17 × Infantry (squads) 1 2″ 1 4″ 2" in force.text
    assert crossed_boxes(force) == 6
    blank = printed(game.do("add_models", kind="infantry", count=4), is_blank=True)[-1]
    assert "14 × Heavy tank 4 4″ 3 6″ 6 24 × Infantry" in blank.text
    assert crossed_boxes(blank) == 0
