import io
import math
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.inspection import paint
from tests.browser.photo_steps import MARKS, SPOTS, leave_by, mark, photo, photo_pages, take_photo, upload


def bases_on_screen(player):
    """Returns the centre, in inches, of each red disc that the screen shows near one of SPOTS."""
    player.page.wait_for_load_state("load")
    player.page.locator(".underlay").first.evaluate("(image) => image.decode()")
    paint(player.page)
    pixels = np.asarray(Image.open(io.BytesIO(player.page.screenshot())).convert("RGB"), int)
    rows, columns = np.nonzero(pixels[..., 0] - pixels[..., 1] > 110)
    origin, across = np.array(player.on_screen((0, 0))), player.on_screen((1, 0))
    red = (np.column_stack([columns, rows]) + 0.5 - origin) / math.dist(origin, across)
    discs = {model: red[np.linalg.norm(red - spot, axis=1) < 2] for model, spot in SPOTS.items()}
    return {model: tuple(disc.mean(axis=0)) for model, disc in discs.items() if len(disc)}


@pytest.mark.long
def test_from_an_upload_to_a_true_range_in_a_game_with_no_positions(player):
    game = player.page.url
    player.arrange({"type": "deploy", "how": "none"})
    player.tap("Map")
    take_photo(player, b"no picture", "Photograph the table")
    expect(player.page.locator(".last .notice")).to_contain_text("not a picture")
    take_photo(player, photo(), "Photograph the table")
    player.page.wait_for_url("**/photo", timeout=60_000)
    player.settle()
    assert "No tags can be read" in player.reads("#notice")
    player.tap("West")
    assert player.reads("#prompt") == "Tap the top left corner (NE)"
    mark(player, MARKS[[0, 1, 3, 2]])
    player.tap("Straighten")
    assert "cross" in player.reads("#notice")

    player.tap("Clear")
    mark(player, [*MARKS[:3], MARKS[3] + (30, 0)])
    x, y = player.on_screen(MARKS[3] + (30, 0))
    player.fingers("touchStart", (x, y))
    player.fingers("touchMove", (x, y - 20))
    player.page.evaluate("new Promise((done) => requestAnimationFrame(done))")
    player.fingers("touchMove", (x - 2 * (x - player.on_screen(MARKS[3])[0]), y - 20))
    player.fingers("touchEnd")
    left, top, span, _ = map(float, player.page.locator(".magnifier svg").get_attribute("viewBox").split())
    assert (left + span / 2, top + span / 2) == pytest.approx(MARKS[3], abs=2)
    player.tap("Straighten")
    leave_by(player, "Use it", "**/who")

    seen = bases_on_screen(player)
    assert player.reads("#wanted") == "Godzilla"
    player.tap_map((5, 5))
    player.tap("Back")
    player.tap_map(seen["godzilla"])
    player.page.reload()
    player.settle()
    while player.reads("#wanted") != "Heavy 1":
        player.tap("Skip")
    player.tap_map(seen["heavy-tank-1"])
    leave_by(player, "Finish and place 2", game)

    player.tap("Map")
    places = {model: player.place_of(model) for model in SPOTS}
    assert all(math.dist(places[model], spot) < 0.35 for model, spot in SPOTS.items())
    player.arrange({"type": "correct_turn", "turn": 2, "side": "defenders", "phase": "fire"})
    player.tap_map("heavy-tank-1")
    told = re.search(r"is ([\d.]+)″ (away|from)", player.reads("#action"))
    assert told, player.reads("#action")
    assert float(told[1]) == pytest.approx(math.dist(*SPOTS.values()), abs=0.35)

    underlay = player.page.locator(".underlay")
    assert underlay.is_visible()
    player.touch(player.page.locator(".photo-switch"))
    player.tap("Undo")
    assert (underlay.count(), underlay.is_visible()) == (1, False)
    player.tap("Undo")
    player.tap("Undo")
    assert underlay.count() == 0


@pytest.mark.long
def test_a_photo_goes_under_the_editors_unsaved_table(new_player):
    player = new_player()
    player.page.goto("/tables/new")
    player.settle()
    player.tap("Woods")
    player.tap_map((8, 36))
    player.tap("Board")
    leave_by(player, "Add a photo", "**/trace?*")
    upload(player)
    player.tap("West")
    mark(player)
    player.tap("Straighten")
    leave_by(player, "Use it", "**/tables/new")
    seen = bases_on_screen(player)
    assert all(math.dist(seen[model], spot) < 0.35 for model, spot in SPOTS.items())
    assert player.page.locator("#drawing .area-woods").count() == 1
    player.tap("Board")
    player.tap("Remove the photo")
    assert player.page.locator(".underlay").count() == 0


@pytest.mark.long
def test_a_second_walk_skips_the_measured_and_sets_a_mark_finely(player):
    list(photo_pages(player))
    game = player.page.url
    player.page.goto(f"{game}/photo/who")
    player.settle()
    player.tap("Skip the 1 not moved")
    assert player.button("Godzilla").get_attribute("data-answer") == "–"
    player.tap("Zoom in")
    player.tap("GEV 1")
    player.tap_map((24, 14))
    x, y = player.on_screen((24, 14))
    player.fingers("touchStart", (x, y))
    for point in ((x + 20, y), (player.on_screen((26, 14))[0] + 20, y)):
        player.fingers("touchMove", point)
        player.page.evaluate("new Promise((done) => requestAnimationFrame(done))")
    player.fingers("touchEnd")
    leave_by(player, "Finish and place 1", game)
    assert player.place_of("gev-1") == pytest.approx((25, 14), abs=0.1)
    player.page.goto(f"{game}/photo")
    player.settle()
    leave_by(player, "Remove the photo", game)
    assert player.page.locator(".underlay").count() == 0


def test_the_corners_may_be_tapped_from_any_one_and_either_way_round(player):
    player.page.goto(f"{player.page.url}/photo")
    player.settle()
    upload(player)
    player.tap("West")
    for order in ([1, 2, 3, 0], [2, 3, 0, 1], [3, 0, 1, 2], [0, 3, 2, 1], [3, 2, 1, 0]):
        mark(player, MARKS[order])
        outline = player.page.locator(".board-outline").get_attribute("d")
        assert list(map(float, re.findall(r"[\d.]+", outline))) == pytest.approx(MARKS.ravel(), abs=3)
        player.tap("Clear")
