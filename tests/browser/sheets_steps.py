"""Steps in the Sheets view: the reference turn, and the part of the tour that shows its screens."""


def tab(player, words, sheet="godzilla"):
    player.touch(player.page.locator(f"[data-sheet={sheet}]").get_by_role("radio", name=words, exact=True))


def key(player, number, sheet="godzilla"):
    keys = player.page.locator(f"[data-sheet={sheet}] .record-keys")
    player.touch(keys.get_by_role("button", name=str(number), exact=True))


def hit_for(player, strength, sheet="godzilla"):
    """Enters a hit, with the "Hit for" tab open."""
    if strength > 20:
        player.touch(player.page.locator(f"[data-sheet={sheet}]").get_by_label("21+"))
    key(player, strength, sheet)


def add_sheet(player, name):
    player.tap("Add a sheet")
    player.touch(player.page.locator("dialog[open]").get_by_role("button", name=name, exact=True))


def open_sheets(player):
    """Opens a fresh sheet for Godzilla from the home page, where an earlier game may have the same name."""
    player.page.goto("/")
    player.tap("Record sheets", "form[action='/sheets']")


before_reference_turn = open_sheets


def reference_turn(player):
    """Marks the reference turn on Godzilla's fresh sheet.

    A unit that he overruns hits him for 4, and he breathes five times. Then 16 units fire together and hit
    for 48. He heals, and the turn ends.
    """
    hit_for(player, 4)
    tab(player, "Breathe")
    for energy in (6, 6, 6, 4, 4):
        key(player, energy)
    tab(player, "Hit for")
    hit_for(player, 48)
    assert player.vitals == (60 - 4 - 48, 60 + 2 - 26 + 24)
    player.tap("Heal to 60")
    player.tap("End turn")
    assert player.vitals == (60, 8)


def sheets_pages(player):
    open_sheets(player)
    hit_for(player, 12)
    yield "lone-sheet"
    tab(player, "Breathe")
    player.tap("Breath odds")
    yield "breath-odds"
    player.tap("Add a sheet")
    yield "add-a-sheet"
    player.tap("Mark VI")
    player.tap("Odds", "[data-sheet=mark-6-1]")
    yield "odds-on-an-ogre"
    player.tap("Close")
    add_sheet(player, "Umibozu")
    add_sheet(player, "Doppelsoldner")
    tab(player, "More")
    tab(player, "Weapons", "mark-6-1")
    hit_for(player, 60, "umibozu")
    yield "four-sheets"
    player.tap("Direct missile hit")
    yield "missile-dice"
    player.tap("Cancel")
    yield from player.dialog("ledger", "Ledger")
    player.tap("Menu")
    player.touch(player.page.get_by_text("Fix or add something"))
    yield from player.dialog("add-models", "Add models")
    player.page.goto(f"/games/{player.game_id}/scoreboard")
    yield "scoreboard"
