"""Plays a whole game of Rockets & Rayguns by touch. The players use only what the screen shows."""

from random import Random

from tests.browser.hexes import blocks_with, distances_from, marked_blocks, tap_blocks
from tests.browser.player import Player

MAX_TURNS = 60


def _move(player: Player) -> None:
    """Marches all the Rebels on Ming, or moves one Imperial stack toward the nearest Rebels."""
    if "Rebels" in player.reads("#turn h1"):
        player.tap("All that have not moved")
        player.tap("March on Ming")
    elif (stacks := player.page.locator("#action .piece:not(:has-text('Ming'))")).count():
        home = stacks.first.get_attribute("data-tap")
        player.touch(stacks.first)
        nearest = min(
            sorted(blocks_with(player, "[data-stack]:has(.blue)")), key=distances_from(player, home).get
        )
        if lit := marked_blocks(player, "in-reach"):
            tap_blocks(player, min(sorted(lit), key=distances_from(player, nearest).get))
    player.next_phase()


def _attack(player: Player, rng: Random) -> None:
    """Attacks any target on offer until there is none. One volley in ten is rolled with real dice."""
    targets = player.page.locator(".targets button")
    while targets.count():
        player.touch(targets.nth(rng.randrange(targets.count())))
        if rng.random() < 0.1:
            while player.page.locator(".faces").count():
                player.roll(rng.randint(1, 6))
        else:
            player.tap("Roll for me")
    if not player.page.locator(".verdict-name").count():
        player.next_phase()


def on_one_device(player: Player) -> None:
    rng = Random(0)
    player.tap("Play: Rockets & Rayguns")
    for _ in range(2 * MAX_TURNS):
        _move(player)
        _attack(player, rng)
        if player.page.locator(".verdict-name").count():
            return
    raise RuntimeError("Nobody has won.")
