"""The taps of the Tally view, and the reference turn played with them."""

# Tokyo at 200 points. With Godzilla, and the infantry in eight groups, that is 42 models.
REFERENCE_FORCE = {
    "heavy-tank": 6,
    "missile-tank": 4,
    "light-tank": 6,
    "superheavy": 1,
    "howitzer": 2,
    "gev": 12,
    "cruise-missile": 1,
    "hovertruck": 1,
    "infantry": 24,
}


def card(player, kind):
    return player.page.locator(f".kind:is([data-key$=' {kind}'], [data-key^='{kind}'])").first


def aim(player, kind):
    player.touch(card(player, kind).locator(".kind-head"))


def count(player, **kinds):
    for kind, number in kinds.items():
        numbers = card(player, kind.replace("_", "-")).locator(".numbers").first
        player.touch(numbers.get_by_role("button", name=str(number), exact=True))


def breathe(player, kind, strength, *dice):
    aim(player, kind)
    player.tap(str(strength), ".strengths")
    for die in dice:
        player.roll(die)


def hits(player, **kinds):
    for kind, number in kinds.items():
        row = player.page.locator(f".fistful > [data-key='{kind.replace('_', '-')}']")
        player.touch(row.get_by_role("button", name=str(number), exact=True))


def before_reference_turn(player):
    """Opens Tokyo as the defenders' fire of turn 3 ends."""
    player.open_new_game("tokyo", tracking="tally", force=REFERENCE_FORCE)
    player.arrange({"type": "correct_turn", "turn": 3, "side": "defenders", "phase": "fire"})


def reference_turn(player):
    """Godzilla overruns one unit and breathes five times, at two kinds. Then 16 units of five kinds fire
    together and hit, and he heals. The moves of both sides take no tap.
    """
    aim(player, "heavy-tank")
    player.tap("Overrun")
    player.roll(2)
    player.roll(5)
    breathe(player, "gev", 4, 1, 5, 4)
    breathe(player, "light-tank", 6, 3, 6)
    count(player, heavy_tank=4, missile_tank=3, light_tank=2, howitzer=1, gev=6)
    player.roll(4)
    player.tap("Heal to")
    state = player.game["state"]
    assert (state["turn"], state["side"], player.vitals) == (4, "defenders", (60, 60 - 24 + 47 // 2 - 47))
