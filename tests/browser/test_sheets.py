"""Plays in the Sheets view by touch, and watches the scoreboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import SHORT_PHONE, TABLET, UPRIGHT_TABLET, WIDE_TABLET
from tests.browser.sheets_steps import add_sheet, hit_for, key, open_sheets, reference_turn, tab

SCROLLS = """() => [document.documentElement, ...document.querySelectorAll("#sheets, .record, .record-boxes")]
  .filter((each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 2)
  .map((each) => each.closest("[data-sheet]")?.dataset.sheet ?? each.localName)"""


@pytest.fixture
def at_sheets(new_player):
    def at_sheets(size=WIDE_TABLET, **where):
        player = new_player(size, **where)
        with player.within(1):
            open_sheets(player)
        return player

    return at_sheets


def box(player, target, number):
    return player.page.locator(f"#sheets .boxes[data-key='{target}'] i[data-key='{number - 1}']")


@pytest.mark.parametrize("size", [WIDE_TABLET, SHORT_PHONE])
@pytest.mark.long
def test_the_reference_turn_is_within_its_budget(at_sheets, size):
    player = at_sheets(size)
    with player.within(16):
        reference_turn(player)


@pytest.mark.long
def test_a_mark_v_is_three_taps_from_home_and_a_box_is_one(at_sheets):
    player = at_sheets(SHORT_PHONE)
    add_sheet(player, "Mark V")
    assert player.taps == 3
    player.touch(box(player, "mark-5-1/treads", 41))
    player.touch(box(player, "mark-5-1/main", 2))
    assert "Move 4″ Rename or remove 40 treads Main 1 of 2" in player.reads("[data-sheet=mark-5-1]")
    player.touch(box(player, "mark-5-1/treads", 41))
    assert "Move 6″ Rename or remove 41 treads" in player.reads("[data-sheet=mark-5-1]")
    with player.within(1):
        player.touch(player.page.get_by_role("radio", name="Godzilla"))
    hit_for(player, 12)
    assert (player.vitals, player.page.locator(".record:visible").count()) == ((48, 66), 1)


@pytest.mark.long
def test_tabs_need_no_request_and_outlast_a_step(at_sheets):
    player, sent = at_sheets(), []
    player.page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    tab(player, "Absorb")
    assert sent == []
    key(player, 5)
    player.arrange({"type": "add_models", "kind": "mark-3"}, {"type": "next_turn"})
    key(player, "Another number")
    for digit in ("6", "0", "OK"):
        player.tap(digit)
    assert player.vitals == (60, 125)


def test_a_lost_box_stays_in_the_page_so_that_it_can_be_seen_to_empty(at_sheets):
    player = at_sheets()
    listen = "addEventListener('transitionrun', ({target}) => target.matches('.boxes i') && window.emptied++)"
    player.page.evaluate(f"window.emptied = 0; {listen}")
    hit_for(player, 3)
    player.page.emulate_media(reduced_motion="no-preference")
    hit_for(player, 12)
    player.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert player.page.evaluate("emptied") == 12


@pytest.mark.long
def test_four_sheets_fit_and_scrolling_to_a_fifth_marks_no_box(at_sheets):
    player = at_sheets()
    for kind in ("mark-6", "umibozu", "doppelsoldner"):
        player.arrange({"type": "add_models", "kind": kind})
        for width, height in (TABLET, UPRIGHT_TABLET, WIDE_TABLET):
            player.page.set_viewport_size({"width": width, "height": height})
            assert (kind, width, player.page.evaluate(SCROLLS)) == (kind, width, [])
    player.page.set_viewport_size({"width": SHORT_PHONE[0], "height": SHORT_PHONE[1]})
    for choice in player.page.locator("[name=which-sheet]").all():
        choice.tap()
        assert player.page.evaluate(SCROLLS) == []
    player.page.set_viewport_size({"width": WIDE_TABLET[0], "height": WIDE_TABLET[1]})
    player.arrange({"type": "add_models", "kind": "karakuri"})
    revision, start = player.game["revision"], box(player, "godzilla", 5).bounding_box()
    player.fingers("touchStart", (start["x"] + 8, start["y"] + 8))
    for up in (40, 120, 200):
        player.fingers("touchMove", (start["x"] + 8, start["y"] - up))
    player.fingers("touchEnd")
    player.settle()
    assert player.page.locator("#sheets").evaluate("(sheets) => sheets.scrollTop") > 0
    assert player.game["revision"] == revision


def test_a_scenarios_sheets_fit_a_phone_under_its_top_bar(new_player):
    player = new_player(SHORT_PHONE)
    player.open_new_game("duel-redux", tracking="tally")
    player.tap("Menu")
    player.tap("Sheets")
    hit_for(player, 12)
    assert (player.vitals[0], player.page.evaluate(SCROLLS)) == (48, [])


@pytest.mark.long
def test_the_scoreboard_follows_the_game_through_a_restart(at_sheets, new_player, own_server, data_dir):
    server = own_server(data_dir)
    player, watcher = at_sheets(server=server), new_player((1920, 1080), server=server)
    watcher.page.goto(f"/games/{player.game_id}/scoreboard")
    hit_for(player, 12)
    expect(watcher.page.locator(".vitals .body b")).to_have_text("48")
    server.process.kill()
    server.process.wait()
    expect(watcher.page.locator("#link")).to_contain_text("No connection", timeout=15_000)
    own_server(data_dir, server.port)
    expect(player.page.locator("#link")).to_have_text("Saved", timeout=15_000)
    hit_for(player, 48)
    expect(watcher.page.locator(".score.dead")).to_contain_text("Dead")
    expect(watcher.page.locator("#link")).to_be_hidden()
    for each in (player, watcher):
        each.faults[:] = [fault for fault in each.faults if "Failed to load resource" not in fault]
