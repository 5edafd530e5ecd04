"""Tests the table editor by touch, and a table and a monster carried to another laptop."""

import json
import math
import tomllib

import pytest

from tests.browser.chromium import SHORT_PHONE, WIDE_TABLET
from tests.browser.keyboard_player import KeyboardPlayer


def draw(player, *points):
    first, *rest = map(player.on_screen, points)
    player.fingers("touchStart", first)
    for point in rest:
        player.fingers("touchMove", point)
    player.fingers("touchEnd")
    player.settle()


def loop(x, y, radius):
    return [(x + radius * math.cos(step / 2), y + radius * math.sin(step / 2)) for step in range(14)]


def field(player, label):
    return player.page.get_by_label(label, exact=True)


def choose(player, label, option):
    player.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
    player.settle()


def download(player, words, folder):
    with player.page.expect_download() as started:
        player.tap(words)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def open_editor(player, table_id):
    player.page.goto(f"/tables/{table_id}")
    player.settle()
    return player


@pytest.mark.long
def test_a_table_and_a_monster_are_built_exported_imported_and_played(new_player, own_server, tmp_path):
    first = own_server(tmp_path / "first")
    second = own_server(tmp_path / "empty")
    maker = new_player(server=first)
    maker.page.goto("/library")
    maker.tap("New monster")
    field(maker, "Name").fill("Mudwyrm")
    maker.page.locator("input[name$=body]").fill("44")
    maker.tap("Save monster")
    monster_file = download(maker, "Export Mudwyrm", tmp_path)
    maker.tap("New table")
    draw_the_board(maker)
    write_the_scenario(maker)
    table_file = download(maker, "Export", tmp_path)

    table = tomllib.loads(table_file.read_text(encoding="utf-8"))
    laid = [(each["kind"], each.get("level", 1), "cliff" in each) for each in table["board"]["terrain"]]
    assert laid == [("hill", 1, False), ("hill", 2, True), ("stream", 1, False), ("town", 1, False)]
    assert table["monsters"]["mudwyrm"]["body"] == 44

    guest = new_player(server=second)
    guest.page.goto("/library")
    assert "Mudwyrm" not in guest.reads("main")
    with guest.page.expect_navigation():
        guest.page.locator("[type=file]").set_input_files([table_file, monster_file])
    guest.page.goto("/library")
    assert guest.button("Edit Mudwyrm").count() == 1
    guest.tap("Edit Mud Flats")
    guest.tap("Play")
    guest.page.wait_for_url("**/new/mud-flats")
    guest.tap("Start the game")
    play_a_turn(guest)
    for player in (maker, guest):
        player.page.goto("about:blank")


def draw_the_board(player):
    player.tap("Hill")
    draw(player, *loop(10, 24, 7))
    draw(player, *loop(10, 24, 3))
    player.touch(field(player, "Its edge is a cliff"))
    player.tap("Stream")
    draw(player, (0, 36), (10, 38), (24, 35), (48, 37))
    player.tap("Bridge")
    player.tap_map((36, 36))
    player.tap("Town")
    player.tap("Box")
    draw(player, (30, 2), (34, 4), (40, 8))
    assert player.page.locator(".world .block").count() == 15
    player.tap("Reactor")
    player.tap_map((20, 6))


def write_the_scenario(player):
    player.tap("Sides")
    choose(player, "Monster", "Mudwyrm")
    player.tap("Start at a point")
    player.tap_map((24, 28))
    player.tap("Defenders")
    player.tap("Place")
    player.tap_map((30, 16))
    player.tap("Victory")
    player.tap("Last side standing")
    player.tap("Briefing")
    field(player, "Title").fill("Mud Flats")


def play_a_turn(player):
    player.play_until("Turn 1 · Mudwyrm", "Move")
    assert player.vitals[0] == 44
    player.drag("attacker", (24, 25))
    assert player.place_of("attacker") == pytest.approx((24, 25), abs=0.3)
    player.play_until("Turn 1 · Defenders", "Fire")
    player.tap_map("howitzer-1")
    player.roll(6)
    assert player.vitals[0] == 44 - 6
    player.play_until("Turn 2 · Mudwyrm", "Move")


@pytest.mark.long
def test_unsaved_work_survives_a_fault_a_lost_connection_and_a_reload(new_player):
    player = open_editor(new_player(), "tokyo")
    assert player.reads(".checks") == "✓ This board follows the rules for Tokyo."
    player.tap_map((10, 3))
    player.drag((48, 6), (36, 6))
    assert "25% is missing" in player.reads(".checks")

    player.tap("Board")
    field(player, "West to east").fill("999")
    player.tap("Save")
    assert "240" in player.reads("#notice")
    assert player.reads("#status") == "Not saved yet"

    player.page.context.set_offline(True)
    player.button("Briefing").tap()
    player.page.get_by_text("No connection").wait_for()
    player.page.context.set_offline(False)
    player.settle()
    player.faults[:] = [fault for fault in player.faults if "ERR_INTERNET_DISCONNECTED" not in fault]

    field(player, "Title").fill("<b>Half typed")
    player.page.reload()
    player.settle()
    assert player.reads("h1") == "<b>Half typed"
    player.tap("Draw")
    assert "25% is missing" in player.reads(".checks")
    player.tap("Undo")
    player.tap("Undo")
    assert player.reads(".checks") == "✓ This board follows the rules for Tokyo."
    player.tap("Redo")
    assert "25% is missing" in player.reads(".checks")


def corners(player):
    return json.loads(player.page.locator("[data-corners]").get_attribute("data-corners"))


@pytest.mark.long
@pytest.mark.parametrize("size", [WIDE_TABLET, SHORT_PHONE])
def test_a_corner_is_dragged_added_and_removed_by_finger(new_player, size):
    player = open_editor(new_player(size), "new")
    player.tap("Woods")
    player.tap("Box")
    draw(player, (10, 10), (20, 20), (36, 36))
    player.tap("Corners")
    player.drag((10, 10), (4, 2))
    player.tap_map((36, 23))
    player.drag((36, 23), (46, 23))
    assert corners(player) == [[4, 2], [36, 10], [46, 23], [36, 36], [10, 36]]
    player.drag((10, 36), (46, 4))
    assert "cross itself" in player.reads("#notice")
    player.tap_map((36, 10))
    player.tap("Remove corner")
    assert corners(player) == [[4, 2], [46, 23], [36, 36], [10, 36]]
    for _ in range(4):
        player.tap("Undo")
    assert corners(player) == [[10, 10], [36, 10], [36, 36], [10, 36]]


@pytest.mark.long
def test_a_corner_is_moved_and_added_by_keyboard(new_player):
    keys = KeyboardPlayer(new_player(), "/tables/new")
    keys.use("Structure")
    keys.press("Alt+m Enter")
    keys.use("Corners")
    (x, y), *others = corners(keys.player)
    keys.press("Alt+m n Space ArrowLeft ArrowLeft Space")
    keys.use("Add a corner")
    assert corners(keys.player) == [[x - 2, y], [x, y], *others]


@pytest.mark.long
def test_a_fold_stays_open_while_reinforcements_are_added(new_player):
    player = open_editor(new_player(SHORT_PHONE), "new")
    player.tap("Sides")
    player.touch(player.page.get_by_text("Reinforcements", exact=True))
    choose(player, "Add reinforcements", "GEV")
    choose(player, "They come", "By a die roll")
    choose(player, "Add a unit on a 1", "Light tank")
    player.tap("More: Light tank")
    assert field(player, "Light tank").input_value() == "2"
    assert field(player, "Light tank").is_visible()
