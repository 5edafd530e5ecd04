"""Tests that unsaved work in the editors survives links and reloads, and is found on another device."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from tests.browser.test_table_editor import field, open_editor


def saved(player, path):
    return tomllib.loads(player.server.ask(f"/library/{path}/export")[1])


@pytest.mark.long
def test_a_monster_is_whole_after_a_forecast_and_on_another_device(new_player, own_server, tmp_path):
    server = own_server(tmp_path)
    first, second = new_player(server=server), new_player(server=server)
    first.page.goto("/monsters/new")
    field(first, "Name").fill("Pudding")
    first.page.locator("[name$=breath_far_range]").fill("9")
    first.tap("Wider")
    outline = first.page.locator(".outline-pad input").input_value()
    first.tap("Forecast")
    first.page.wait_for_url("**/forecast?*")
    first.page.go_back()
    expect(field(first, "Name")).to_have_value("Pudding")
    assert first.page.locator(".outline-pad input").input_value() == outline

    second.page.goto("/unit/cm")
    for words in ("Library", "Continue Pudding"):
        second.tap(words)
    assert "cm wide" in second.reads(".outline-pad output")
    second.tap("Save monster")
    kept = saved(second, "monsters/pudding")
    assert (kept["breath_far_range"], " ".join(f"{x},{y}" for x, y in kept["outline"])) == (9, outline)
    assert second.button("Continue").count() == 0
    first.page.reload()
    expect(field(first, "Name")).to_have_value("My Godzilla")


@pytest.mark.long
def test_a_table_is_found_on_another_device_and_a_clash_is_settled(new_player, own_server, tmp_path):
    server = own_server(tmp_path)
    first, second = open_editor(new_player(server=server), "new"), new_player(server=server)
    first.tap("Woods")
    first.tap_map((8, 36))
    for words in ("Library", "Continue New table", "Save"):
        second.tap(words)
    open_editor(first, "new-table")
    for player, title, spot in ((second, "Bay", (20, 20)), (first, "Cove", (36, 20))):
        player.tap("Hill")
        player.tap_map(spot)
        player.tap("Briefing")
        field(player, "Title").fill(title)
        player.tap("Save")
    assert "Title Cove Bay" in first.reads("dialog")
    first.tap("Use mine")
    assert (first.reads("#status"), first.page.locator("#drawing .hill").count() > 1) == ("Saved", True)
    kept = saved(first, "scenarios/new-table")
    assert (kept["title"], len(kept["board"]["terrain"])) == ("Cove", 3)
    first.tap("Library")
    assert first.button("Continue").count() == 0
    for words in ("Versions of Cove", "Restore version 2"):
        first.tap(words)
    assert saved(first, "scenarios/new-table")["title"] == "Bay"


@pytest.mark.long
def test_a_table_that_the_first_release_kept_in_the_browser_moves_to_the_server(
    new_player, own_server, tmp_path
):
    player = open_editor(new_player(server=own_server(tmp_path)), "new")
    opened = json.loads(player.page.locator("main").get_attribute("data-opened"))
    old = {"view": opened["view"], "waiting": [], "typing": None, "table": opened["table"] | {"title": "Old"}}
    player.page.evaluate("(old) => localStorage.setItem('table:/tables/new', old)", json.dumps(old))
    open_editor(player, "new")
    assert player.reads("h1") == "Old"
    assert "Continue Old" in player.server.ask("/library")[1]
