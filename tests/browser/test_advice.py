import pytest


@pytest.mark.long
def test_one_tap_selects_each_attack_of_the_plan(player):
    spots = {
        "godzilla": [24, 40],
        "heavy-tank-1": [22, 38],
        "howitzer-1": [26, 34],
        "missile-tank-1": [20, 36],
    }
    player.arrange(
        {"type": "place", "to": spots},
        {"type": "correct_turn", "turn": 6, "side": "defenders", "phase": "fire"},
        {"type": "correct_monster", "monster": "godzilla", "body": 6, "energy": 0},
    )
    volley = player.button("All in range").bounding_box()
    player.await_advice()
    assert player.button("All in range").bounding_box() == volley
    assert "You can kill him (56%" in player.reads("#advice")
    for _ in range(2):
        player.tap_map("heavy-tank-1")
        player.await_advice()
    assert "You can kill him (56%" in player.reads("#advice")
    for die in (1, 6):
        with player.within(2):
            player.tap("Use this attack")
            player.roll(die)
        player.await_advice()
    assert player.vitals[0] == 0
