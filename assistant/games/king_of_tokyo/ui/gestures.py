"""Handles taps on the King of Tokyo play screen."""

from typing import Any

from assistant.engine.models import FrozenModel
from assistant.games.king_of_tokyo.rules import corrections, market, turn
from assistant.games.king_of_tokyo.rules.codes import UNKNOWN_ID
from assistant.games.king_of_tokyo.rules.faces import MAX_DICE, WORDS
from assistant.games.king_of_tokyo.ui.draft import Draft, indexes_of
from assistant.session import Snapshot
from assistant.web.play.confirmation import Confirmation, game_end_confirmation, state_after
from assistant.web.play.draft import BaseGesture
from assistant.web.play.gestures import GestureHandler

# Buying a card turns up another. Which one makes no difference to who is knocked out.
_ANY_SEED = b"any"


class KingOfTokyoGestures(GestureHandler[Draft, BaseGesture]):
    commands_using_unassigned_dice = ("resolve",)

    def on_tap(self, draft: Draft, thing: str) -> Draft | FrozenModel:
        """Enters a tapped face as a die. Tapping a die removes it or, if the app threw it, keeps it."""
        if thing in WORDS:
            return draft.with_changes(faces=(draft.faces + thing)[:MAX_DICE])
        index = {f"die-{index}": index for index in range(MAX_DICE)}.get(thing)
        if index is None:
            raise UNKNOWN_ID("That is no die.")
        if self.snapshot.state.turn.faces:
            return draft.with_changes(kept=tuple({*draft.kept} ^ {index}))
        return draft.with_changes(faces=draft.faces[:index] + draft.faces[index + 1 :])

    def confirmation_for(self, draft: Draft, command: FrozenModel) -> Confirmation | None:
        """Asks before a purchase or correction ends the game, or knocks out the buyer or the one corrected.

        Buying the card that wins is ordinary play, and is not confirmed.
        """
        if not isinstance(command, market.Buy | corrections.Correct | corrections.CorrectCard):
            return None
        before, after = self.snapshot.state, state_after(self.snapshot, command, _ANY_SEED)
        buyer = before.active.seat if isinstance(command, market.Buy) else None
        if after.phase == "over" != before.phase and (buyer is None or after.winner != buyer):
            return game_end_confirmation(f"{turn.describe(after)}.")
        for was, now in zip(before.monsters, after.monsters, strict=True):
            if now.is_out and not was.is_out and buyer in (None, now.seat):
                consequence = f"This knocks {now.name} out of the game."
                return Confirmation(action="Knock out", consequence=consequence)
        return None

    def after(self, draft: Draft, command: dict[str, Any], after: Snapshot) -> Draft:
        """Returns the draft after a command. The dice entered stay until they are resolved."""
        before, now = self.snapshot.state.turn, after.state.turn
        keep = command.get("keep", "".join(before.faces[index] for index in draft.kept))
        draft = draft.with_changes(pending=None, tool=None, die=None, initial=None, kept_of=now.faces)
        draft = draft.with_changes(kept=indexes_of(keep, now.faces))
        return draft.cleared() if command["type"] == "resolve" else draft
