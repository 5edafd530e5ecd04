"""Plays against the tablet in the Tally view, by pressing only the buttons that the screen offers."""

import random
import re
from html import unescape

import pytest

from assistant.games.ogre.rules.automa.turns import tablet_turn
from tests.games.ogre.table import SCENARIOS
from tests.games.ogre.ui.tally_device import TallyDevice


@pytest.fixture
def solo(client, service):
    def start(scenario, side, level="smart", *commands, turn=None, playing=None):
        device = TallyDevice.start(client, service, scenario, bots={side: level})
        jump = {"type": "correct_turn", "turn": turn, "side": playing or side, "phase": "move"}
        for command in (*commands, *[jump] * bool(turn)):
            device.send(do=command, is_confirmed=True)
        return device

    return start


def test_a_quiet_round_takes_one_tap(solo):
    device = solo("tokyo", "defenders")
    device.press("End turn")
    device.press("I only move")
    assert device.moment == (2, "defenders", "move")


def test_the_persons_taps_do_not_start_the_tablets_attack_or_skip_its_turn(solo):
    device = solo("tokyo", "defenders")
    device.fire(heavy_tank=2)
    assert "Do it anyway" in device.text
    device = solo("tokyo", "defenders", turn=6)
    device.tap("gev")
    device.breathe(4)
    assert "Do it anyway" in device.text


def test_the_persons_attack_ends_a_turn_whose_orders_are_all_given(solo):
    device = solo("tokyo", "godzilla")
    device.fire(howitzer=2)
    device.dice(6)
    assert (device.moment, device.vitals) == ((1, "defenders", "fire"), (60, 54))


def test_undo_brings_an_ordered_attack_back(solo):
    device = solo("tokyo", "defenders", turn=6)
    device.press("Yes")
    device.press("Up to 16")
    device.dice(1)
    assert "✓ Done Howitzers: fire together" in device.part("tally")
    device.press("↶ Undo")
    device.dice(5)
    assert (device.vitals[0], tablet_turn(device.state).is_finished) == (48, True)


def test_a_monster_in_the_town_asks_how_many_blocks_he_touches(solo):
    gone = {"type": "correct_structure", "structure": "reactor", "points": 0}
    device = solo("tokyo", "godzilla", "smart", gone, turn=9)
    device.press("Yes")
    device.press("3")
    device.dice(6, 6, 1)
    assert list(device.state.ruins.values()) == ["rubble"] * 2
    assert "What is within 3″" in device.part("action")


def test_gz29_a_dumb_monster_breathes_at_twice_the_defence_and_ignores_missiles(solo):
    device = solo("tokyo-dumb", "godzilla", "dumb", turn=6)
    device.press("No")
    device.tap("heavy-tank")
    device.dice(1)
    assert device.vitals == (60, 54)
    device.press("End turn")
    device.press("Launch")
    device.press("Launch")
    assert "never shoots at a missile" in device.part("action")
    device.press("Let it through")
    assert device.state.flight.is_through


def test_the_tablets_monster_spends_all_he_may_on_a_missile_that_could_kill_him(solo):
    hurt = {"type": "correct_monster", "monster": "godzilla", "body": 25, "energy": 8}
    never = {"type": "standing_order", "monster": "godzilla", "order": "never"}
    device = solo("tokyo", "godzilla", "smart", never, hurt, turn=6, playing="defenders")
    device.press("Launch")
    device.press("Launch")
    device.dice(2)
    assert device.vitals == (25, 0)


def test_a_level_that_does_not_exist_is_refused(client, service):
    assert client.post("/solo/tokyo", data={"side": "godzilla", "level": "dumb"}).status_code == 422
    assert not service.games()


def panel_buttons(device):
    panel = device.html.partition('<section id="action"')[2].partition("</section>")[0]
    labels = re.findall(r"<button[^>]*data-(?:act|answer)[^>]*>(.*?)</button>", panel, re.DOTALL)
    return [" ".join(unescape(re.sub(r"<[^>]*>", "", label)).split()) for label in labels]


@pytest.mark.long
@pytest.mark.parametrize("name", SCENARIOS)
def test_the_panel_alone_leads_through_the_tablets_turns(client, service, name):
    dice = random.Random(name)
    sides = [side.id for side in service.scenario(name).sides]
    levels = {side: dice.choice(["easy", "smart", "expert"]) for side in sides}
    device = TallyDevice.start(client, service, name, bots=levels)
    device.send(do={"type": "correct_turn", "turn": 5, "side": sides[0], "phase": "move"})
    ways_on = (
        "Fight it out",
        "Roll for me",
        "Let it through",
        "Explode",
        "Fire",
        "Breathe",
        "End turn",
        "Stomp",
    )
    ways_on += ("Overrun", "Launch", "Bring on", "The train", "1", "Do it", "Break off", "Skip")
    for _ in range(120):
        if device.state.ending or device.state.turn > 5:
            return
        labels, turn = panel_buttons(device), tablet_turn(device.state)
        assert "Do it anyway" not in labels, device.part("action")
        if turn and turn.question:
            device.press(dice.choice(labels))
        else:
            found = [words for words in ways_on if any(label.startswith(words) for label in labels)]
            assert found, device.part("action")
            device.press(found[0])
    pytest.fail(f"The turn does not end: {device.part('action')}")


def test_an_order_that_selects_whole_kinds_asks_for_their_counts(solo):
    device = solo("tokyo", "defenders", turn=6)
    device.press("Yes")
    assert "Lower the counts" not in device.text
    device.press("Up to 4")
    assert "Lower the counts to those in range." in device.part("tally")


def test_an_order_is_not_ticked_off_while_its_attacks_go_on(solo):
    device = solo("mark-3-attack", "defenders", turn=4)
    device.press("Yes")
    device.press("Up to 4")
    device.dice(1)
    assert "1 made." in device.part("tally")
    assert "Lower the counts" not in device.text
    assert re.search(r'<li class="([^"]*)"[^>]*aria-current="step"', device.html)[1].split() == ["chosen"]
