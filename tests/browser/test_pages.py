"""Tests the home page, the force builder, the calculator and the play screen's dialogs."""

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x>"


@pytest.mark.long
def test_the_builder_keeps_a_running_total_and_names_the_missile_cap(new_player):
    player = new_player()
    player.tap("Set up: Oh, No, There Goes Tokyo")
    player.tap("Empty")
    bill = player.page.locator("#bill")
    for _ in range(2):
        player.tap("More: Heavy tank")
    expect(bill).to_contain_text("12 of 200 points")
    player.page.get_by_label("Points to spend", exact=True).fill("40")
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
    player.touch(west.get_by_text("Save or load a force"))
    west.get_by_label("Name of the force").fill(MARKUP)
    west.get_by_label("Name of the force").press("Enter")
    expect(west).to_contain_text(f"“{MARKUP}” is saved")
    east.get_by_label("Monster").select_option(label="Karakuri")
    player.touch(east.get_by_text("Save or load a force"))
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
    expect(player.page.locator("#bill")).to_contain_text("31 body, 34 energy")
    player.tap("Start the game")
    assert player.vitals == (31, 9 + 25)


@pytest.mark.long
def test_a_game_is_renamed_exported_imported_deleted_and_restored(player, tmp_path):
    player.next_phase()
    player.tap("Menu")
    player.touch(player.page.get_by_text("This game", exact=True))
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
    assert player.reads("#turn .phase") == "Fire"
    assert player.page.title().startswith(MARKUP)


def test_labels_and_notes_stay_text(player):
    player.arrange({"type": "rename", "labels": {"heavy-tank-1": MARKUP}})
    piece = player.page.locator("[data-piece=heavy-tank-1]")
    assert piece.text_content().strip().startswith(MARKUP[:2])
    assert MARKUP in piece.get_attribute("data-name")
    player.tap("Menu")
    player.touch(player.page.get_by_text("Fix or add something"))
    player.page.get_by_label("A note for the log").fill(f"{MARKUP} ' \" &amp;")
    player.touch(player.page.get_by_role("button", name="Add", exact=True))
    player.tap("Log")
    assert f"{MARKUP} ' \" &amp;" in player.reads(".log")
    assert player.page.locator("img").count() == 0


def test_the_log_rewinds_to_a_line_and_redo_goes_forward_again(player):
    player.next_phase(3)
    player.tap("Log")
    player.tap("Back to here: Turn 1 · Godzilla · Fire")
    assert player.reads("#turn h1") == "Turn 1 · Godzilla Fire"
    player.tap("Redo")
    assert player.reads(".told") == "Turn 1 · Defenders · Fire."


@pytest.mark.long
def test_a_figure_is_corrected_by_hand_and_a_standing_order_heals(player):
    player.tap("Ledger")
    player.tap("Correct by hand")
    player.tap("Less: Energy")
    player.tap("Save")
    assert player.reads(".told") == "Corrected Godzilla: energy 60 → 59."
    player.tap("Ledger")
    player.tap("Heal some")
    player.tap("Heal fully")
    player.arrange({"type": "place", "to": {"godzilla": [24, 14]}})
    player.next_phase(3)
    player.tap_map("heavy-tank-1")
    player.roll(5)
    assert player.vitals == (60, 59 + 2 - 4)
    player.tap("Ledger")
    assert player.reads("dialog tbody") == "1 60 · −4 +2 −1 57"


@pytest.mark.parametrize("size", [(1180, 820), (820, 1180), (390, 664)])
@pytest.mark.long
def test_what_people_come_for_is_in_the_first_screenful(new_player, size):
    player = new_player(size)
    with player.within(1):
        player.tap("Record sheets")
    assert [monster["name"] for monster in player.game["state"]["monsters"]] == ["Godzilla"]
    player.page.goto("/")
    for part in (".latest .resume", "[action='/sheets'] button", ".shortcut [href='/odds']"):
        expect(player.page.locator(part)).to_be_in_viewport(ratio=0.99)
    for game in ("Godzilla 2076", "Ogre/G.E.V."):
        expect(player.page.get_by_role("region", name=game, exact=True)).to_be_in_viewport(ratio=0.99)
    with player.within(1):
        player.tap("Play Mark III attack")
    assert "mark-3" in [unit["kind"] for unit in player.game["state"]["units"]]


@pytest.mark.long
def test_a_table_is_chosen_in_one_tap_and_a_force_is_built_in_either_unit(new_player):
    player = new_player((390, 664))
    player.tap("Set up: Raid")
    player.touch(player.page.get_by_text("6 × 4 ft"))
    player.page.get_by_label("Buildings in your town").fill("7")
    expect(player.page.locator("#table-note")).to_contain_text("The town is 7 blocks")
    player.tap("More: Armour units to spend", "#side-1")
    expect(player.button("Build 11 armour units")).to_be_visible()
    player.tap("Build 11 armour units")
    player.page.locator("#side-1").get_by_label("Buy with").select_option("points")
    expect(player.page.locator("#bill")).to_contain_text("Raiders: 66 of 66 points")
    player.tap("Start the game")
    player.page.goto("/")
    player.tap("Table: 72″ × 48″, 7 buildings")
    player.touch(player.page.get_by_text("Scenario’s", exact=True))
    player.tap("Use this table")
    expect(player.button("Table: usual size, 7 buildings")).to_be_visible()


@pytest.mark.long
def test_a_new_device_is_asked_once_how_much_to_track(new_player):
    player = new_player((390, 664))
    player.page.context.clear_cookies(name="kaiju_tracking")
    player.tap("Play Tokyo, even fight")
    expect(player.button("Map of every model")).to_be_in_viewport(ratio=0.99)
    player.tap("Count the armies")
    assert player.game["state"]["monsters"][0]["at"] is None
    player.page.goto("/")
    player.tap("Tally: count the armies")
    player.tap("Map of every model")
    with player.within(1):
        player.tap("Play Tokyo, even fight")
    assert player.game["state"]["monsters"][0]["at"]


def test_the_builder_asks_about_deployment_only_for_a_map(new_player):
    player = new_player()
    player.tap("Choose forces")
    by_hand, tally = player.page.get_by_label("Deploy by hand"), player.page.get_by_text("Count the armies")
    expect(by_hand).to_be_visible()
    player.touch(tally)
    expect(by_hand).to_be_hidden()
    player.page.locator("[name=bot]").select_option("smart")
    expect(by_hand).to_be_hidden()
    expect(tally).to_be_visible()


def test_the_rules_are_searched_by_id_title_and_text_with_no_request(new_player):
    player = new_player()
    player.tap("Rules")
    page, requests = player.page, []
    page.on("request", lambda request: request.url.endswith("/icon.svg") or requests.append(request))

    def found(words):
        page.get_by_label("Search the rules").fill(words)
        return page.locator("article:visible").evaluate_all("(rules) => rules.map((rule) => rule.id)")

    everything = found("")
    assert found("gz1") == found("GZ-1 ") == ["GZ-1"]
    assert found("heal")[0] == "GZ-7"
    assert "OG-8" in found("ogre's WEAPONS")
    assert found("hovertruck counts spillover") == ["OG-9"]
    assert found(MARKUP) == []
    expect(page.locator("#found")).to_contain_text(f"Nothing found for “{MARKUP}”")
    assert (found(" "), requests) == (everything, [])
    player.touch(page.locator("summary", has_text="Cruise missiles"))
    player.tap("The blast", "#contents")
    expect(page.locator("#OG-28 h3")).to_be_in_viewport()
