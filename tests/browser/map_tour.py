"""The parts of the tour that show Ogre's Map view, with the dialogs and pages that its menu leads to."""

from tests.browser.ogre_steps import from_menu, turn, unfold


def map_battle(player):
    player.open_new_game("tokyo")
    yield "first-turn"
    spots = {
        "godzilla": [25, 14.5],
        "heavy-tank-1": [22.6, 13.4],
        "infantry-1": [27.5, 13],
        "gev-2": [20, 18],
        "missile-tank-1": [18, 11.9],
        "missile-tank-2": [31, 14],
    }
    player.arrange({"type": "place", "to": spots}, turn(6, "godzilla", "fire"))
    player.tap_map("heavy-tank-1")
    player.tap("6", ".strengths")
    yield "breath"
    yield from advice(player, "breath-advice")
    player.roll(3)
    player.next_phase()
    player.tap_map("gev-2")
    yield "move"
    yield from player.dialog("correct-unit", "More", "Correct by hand")
    player.next_phase()
    player.tap_map("heavy-tank-6")
    yield "objection"
    yield from player.dialog("rule", "OG-2")
    player.tap("Clear")
    player.tap("All in range")
    yield "fire"
    yield from player.dialog("more", "More")
    yield from advice(player, "fire-advice")
    player.tap("Roll separately")
    player.roll(5)
    yield "one-by-one"
    player.tap("Roll the rest for me")
    player.arrange({"type": "correct_monster", "monster": "godzilla", "body": 37, "energy": 14})
    from_menu(player, "Fix or add something")
    yield from player.dialog("labels", "Label the models")
    from_menu(player, "Fix or add something", "Change a model’s card")
    unfold(player, "Missile tank")
    yield "cards"
    yield from player.dialog("card", "Missile 1 on Blue Missile 1")
    yield from overrun(player)
    player.arrange({"type": "place", "to": {"godzilla": [6, 5]}})
    yield "stomp"
    player.arrange({"type": "place", "to": {"godzilla": spots["godzilla"]}}, turn(7, "defenders", "fire"))
    yield from missile(player)
    yield from after_the_battle(player)


def advice(player, name):
    player.tap_more("Advice")
    yield from player.dialog(name)


def missile(player):
    player.tap("Launch Cruise missile 1")
    yield "launch"
    yield from advice(player, "missile-advice")
    player.tap("Launch")
    yield "intercept"
    player.roll(2)
    yield "blast"
    player.tap("Enter")
    yield "blast-dice"
    player.roll(8)
    player.tap("Roll the rest for me")
    yield "after-blast"


def overrun(player):
    player.arrange(
        turn(7, "godzilla", "move"),
        {"type": "overrun", "movers": ["godzilla"], "holders": ["infantry-6", "heavy-tank-5"]},
    )
    yield "overrun-units"
    yield from advice(player, "overrun-advice")
    player.roll(1)
    yield "overrun-godzilla"
    player.tap_more("Break off")
    yield "held-objection"
    player.tap("Do it anyway")


def after_the_battle(player):
    from_menu(player, "This game", "End the game")
    yield "confirm"
    player.tap("End the game")
    yield "verdict"
    player.tap("Next battle")
    yield "next-battle"
    player.page.go_back()
    player.tap("Battle report")
    player.page.locator(".outcome").wait_for()
    yield "report"
    player.tap("Turn 6")
    player.page.locator(".turn-log").wait_for()
    yield "report-turn"
    for words in ("Back to the game", "Undo", "Undo"):
        player.tap(words)
    yield "undone"
    from_menu(player, "Fix or add something", "Put the models back")
    yield "put-back"
    player.tap("Everything")
    yield "put-back-everything"
    player.tap("Back to the game")
    from_menu(player, "Fix or add something", "Catch up from paper")
    yield "catch-up"


def by_tape(player):
    player.open_new_game("tokyo")
    player.arrange({"type": "place", "to": {"godzilla": [24, 14.5]}}, turn(2, "defenders", "fire"))
    player.tap_more("Measure Heavy 2")
    player.type("3.75")
    yield "range-by-tape"
    for words in ("Set", "Done", "Adjust"):
        player.tap(words)
    player.tap_map("godzilla")
    player.tap("Place by tape")
    player.type("22\n17 1/2")
    yield "tape-from-edges"
    player.tap("From models")
    player.tap_map("heavy-tank-2", "heavy-tank-6")
    player.type("9\n8")
    yield "tape-from-models"


def partly_mapped(player):
    player.open_new_game("tokyo", deployment="monsters")
    spots = {"godzilla": [24, 20], "heavy-tank-6": [24, 17], "gev-1": [25.5, 21], "gev-2": [20, 20]}
    player.arrange({"type": "place", "to": spots}, turn(2, "defenders", "move"))
    player.arrange({"type": "move", "to": {"heavy-tank-6": [24, 18.4]}})
    yield "may-be-in-contact"
    player.next_phase()
    player.tap("All in range")
    player.tap("Light tank 4")
    yield "count-from-the-tally"


def other_maps(player):
    yield from partly_mapped(player)
    player.open_new_game("duel-redux")
    player.arrange({"type": "place", "to": {"mark-3-1": [19, 14]}}, {"type": "next_phase"})
    player.tap_part("mark-3-1/secondary")
    yield "ogre-fires"
    player.next_phase(2)
    player.tap_map("mark-3-1")
    player.tap("4", ".strengths")
    yield "breath-at-an-ogre"
    player.arrange(
        turn(2, "ogre", "move"), {"type": "overrun", "movers": ["mark-3-1"], "holders": ["godzilla"]}
    )
    player.roll(1)
    yield "ogre-overrun"
    player.open_new_game("party-crasher")
    player.next_phase()
    player.tap_map("missile-tank-1")
    yield "two-armies"
    player.arrange(
        {"type": "correct_unit", "unit": "missile-tank-1", "disabled_until": "on_a_roll"},
        turn(2, player.game["state"]["side"], "recovery"),
    )
    yield "recovery"
    for name in ("monster-fight", "ogre-attack", "open-table"):
        player.page.goto(f"/new/{name}")
        player.tap("Start the game")
        player.next_phase()
        yield name
    player.open_new_game("tokyo", tracking="tally")
    player.tap("Map")
    yield "empty-map"


def solo(player):
    player.tap("Play solo")
    yield "solo"
    player.tap("As Defenders")
    yield "order-to-move"
    from_menu(player, "Settings")
    yield from player.dialog("who-plays", "Solo play")
    player.arrange(
        {"type": "hand_over", "side": "godzilla", "bot": "dumb"},
        {"type": "place", "to": {"godzilla": [25, 14.5], "heavy-tank-1": [22.8, 14]}},
        turn(6, "godzilla", "fire"),
    )
    yield "order-to-breathe"
    player.tap_more("Take over this side")
    player.arrange({"type": "hand_over", "side": "defenders", "bot": "smart"})
    player.next_phase()
    yield "order-for-an-army"
    player.touch(player.page.locator(".move-groups button").first)
    player.tap("Exact places")
    yield "order-for-one-group"
    player.tap("Moved")
    yield "order-to-fire"
    player.tap("Undo")
    player.tap("Play to my turn")
    player.page.locator("[data-carry-on]").wait_for(state="detached")
    yield "played-on"
    player.tap("What to move")
    yield "what-to-move"
    player.page.goto("/")
    player.tap("Play solo")
    player.tap("As Defenders")
    player.arrange({"type": "place", "to": {"heavy-tank-1": None, "gev-1": None}})
    yield "tablet-needs-positions"
