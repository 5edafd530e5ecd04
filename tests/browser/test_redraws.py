"""Tests a change from another device that arrives while a finger is down or a field is being typed in."""

import pytest

from tests.browser.ogre_steps import open_sheet

DEFENDERS_MOVE = {"type": "correct_turn", "turn": 2, "side": "defenders", "phase": "move"}
GEVS = {"type": "place", "to": {"gev-1": [10, 30], "gev-2": [11.5, 30]}}


def destroy(unit):
    return {"type": "correct_unit", "unit": unit, "status": "destroyed"}


def middle_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_drag_moves_the_model_that_was_picked_up_or_nothing(player):
    player.arrange(DEFENDERS_MOVE, GEVS)
    with player.dragging("gev-1", (10, 32)):
        player.arrange(destroy("heavy-tank-1"))
    assert player.place_of("gev-1") == pytest.approx((10, 32), abs=0.1)
    assert player.place_of("gev-2") == (11.5, 30)

    player.arrange(GEVS)
    player.fingers("touchStart", player.on_screen((10, 30)))
    player.arrange(destroy("gev-1"))
    revision = player.game["revision"]
    player.fingers("touchMove", player.on_screen((10, 33)))
    player.fingers("touchEnd")
    player.settle()
    assert (player.game["revision"], player.place_of("gev-2")) == (revision, (11.5, 30))
    assert "the game changed while you held that" in player.reads(".last .notice")


def test_sliding_along_the_edge_stays_on_the_board_and_leaving_is_confirmed(player):
    player.drag("godzilla", (30, 48.3))
    assert player.place_of("godzilla") == pytest.approx((30, 48), abs=0.1)
    player.drag("godzilla", (30, 51))
    assert "This ends the game" in player.reads("dialog[open]")
    player.tap("Cancel")
    assert player.game["revision"] == 1


def test_a_pressed_button_never_becomes_another(player):
    player.arrange(DEFENDERS_MOVE | {"phase": "fire"}, GEVS, {"type": "place", "to": {"godzilla": [11, 32]}})
    player.tap("More", "#action")
    chips = player.page.locator("#more .chip")
    player.page.mouse.move(*middle_of(chips.first))
    player.page.mouse.down()
    player.arrange(destroy("gev-1"))
    player.page.mouse.up()
    player.settle()
    assert chips.evaluate_all("(all) => all.map((chip) => chip.ariaPressed)") == ["false"]
    player.tap("Close")

    player.page.mouse.move(*middle_of(player.page.locator(".next")))
    player.page.mouse.down()
    player.arrange({"type": "next_phase"})
    revision = player.game["revision"]
    player.page.mouse.up()
    player.settle()
    assert player.game["revision"] == revision
    assert "another device changed the game" in player.reads(".last .notice")


def test_typing_and_the_focus_outlast_another_devices_step(player):
    open_sheet(player)
    player.tap("Correct by hand")
    body, energy = (player.page.locator(f"dialog input[name={name}]") for name in ("body", "energy"))
    body.fill("4")
    player.arrange({"type": "correct_monster", "monster": "godzilla", "body": 50, "energy": 7})
    player.type("2")
    assert (body.input_value(), energy.input_value()) == ("42", "7")
