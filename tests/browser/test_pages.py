"""Tests the home page, the force builder, the calculator and the play screen's dialogs."""

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x>"


def test_the_builder_keeps_a_running_total_and_names_the_missile_cap(new_player):
    player = new_player()
    player.tap("Set up: Oh, No, There Goes Tokyo")
    player.tap("Empty")
    bill = player.page.locator("#bill")
    for _ in range(2):
        player.tap("More: Heavy tank")
    expect(bill).to_contain_text("12 of 200 points")
    player.page.get_by_label("Budget", exact=True).fill("40")
    player.page.get_by_label("Cruise missile", exact=True).fill("2")
    expect(bill).to_contain_text("Cruise missiles cost 24 points, and the cap is 20.")
    player.tap("Less: Cruise missile")
    player.tap("Start the game")
    assert "Defenders field 24 of 40 points" in player.reads(".told")


@pytest.mark.long
def test_a_force_is_saved_as_a_list_and_loaded_for_the_other_side(new_player):
    player = new_player()
    player.tap("Set up: Open table")
    west, east = (player.page.get_by_role("region", name=name) for name in ("West", "East"))
    player.tap("Empty", "#side-1")
    player.touch(west.get_by_text("Ogres"))
    player.tap("More: Mark III-B", "#side-1")
    player.touch(west.get_by_text("Force lists"))
    west.get_by_label("Name of the list").fill(MARKUP)
    west.get_by_label("Name of the list").press("Enter")
    expect(west).to_contain_text(f"“{MARKUP}” is saved")
    east.get_by_label("Monster").select_option(label="Karakuri")
    player.touch(east.get_by_text("Force lists"))
    player.tap(f"Load {MARKUP[:-1]}", "#side-2")
    expect(east.get_by_label("Mark III-B", exact=True)).to_have_value("1")
    player.tap("Start the game")
    state = player.game["state"]
    assert [(unit["side"], unit["kind"]) for unit in state["units"]] == [
        ("west", "mark-3b"),
        ("east", "mark-3b"),
    ]
    assert [(monster["side"], monster["name"]) for monster in state["monsters"]] == [("east", "Karakuri")]


def test_a_survivor_rests_and_goes_on_to_the_next_battle(player):
    player.arrange(
        {"type": "correct_monster", "monster": "godzilla", "body": 31, "energy": 9}, {"type": "end_game"}
    )
    player.tap("Next battle")
    player.tap("Monster Hunt")
    player.tap("More: Hours of rest")
    expect(player.page.locator("#bill")).to_contain_text("body 31, energy 34")
    player.tap("Start the game")
    assert player.vitals == (31, 9 + 25)


@pytest.mark.long
def test_a_game_is_renamed_exported_imported_deleted_and_restored(player, tmp_path):
    player.next_phase()
    player.tap("Menu")
    with player.page.expect_download() as download:
        player.tap("Export")
    download.value.save_as(tmp_path / "game.kaiju")
    player.tap("Home")
    games = player.page.locator(".saved-game")
    before = games.count()
    player.page.locator("input[type=file]").set_input_files(tmp_path / "game.kaiju")
    expect(games).to_have_count(before + 1)
    player.touch(games.first.locator("summary"))
    games.first.get_by_label("Name", exact=True).fill(MARKUP)
    player.touch(games.first.get_by_role("button", name="Rename", exact=True))
    copy = games.filter(has_text=MARKUP)
    player.touch(copy.locator("summary"))
    player.touch(copy.get_by_role("button", name="Delete", exact=True))
    expect(games).to_have_count(before)
    player.tap("Restore")
    player.touch(copy.locator(".resume"))
    assert player.reads(".phases [aria-current]") == "Fire"
    assert player.page.title().startswith(MARKUP)


def test_labels_and_notes_stay_text(player):
    player.arrange({"type": "rename", "labels": {"heavy-tank-1": MARKUP}})
    assert player.page.locator("[data-piece=heavy-tank-1]").text_content().strip().startswith(MARKUP[:4])
    player.tap("Roster")
    assert MARKUP in player.reads("#roster")
    player.tap("Menu")
    player.page.get_by_label("A note for the log").fill(f"{MARKUP} ' \" &amp;")
    player.touch(player.page.get_by_role("button", name="Add", exact=True))
    player.tap("Log")
    assert f"{MARKUP} ' \" &amp;" in player.reads(".log")
    assert player.page.locator("img").count() == 0


def test_the_log_rewinds_to_a_line_and_redo_goes_forward_again(player):
    player.next_phase(3)
    player.tap("Log")
    player.tap("Back to here: Turn 1 · Godzilla · Fire")
    assert player.reads("#turn h1") == "Turn 1 · Godzilla"
    player.tap("Redo")
    assert player.reads(".told") == "Turn 1 · Defenders · Fire."


@pytest.mark.long
def test_a_figure_is_corrected_by_hand_and_a_standing_order_heals(player):
    player.tap("Godzilla", ".sheet")
    player.tap("Correct by hand")
    player.tap("Less: Energy")
    player.tap("Save")
    assert player.reads(".told") == "Corrected Godzilla: energy 60 → 59."
    player.tap("Heal…")
    player.tap("Heal fully")
    player.arrange({"type": "place", "to": {"godzilla": [24, 14]}})
    player.next_phase(3)
    player.tap_map("heavy-tank-1")
    player.roll(5)
    assert player.vitals == (60, 59 + 2 - 4)
    player.tap("Godzilla", ".sheet")
    assert player.reads("dialog tbody") == "1 60 · −4 +2 −1 57"
