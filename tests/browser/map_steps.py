"""The reference turn on the map, in parts, so that the two moves of the army can be made in other ways."""

import math

from tests.browser.ogre_steps import turn
from tests.browser.tally_steps import REFERENCE_FORCE


def _spots(kind, *points, first=1):
    return {f"{kind}-{number}": at for number, at in enumerate(points, first)}


def shifted(spots, east, south):
    return {key: (round(x + east, 2), round(y + south, 2)) for key, (x, y) in spots.items()}


# Godzilla walks north over the western hill. The defenders close in on him in four groups.
GODZILLA_GOAL = (9, 16)
_GEVS = _spots("gev", (6, 9), (7.5, 8), (9, 7.8), (10.5, 8), (12, 9), (9, 9.3))
_GEVS |= _spots("gev", (27, 7), (29, 7), (31, 7), (28, 8.5), (30, 8.5), (32, 8.5), first=7)
_WEST = _spots("heavy-tank", (2.2, 13.5), (2.2, 15), first=2) | _spots("light-tank", (2.6, 16.5), first=3)
_WEST |= _spots("missile-tank", (1, 12), (1.7, 18.2), first=2)
_EAST = _spots("heavy-tank", (15.2, 12), (15.2, 13.4), (17.5, 12), first=4)
_EAST |= _spots("light-tank", (14.6, 14.2), (18, 13.4), (19.5, 12), first=4)
_EAST |= _spots("missile-tank", (17, 10.5), first=4)
REAR = _spots("infantry", (30, 10), (30, 11.2), (31.5, 11.2), (33, 11.2), (34.5, 11.2))
REAR |= {"superheavy-1": (35, 9.6), "hovertruck-1": (35, 8)}
_STAYING = _spots("infantry", (16, 3), (24, 3), (32, 3), first=6) | _spots("howitzer", (9, 3), (38, 3))
_VICTIMS = {"heavy-tank-1": (9, 15), "missile-tank-1": (9, 13.8)} | _spots("light-tank", (7, 15), (11, 15))
_SHIFTS = [(_GEVS, (0, 4.7)), (_WEST, (3.7, 0.5)), (_EAST, (-3.2, 2)), (REAR, (-2, 1.5))]
_GEV_RETREAT = (0, -4)

AT_THE_START = {"godzilla": (9, 21), **_GEVS, **_WEST, **_EAST, **REAR, **_STAYING, **_VICTIMS}
# Where the 31 that move stand after their move, and the 12 GEVs after their second.
AFTER_THE_MOVE = {key: at for spots, shift in _SHIFTS for key, at in shifted(spots, *shift).items()}
AFTER_THE_GEVS = shifted({key: AFTER_THE_MOVE[key] for key in _GEVS}, *_GEV_RETREAT)


def before_reference_turn(player, how="eye"):
    """Opens Tokyo as turn 4 begins. `how` says how the positions were found."""
    player.open_new_game("tokyo", force=REFERENCE_FORCE)
    player.arrange({"type": "place", "to": AT_THE_START, "how": how}, turn(4, "godzilla", "move"))


def godzilla_attacks(player):
    """He moves, overruns a heavy tank and breathes five times, at two kinds. His fire phase is left open."""
    player.drag("godzilla", GODZILLA_GOAL)
    player.roll(2)
    player.roll(5)
    player.next_phase()
    for target, strength, dice in (
        ("light-tank-1", 6, (1, 5)),
        ("light-tank-2", None, (6,)),
        ("missile-tank-1", 4, (1, 6)),
    ):
        player.tap_map(target)
        if strength:
            player.tap(str(strength), ".strengths")
        for die in dice:
            player.roll(die)


def drag_group(player, held, goals):
    """Drags the picked group by one of its counters, which the crowd may have pushed aside."""
    player.drag(held, goals[held])


def draw_round(player, models):
    """Draws a line round some counters, from open ground below them. Taps put right any that it misses."""
    points = [player.point_of(model) for model in models]
    (left, top), (right, bottom) = ([pick(axis) for axis in zip(*points, strict=True)] for pick in (min, max))
    is_open = "([x, y]) => !document.elementFromPoint(x, y).closest('.counter')"
    below = ((right + 5, bottom + gap) for gap in range(10, 200, 10))
    start = next(point for point in below if player.page.evaluate(is_open, list(point)))
    corners = [start, (left - 5, start[1]), (left - 5, top - 5), (right + 5, top - 5)]
    player.drag(*map(player.on_board, corners))
    player.tap_map(*sorted(picked(player) ^ set(models)))


def picked(player):
    pieces = player.page.locator("#pieces .piece.picked")
    return set(pieces.evaluate_all("(all) => all.map((one) => one.dataset.piece)"))


def defenders_move(player):
    """Picks the GEVs by kind, and three more groups by drawing round them."""
    player.next_phase()
    player.tap("GEV", "#action")
    drag_group(player, "gev-5", AFTER_THE_MOVE)
    player.tap("Draw round")
    for group, held in ((_WEST, "heavy-tank-2"), (_EAST, "heavy-tank-6"), (REAR, "infantry-4")):
        draw_round(player, group)
        drag_group(player, held, AFTER_THE_MOVE)


def defenders_fire(player):
    """Ends their move. Then 16 units of five kinds fire together and hit, and he heals."""
    player.next_phase()
    if (confirm := player.button("All of these are in range").or_(player.button("It is in range"))).count():
        player.touch(confirm)
    player.tap("All in range")
    player.roll(4)
    player.tap("Heal to")
    fired = [unit["kind"] for unit in player.game["state"]["units"] if unit["has_fired"]]
    assert (len(fired), len(set(fired)), player.vitals[0]) == (16, 5, 60), fired


def gevs_move_again(player):
    player.next_phase()
    player.tap("GEV", "#action")
    drag_group(player, "gev-5", AFTER_THE_GEVS)


def assert_standing_at(player, spots, within=0.15):
    at = {unit["id"]: unit["at"] for unit in player.game["state"]["units"]}
    astray = {key: (at[key], goal) for key, goal in spots.items() if math.dist(at[key], goal) > within}
    assert not astray, astray


def reference_turn(player):
    """Plays the whole turn by hand, and checks that 31 defenders moved and that 12 GEVs moved again."""
    godzilla_attacks(player)
    defenders_move(player)
    assert_standing_at(player, AFTER_THE_MOVE | _STAYING)
    defenders_fire(player)
    gevs_move_again(player)
    assert_standing_at(player, AFTER_THE_GEVS)
    assert (len(AT_THE_START), len(AFTER_THE_MOVE), len(AFTER_THE_GEVS)) == (41, 31, 12)
