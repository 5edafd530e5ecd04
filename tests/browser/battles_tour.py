"""Visits the screens of the Ogre battles, and of preparing for one, for the tour in tour.py."""

from tests.browser.tally_steps import count


def battles(player):
    player.open_new_game("breakthrough", tracking="tally")
    yield "reinforcements-waiting"
    player.tap("Only some")
    yield "reinforcements-only-some"
    player.page.reload()
    player.arrange({"type": "reinforce"})
    player.tap("Moving")
    count(player, gev=3)
    yield "leaving-for-points"
    player.tap("Leave north, scoring 24")
    player.tap("Leave the board")
    player.touch(player.page.locator(".objectives"))
    yield "score-sums"
    player.open_new_game("raid", tracking="tally")
    player.next_phase()
    yield "roll-for-reinforcements"
    player.open_new_game("ceasefire-collapse", tracking="tally")
    count(player, superheavy=1)
    yield "targets-in-the-panel"
    player.open_new_game("train")
    yield "train"
    player.open_new_game("mark-3-attack", tracking="tally")
    player.arrange({"type": "correct_unit", "unit": "mark-3-1", "treads": 0})
    yield "mark-3-attack"
    player.arrange({"type": "end_game"})
    yield "captures"


def preparing(player):
    for name, path in (
        ("all-kinds", "/units"),
        ("unit-editor", "/units/howitzer"),
        ("ogre-designer", "/units/mark-3"),
        ("collection", "/collection"),
        ("your-table", "/tracking/table"),
        ("battle-builder", "/new/gev-escort"),
    ):
        player.page.goto(path)
        yield name
