"""The Battle Kaiju commands that are confirmed first."""

from assistant.engine.models import FrozenModel
from assistant.games.battle_kaiju.rules import turn
from assistant.games.battle_kaiju.rules.by_hand import Concede, SetCard, Wound
from assistant.games.battle_kaiju.rules.state import State
from assistant.session import Snapshot
from assistant.web.play.confirmation import Confirmation, game_end_confirmation, state_after


def confirmation_for(snapshot: Snapshot, command: FrozenModel) -> Confirmation | None:
    """Giving up, and a change by hand that ends the game."""
    if not isinstance(command, Concede | Wound | SetCard):
        return None
    before: State = snapshot.state
    after: State = state_after(snapshot, command)
    if after.is_over and not before.is_over:
        return game_end_confirmation(turn.describe(after))
    if isinstance(command, Concede) and after is not before:
        return Confirmation(action="Give up", consequence=f"Every figure of {command.team} is knocked out.")
    return None
