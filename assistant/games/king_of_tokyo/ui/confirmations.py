"""The King of Tokyo commands that are confirmed first."""

from assistant.engine.models import FrozenModel
from assistant.games.king_of_tokyo.rules import turn
from assistant.games.king_of_tokyo.rules.corrections import Correct, CorrectCard
from assistant.games.king_of_tokyo.rules.market import Buy
from assistant.games.king_of_tokyo.rules.state import State
from assistant.session import Snapshot
from assistant.web.play.confirmation import Confirmation, game_end_confirmation, state_after

# Buying a card turns up another. Which one makes no difference to who is knocked out.
_ANY_SEED = b"any"


def confirmation_for(snapshot: Snapshot, command: FrozenModel) -> Confirmation | None:
    """A purchase or correction that ends the game, or that knocks out the buyer or the one corrected.

    Buying the card that wins is ordinary play.
    """
    if not isinstance(command, Buy | Correct | CorrectCard):
        return None
    before: State = snapshot.state
    after: State = state_after(snapshot, command, _ANY_SEED)
    is_buyers_win = isinstance(command, Buy) and after.winner == before.active.seat
    if after.phase == "over" != before.phase and not is_buyers_win:
        return game_end_confirmation(f"{turn.describe(after)}.")
    fallen = [
        now for was, now in zip(before.monsters, after.monsters, strict=True) if now.is_out > was.is_out
    ]
    if isinstance(command, Buy):
        fallen = [monster for monster in fallen if monster.seat == before.active.seat]
    if not fallen:
        return None
    return Confirmation(action="Knock out", consequence=f"This knocks {fallen[0].name} out of the game.")
