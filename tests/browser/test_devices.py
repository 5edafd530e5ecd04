"""Two devices, a double tap, and a connection that comes and goes."""

from playwright.sync_api import expect

DEFENDERS_FIRE = {"type": "correct_turn", "turn": 2, "side": "defenders", "phase": "fire"}
IN_RANGE = {"type": "place", "to": {"godzilla": [24, 14]}}


def test_a_second_device_shows_the_same_game_live(player, new_player):
    other = new_player((390, 844))
    other.page.goto(f"/games/{player.game_id}")
    player.next_phase()
    expect(other.page.locator(".phases [aria-current]")).to_have_text("Fire")
    other.tap("Undo")
    expect(player.page.locator(".phases [aria-current]")).to_have_text("Move")


def test_a_half_built_attack_survives_another_devices_heal(player):
    player.arrange(DEFENDERS_FIRE, IN_RANGE, {"type": "correct_monster", "monster": "godzilla", "body": 50})
    player.tap_map("heavy-tank-1")
    player.arrange({"type": "heal", "monster": "godzilla"})
    assert "body 60 → 56" in player.reads(".outcomes")


def test_a_double_tap_is_one_step(player):
    player.page.locator(".next").evaluate("(button) => { button.click(); button.click(); }")
    player.settle()
    assert player.game["revision"] == 1


def test_a_lost_reply_is_asked_for_again_and_applies_once(player):
    def lose_the_reply(route):
        path = f"/games/{player.game_id}/screen"
        assert player.server.ask(path, route.request.post_data_json)[0] == 200
        route.abort()

    player.page.route("**/screen", lose_the_reply, times=1)
    player.next_phase()
    assert player.reads(".phases [aria-current]") == "Fire"
    assert player.page.locator(".notice").text_content() == ""
    assert player.game["revision"] == 1
    player.faults.clear()


def test_a_device_that_is_cut_off_says_so_and_keeps_its_attack(player):
    player.arrange(DEFENDERS_FIRE, IN_RANGE)
    player.tap_map("heavy-tank-1")
    player.page.context.set_offline(True)
    expect(player.page.locator("#link")).to_have_text("No connection")
    player.roll(6)
    assert "not taken" in player.reads(".notice")
    player.page.context.set_offline(False)
    expect(player.page.locator("#link")).to_have_text("Saved")
    assert player.vitals == (60, 60)
    player.roll(5)
    assert player.vitals == (56, 62)
    player.faults.clear()


def test_entered_dice_survive_a_reload(player):
    player.arrange(DEFENDERS_FIRE, IN_RANGE)
    player.tap("All in range")
    player.tap("One by one")
    player.roll(5)
    player.page.reload()
    player.tap("Stop here")
    assert player.vitals == (56, 62)
