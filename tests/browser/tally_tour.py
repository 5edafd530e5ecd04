"""The parts of the tour that show Ogre's Tally view, and the popups and dialogs that every view has."""

from tests.browser.ogre_steps import from_menu, open_sheet, turn, unfold
from tests.browser.tally_steps import REFERENCE_FORCE, aim, breathe, count, hits


def tally_battle(player):
    player.open_new_game("tokyo", tracking="tally", force=REFERENCE_FORCE)
    yield "tally-idle"
    aim(player, "block")
    yield "tally-stomp"
    aim(player, "heavy-tank")
    player.tap("Overrun")
    yield "tally-overrun"
    player.roll(2)
    player.roll(5)
    breathe(player, "infantry", 4)
    yield "tally-breath"
    player.roll(6)
    count(player, heavy_tank=4, missile_tank=3, howitzer=1, infantry=5)
    yield "tally-fire"
    player.tap("Roll separately")
    hits(player, heavy_tank=1)
    yield "tally-fistful"
    hits(player, missile_tank=1, howitzer=0, infantry=2)
    player.tap("Moving")
    count(player, gev=2)
    yield "tally-movement"
    player.tap("Back to firing")
    yield from missile(player)
    player.arrange(
        {"type": "correct_unit", "unit": "missile-tank-1", "disabled_until": "on_a_roll"},
        turn(3, "defenders", "recovery"),
    )
    yield "tally-recovery"
    player.page.goto(f"/games/{player.game_id}/scoreboard")
    yield "scoreboard-with-an-army"


def missile(player):
    player.tap("Launch: Cruise missile")
    yield "tally-launch"
    player.tap("Launch", "#action")
    player.roll(2)
    player.tap("3", ".rings")
    count(player, gev=2, infantry=3)
    yield "tally-blast"
    player.tap("Enter")
    player.tap("Roll for me")


def other_tallies(player):
    player.open_new_game("party-crasher", tracking="tally")
    count(player, heavy_tank=2)
    aim(player, "superheavy")
    yield "tally-two-armies"
    player.tap("Spillover")
    count(player, light_tank=1)
    yield "tally-spillover"
    player.open_new_game("duel-redux", tracking="tally")
    player.touch(player.page.locator(".kind.ogre [data-clears]").first)
    yield "tally-ogre-fires"
    player.roll(1)
    player.touch(player.page.locator(".kind.ogre [data-tap$='/treads']"))
    player.tap("4", ".strengths")
    yield "tally-breath-at-an-ogre"
    open_sheet(player, "mark-3-1")
    yield from player.dialog("ogre-sheet")


def dialogs(player):
    player.open_new_game("tokyo", tracking="tally")
    yield from player.dialog("number-pad", "Type a total")
    count(player, heavy_tank=4)
    player.roll(6)
    yield from player.dialog("heal", "Heal some")
    open_sheet(player)
    yield "monster-sheet"
    yield from player.dialog("correct-monster", "Correct by hand")
    yield from player.dialog("log", "Log", "GZ-5")
    player.touch(player.page.locator(".objectives"))
    yield from player.dialog("who-is-winning")
    from_menu(player, "Fix or add something")
    yield "menu"
    yield from player.dialog("correct-turn", "Change the turn")
    yield from player.dialog("out-of-turn", "Menu", "Act out of turn")
    from_menu(player, "This game")
    yield from player.dialog("briefing", "Briefing")
    player.tap("Menu")
    player.tap("Help")
    unfold(player, "Tally")
    yield "help"
    unfold(player, "Map")
    yield "map-legend"
