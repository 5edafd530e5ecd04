"""The King of Tokyo commands that are confirmed first."""

from assistant.engine.values import Value
from assistant.games.king_of_tokyo import commands, turn
from assistant.games.king_of_tokyo.state import State
from assistant.table import Snapshot
from assistant.web.confirming import Confirmation, ending_the_game, state_after

# Buying a card turns up another. Which one makes no difference to who is knocked out.
_ANY_SEED = b"any"


def confirmation_for(snapshot: Snapshot, command: Value) -> Confirmation | None:
    """A purchase or correction that ends the game, and a purchase that knocks out its buyer."""
    if not isinstance(command, commands.Buy | commands.Correct | commands.CorrectCard):
        return None
    before: State = snapshot.state
    after: State = state_after(snapshot, command, _ANY_SEED)
    if after.phase == "over" != before.phase:
        return ending_the_game(f"{turn.describe(after)}.")
    buyer = before.active
    if isinstance(command, commands.Buy) and after.monsters[buyer.seat].is_out and not buyer.is_out:
        return Confirmation(
            action="Buy the card", consequence=f"This card knocks {buyer.name} out of the game."
        )
    return None
