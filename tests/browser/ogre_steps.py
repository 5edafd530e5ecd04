"""Steps that are the same in every view of Ogre's play screen."""


def turn(number, side, phase):
    """Gives the command that goes straight to a phase."""
    return {"type": "correct_turn", "turn": number, "side": side, "phase": phase}


def unfold(player, heading):
    """Opens one of the folded parts of a popup, which stays as it was last left."""
    fold = player.page.locator("dialog[open] summary", has_text=heading)
    if not fold.evaluate("(summary) => summary.parentElement.open"):
        player.touch(fold)


def from_menu(player, heading, item=None):
    """Opens the menu at one of its headings, and taps any `item` under it."""
    player.tap("Menu")
    unfold(player, heading)
    if item:
        player.tap(item)


def open_sheet(player, model="godzilla"):
    """Opens the details of a monster or an Ogre from its card."""
    player.touch(player.page.locator(f"#sheet [data-sheet={model}] .vitals"))
