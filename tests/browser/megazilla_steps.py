"""Plays Megazilla by touch, and visits its screens for the tour in tour.py."""

from tests.browser.hexes import tap_blocks


def task(player):
    return player.page.locator("#action").get_attribute("data-task")


def catch_up(*players):
    revision = players[0].game["revision"]
    for player in players:
        player.page.locator(f"#turn[data-revision='{revision}']").wait_for()
        player.settle()


def share_a_tablet(player, board="On the screen", opening_hand=False):
    player.page.goto("/new/megazilla")
    player.touch(player.page.get_by_label(board))
    if opening_hand:
        player.page.locator("[name$=opening_hand][value='4']").check()
    player.tap("Start the game")
    player.tap("Both: share this tablet")


def take_the_tablet(player):
    """Uncovers a shared tablet, if it is covered, as the player that it asks for."""
    if player.page.locator(".seating.covered").count():
        player.touch(player.page.locator(".seating.covered .primary"))


def play_no_card(player):
    if task(player) == "discard":
        for place in range(int(player.reads("#action-title").split()[1])):
            player.touch(player.page.locator("#action .hand button").nth(place))
    player.next_phase()
    if player.page.locator("dialog[open]").count():  # It asks first if a card could have saved the monster.
        player.touch(player.page.locator("dialog[open] .accent"))


def pass_until(player, wanted):
    for _ in range(20):
        take_the_tablet(player)
        if task(player) == wanted:
            return
        play_no_card(player)
    raise AssertionError(f"{wanted} never came")


def enter(player, label, text):
    player.page.get_by_label(label, exact=True).fill(text)


def megazilla_pages(player):
    player.page.goto("/new/megazilla")
    yield "megazilla-new"
    player.tap("Start the game")
    player.tap("Take a seat")
    yield "megazilla-seats"
    share_a_tablet(player, opening_hand=True)
    yield "megazilla-pass-the-tablet"
    take_the_tablet(player)
    player.touch(player.page.locator("#action .piece").first)
    yield "megazilla-set-up"
    pass_until(player, "landing")
    tap_blocks(player, "A5")
    tap_blocks(player, "C5")
    yield "megazilla-order"
    pass_until(player, "move_and_fire")
    player.tap("All close in")
    yield "megazilla-blind"
    player.tap("Cards")
    yield "megazilla-cards"
    player.tap("Close")
    yield from player.dialog("megazilla-forces", "Forces")
    player.tap("Menu")
    yield "megazilla-menu"
    yield from player.dialog("megazilla-key", "Map key")
    pass_until(player, "discard")
    yield "megazilla-discard"
    player.page.goto("/")
    player.touch(player.page.locator(".saved-game summary").first)
    yield "megazilla-on-the-home-page"
    share_a_tablet(player, "Our own:", opening_hand=True)
    pass_until(player, "landing")
    enter(player, "A water block on the edge", "a5")
    pass_until(player, "count_attackers")
    for count in player.page.locator("select[name^='beside.']").all():
        count.select_option("1")
    yield "megazilla-survey"
    pass_until(player, "damage")
    yield "megazilla-damage"
    pass_until(player, "destroy")
    yield "megazilla-tally"
    player.tap("Menu")
    player.tap("Correct")
    yield "megazilla-correct"
    player.tap("Close")
    player.tap("Menu")
    player.tap("Concede")
    yield "megazilla-concede"
    player.tap("Concede as")
    yield "megazilla-ended"
