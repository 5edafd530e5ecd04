"""Visits every screen. Each part is a generator that yields a screen's name while it is on show."""

from tests.browser.battle_kaiju_steps import battle_kaiju_pages
from tests.browser.forecast_steps import forecast_pages
from tests.browser.king_of_tokyo_steps import king_pages
from tests.browser.library_steps import calculator_pages, library_pages
from tests.browser.megazilla_steps import megazilla_pages
from tests.browser.photo_steps import photo_pages
from tests.browser.rockets_steps import rockets_pages
from tests.browser.sheets_steps import sheets_pages


def pages(player):
    yield "home"
    for name, path in (("rules", "/rules"), ("devices", "/devices")):
        player.page.goto(path)
        yield name
    player.page.goto("/games/none-such")
    player.faults.clear()
    yield "not-found"
    play(player, "Oh, No, There Goes Tokyo")
    player.page.goto("/")
    yield "home-with-a-game"
    player.page.context.clear_cookies()
    player.page.goto("/join")
    yield "join"


def setting_up(player):
    player.tap("Map: map of every model")
    yield "how-much-to-track"
    player.page.goto("/new/tokyo-dumb")
    yield "builder"
    player.tap("More: Superheavy tank")
    player.touch(player.page.get_by_label("Deploy by hand"))
    player.button("Start anyway").wait_for()
    yield "builder-over-budget"
    player.tap("Start anyway")
    yield "set-up"
    player.tap("Deploy for me")
    player.next_phase()
    yield "dumb-reminder"
    yield from printing(player)


def advice(player, name, label):
    player.tap(label, "#advice")
    yield from player.dialog(name)


def battle(player):
    player.tap("Play: Oh, No, There Goes Tokyo")
    yield "first-turn"
    spots = {
        "godzilla": [25, 14.5],
        "heavy-tank-1": [22.6, 13.4],
        "infantry-1": [27.5, 13],
        "gev-2": [20, 18],
    }
    player.arrange(
        {"type": "place", "to": spots | {"missile-tank-1": [18, 11.9], "missile-tank-2": [31, 14]}},
        {"type": "correct_turn", "turn": 6, "side": "godzilla", "phase": "fire"},
    )
    player.tap_map("heavy-tank-1")
    player.tap("6", ".strengths")
    yield "breath"
    yield from advice(player, "breath-advice", "Best breath")
    player.roll(3)
    player.next_phase()
    player.tap_map("gev-2")
    yield "move"
    player.next_phase()
    player.tap_map("heavy-tank-6")
    yield "objection"
    yield from player.dialog("rule", "OG-2")
    player.tap("Clear")
    player.tap_map("missile-tank-2")
    player.roll(5)
    player.tap("All in range")
    yield "fire"
    yield from advice(player, "fire-advice", "Best fire")
    player.tap("Roster")
    yield "roster"
    player.tap("Map")
    player.tap("One by one")
    player.roll(5)
    yield "one-by-one"
    player.tap("Roll the rest for me")
    player.arrange({"type": "correct_monster", "monster": "godzilla", "body": 37, "energy": 14})
    yield from player.dialog("heal", "Heal…")
    yield from player.dialog("ledger", "Godzilla")
    yield from player.dialog("correct-monster", "Godzilla", "Correct by hand")
    yield from player.dialog("log", "Log", "GZ-5")
    yield from player.dialog("standing-verdict", "If it ended now")
    yield from player.dialog("menu", "Menu")
    yield from player.dialog("labels", "Menu", "Labels")
    yield from player.dialog("briefing", "Menu", "Briefing")
    yield from player.dialog("correct-turn", "Menu", "Correct the turn")
    player.tap_map("heavy-tank-6")
    yield from player.dialog("correct-unit", "Correct Heavy 6")
    player.tap("Clear")
    yield from missile(player)
    player.next_phase(2)
    player.arrange({"type": "overrun", "movers": ["godzilla"], "holders": ["infantry-6", "heavy-tank-5"]})
    yield "overrun-units"
    yield from advice(player, "overrun-advice", "This overrun")
    player.roll(1)
    yield "overrun-godzilla"
    player.tap("Break off")
    yield "held-objection"
    player.tap("Do it anyway")
    player.arrange({"type": "place", "to": {"godzilla": [6, 5]}})
    yield "stomp"
    player.tap("Menu")
    player.tap("Call the game")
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
    player.tap("Back to the game")
    player.tap("Undo")
    yield "undone"
    player.tap("Undo")
    player.tap("Put back")
    yield "put-back"
    player.tap("Everything")
    yield "put-back-everything"
    player.tap("Back to the game")
    player.tap("Menu")
    player.tap("Catch up from paper")
    yield "catch-up"


def missile(player):
    player.tap("Launch CM1")
    player.tap_map((25, 19.5))
    yield "launch"
    yield from advice(player, "missile-advice", "Missile")
    player.tap("Roster")
    yield "launch-from-roster"
    player.tap("Map")
    player.tap("Launch")
    yield "intercept"
    player.roll(2)
    yield "blast"
    player.tap("Enter")
    yield "blast-dice"
    player.tap("Roll for me")
    yield "after-blast"


def by_tape(player):
    player.page.goto("/")
    player.tap("Play: Oh, No, There Goes Tokyo")
    player.arrange(
        {"type": "place", "to": {"godzilla": [24, 14.5]}},
        {"type": "correct_turn", "turn": 2, "side": "defenders", "phase": "fire"},
    )
    player.tap("Measure H2")
    player.type("3.75")
    yield "range-by-tape"
    player.tap("Set")
    player.tap("Done")
    player.tap_map("godzilla")
    player.tap("By tape")
    player.type("22\n17 1/2")
    yield "tape-from-edges"
    player.tap("From models")
    player.tap_map("heavy-tank-2", "heavy-tank-6")
    player.type("9\n8")
    yield "tape-from-models"


def play(player, title):
    player.page.goto("/")
    player.tap(f"Play: {title}")


def other_scenarios(player):
    play(player, "The Duel Redux")
    player.arrange({"type": "place", "to": {"mark-3-1": [19, 14]}}, {"type": "next_phase"})
    player.tap_part("mark-3-1/secondary")
    yield "ogre-fires"
    player.touch(player.page.locator("[data-sheet=mark-3-1]"))
    yield from player.dialog("ogre-sheet")
    player.next_phase(2)
    player.tap_map("mark-3-1")
    player.tap("4", ".strengths")
    yield "breath-at-an-ogre"
    player.arrange(
        {"type": "correct_turn", "turn": 2, "side": "ogre", "phase": "move"},
        {"type": "overrun", "movers": ["mark-3-1"], "holders": ["godzilla"]},
    )
    player.roll(1)
    yield "ogre-overrun"
    play(player, "Party Crasher")
    player.next_phase()
    player.tap_map("missile-tank-1")
    yield "two-armies"
    player.tap("Roster")
    yield "two-armies-roster"
    player.arrange(
        {
            "type": "correct_unit",
            "unit": "missile-tank-1",
            "disabled_until": "on_a_roll",
        },
        {"type": "correct_turn", "turn": 2, "side": player.game["state"]["side"], "phase": "recovery"},
    )
    yield "recovery"
    for name in ("monster-fight", "ogre-attack", "open-table"):
        player.page.goto(f"/new/{name}")
        player.tap("Start the game")
        player.next_phase()
        yield name


def solo(player):
    player.page.goto("/")
    player.tap("Play solo")
    yield "solo"
    player.tap("As Defenders")
    yield "order-to-move"
    yield from player.dialog("who-plays", "Menu", "Solo")
    player.arrange(
        {"type": "hand_over", "side": "godzilla", "bot": "dumb"},
        {"type": "place", "to": {"godzilla": [25, 14.5], "heavy-tank-1": [22.8, 14]}},
        {"type": "correct_turn", "turn": 6, "side": "godzilla", "phase": "fire"},
    )
    yield "order-to-breathe"
    player.tap("Take over")
    player.arrange({"type": "hand_over", "side": "defenders", "bot": "smart"})
    player.next_phase()
    yield "order-for-an-army"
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
    player.arrange({"type": "deploy", "how": "none"})
    yield "tablet-needs-positions"


def printing(player):
    player.page.goto("/")
    player.tap("Print sheets, templates and rulers")
    yield "print-with-no-game"
    play(player, "The Duel Redux")
    player.tap("Menu")
    player.tap("Print")
    yield "print"
    # The PDF replaces this page within a second, so a static copy of the page is inspected.
    status, waiting = player.server.ask(player.page.locator("[formaction]").first.get_attribute("formaction"))
    assert status == 202
    main = waiting[waiting.index("<main") : waiting.index("</main>")]
    player.page.locator("main").evaluate("(main, html) => { main.outerHTML = html; }", main)
    yield "making-a-pdf"


# Each part of the tour has patterns for the templates that it must show. The last match wins.
PARTS = {
    pages: "*",
    battle: "play/* ogre/[!h]* advice.html",
    by_tape: "*/tape.html */range.html */keypad.html",
    other_scenarios: "ogre/dialogs/sheet.html ogre/panels/recovery.html",
    sheets_pages: "ogre/sheets/* ogre/scoreboard.html ogre/dialogs/sheet.html ogre/dialogs/add_models.html",
    solo: "*/play_solo.html */who_plays.html ogre/panels/orders.html */bot_has_no_order.html ogre/home/*",
    setting_up: "*/force_builder.* */points_total.* */board_preview.* */how_much.* */place.* ogre/printing/*",
    photo_pages: "ogre/photo/*",
    forecast_pages: "ogre/forecast/*",
    calculator_pages: "ogre/calculator/*",
    library_pages: "library/* editor_* hex_map/* ogre/library/* ogre/editor/*",
    megazilla_pages: "megazilla/* seat* play/seat*",
    king_pages: "king_of_tokyo/* set_up.html form_layout.html play/table_* house_rules.html",
    rockets_pages: "rockets/* play/action.html",
    battle_kaiju_pages: "battle_kaiju/*",
}


def tour(player, part):
    for name in part(player):
        player.await_advice()
        yield name
