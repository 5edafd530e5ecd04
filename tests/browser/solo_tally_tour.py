"""The part of the tour that shows solo play in Tally, and the taps that play it."""

from tests.browser.ogre_steps import turn


def open_solo(player, scenario, side, level="smart", at_turn=None):
    player.open_new_game(scenario, tracking="tally", bots={side: level})
    if at_turn:
        player.arrange(turn(at_turn, side, "move"))


def answer(player, *answers):
    for words in answers:
        player.tap(words, ".answers")


def solo_in_tally(player):
    open_solo(player, "tokyo", "defenders")
    yield "solo-tally-set-up"
    player.arrange(turn(6, "defenders", "move"))
    answer(player, "Yes")
    yield "solo-tally-range"
    answer(player, "Up to 4")
    yield "solo-tally-fire"
    player.roll(1)
    yield "solo-tally-done"
    open_solo(player, "tokyo", "godzilla", at_turn=6)
    answer(player, "Yes")
    yield "solo-tally-stomp"
    player.tap("Stomp", "#action")
    yield "solo-tally-targets"
    answer(player, "Howitzer", "GEV")
    yield "solo-tally-breath"
    open_solo(player, "mark-3-attack", "ogre", at_turn=4)
    yield "solo-tally-ogre"
    open_solo(player, "mark-3-attack", "defenders", "easy", at_turn=4)
    answer(player, "Up to 2")
    yield "solo-tally-treads"
