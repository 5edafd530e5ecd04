"""Gives a model another card by touch."""

import pytest

from tests.browser.chromium import SHORT_PHONE, TABLET
from tests.browser.ogre_steps import from_menu, unfold


def choose_missile_1(player):
    from_menu(player, "Fix or add something", "Change a model’s card")
    unfold(player, "Missile tank")
    player.tap("Missile 1 on Blue Missile 1")


@pytest.mark.parametrize("size", [TABLET, SHORT_PHONE])
@pytest.mark.long
def test_a_lost_card_is_replaced_and_undo_takes_that_back(new_player, size):
    player = new_player(size)
    player.open_new_game("tokyo")
    choose_missile_1(player)
    player.tap("Blue Missile 9")
    assert "Missile 1 now has the card “Blue Missile 9”, and is called Missile 9." in player.reads("body")
    player.tap("Undo")
    choose_missile_1(player)
    player.page.get_by_label("A spare or another card").select_option(label="Spare 2")
    player.tap("Use this card")
    assert "Missile 1 now has the card “Spare 2”." in player.reads("body")
