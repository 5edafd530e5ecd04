"""Tests the pages around a battle with no monster: the library, the report and the lists of models."""

import re

from tests.games.ogre.ui.test_put_back import chores
from tests.games.ogre.ui.test_report import page_of
from tests.web.screen import Controls, Device


def test_a_tally_game_is_put_back_by_count_with_no_map(client, service):
    device = Device.at_new_game(client, service, "train", tracking="tally")
    device.do("add_models", kind="howitzer", side="raiders", count=3)
    device.do("correct_unit", unit="howitzer-1", disabled_until="next_turn")
    listed = chores(client, device)
    assert {"2 howitzers", "A howitzer disabled", "12 squads of infantry"} <= set(listed)
    assert '<svg class="map' not in client.get(f"/games/{device.game_id}/put-back").text


def report_of(client, service, tracking):
    return page_of(client, service.create("raid", None, {"tracking": tracking}))


def test_the_report_draws_terrain_only_for_a_game_on_the_map(client, service):
    assert "The whole battle" in (in_tally := report_of(client, service, "tally"))
    assert "chronicle" not in in_tally
    assert "chronicle" in report_of(client, service, "map")


def test_the_reports_lines_have_their_sides_colours(client, service):
    legend = re.findall(r'ink-(\w+)"[^>]*/></svg><bdi>(\w+)', report_of(client, service, "map"))
    assert set(legend) == {("blue", "Raiders"), ("red", "Defenders")}


def test_the_library_files_battles_under_their_own_game(client):
    html = client.get("/library").text
    godzilla, battles = html.split(">Ogre/G.E.V.</h3>")
    assert ("/new/tokyo" in godzilla, "/new/raid" in godzilla, "/new/raid" in battles) == (True, False, True)
    blank = client.get(re.search(r'href="(/tables/new[^"]*)"', battles)[1]).text
    assert "Attackers" in blank
    assert "Attackers" not in client.get("/tables/new").text


def test_a_saved_force_is_copied_under_a_name_of_its_own(client):
    client.post("/new/raid/sides/1/list", data={"list": "Fast", "gev": "4"})
    for _ in range(2):
        assert client.post("/library/forces/fast/copy").status_code == 303
    html = client.get("/library").text
    assert set(re.findall(r'aria-label="Copy (Fast[^"]*)"', html)) == {"Fast", "Fast (copy)", "Fast (copy 2)"}
    for missing in ("forces/slow", "scenarios/raid", "nothing/fast"):
        assert client.post(f"/library/{missing}/copy").status_code == 404


def test_models_added_between_two_armies_go_to_the_side_in_play(client, service):
    device = Device.at_new_game(client, service, "ceasefire-collapse", tracking="tally")
    device.do("move_on", side="east")
    device.send(set={"dialog": "add_models"})
    assert "Its usual side" not in device.html
    assert set(re.findall(r'"side": "(\w+)", "type": "add_models"', device.html)) == {"east"}


def test_a_fault_in_a_renamed_unit_does_not_use_its_old_name(client):
    typed = {"units.own.name": "Rail gun", "units.own.range": "twenty"}
    text = Controls(client.post("/units/howitzer/sheet", data=typed).text).text
    assert "Range: That is not a length" in text
    assert "My Howitzer" not in text
