"""Tests the Ogre designer and the collection, by touch."""

import tomllib

import pytest
from playwright.sync_api import expect


@pytest.mark.long
def test_an_ogre_is_designed_priced_and_counted(new_player, own_server, tmp_path):
    player = new_player(server=own_server(tmp_path))
    page = player.page
    for words in ("Library", "Design an Ogre", "Copy this unit: Mark III"):
        player.tap(words)
    expect(page.get_by_label("Suggested price")).to_have_text("92")
    page.get_by_label("Name", exact=True).fill("Shade")
    for label in ("More: Weapons: Main", "Ninja"):
        player.touch(page.get_by_label(label, exact=True))
    player.touch(page.locator(".stealth"))
    expect(page.get_by_label("Suggested price")).to_have_text("152")
    player.tap("Use this price")
    expect(page.get_by_role("button", name="In use")).to_be_disabled()
    page.reload()
    expect(page.get_by_role("button", name="In use")).to_be_disabled()
    for words in (
        "Save Ogre",
        "Count miniatures",
        "More: Shade",
        "More: GEV",
        "More: GEV",
        "Save collection",
    ):
        player.tap(words)
    expect(page.get_by_role("status")).to_contain_text("My collection")
    ogre = tomllib.loads(player.server.ask("/library/units/shade/export")[1])
    assert (ogre["points"], ogre["picture"], ogre["weapons"]["main"], ogre["die_penalty"]) == (
        152,
        "ninja",
        2,
        1,
    )
    owned = tomllib.loads(player.server.ask("/library/collections/my-collection/export")[1])
    assert owned["miniatures"] == {"gev": 2, "shade": 1}
