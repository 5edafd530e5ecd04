"""What a device has half built in a turn, and what its taps mean."""

from typing import Annotated, Any, Self

from pydantic import Field

from assistant.engine.models import FrozenModel
from assistant.engine.objections import Refusal
from assistant.games.king_of_tokyo.reroll_odds import Goal
from assistant.games.king_of_tokyo.rules.cards import CardName
from assistant.games.king_of_tokyo.rules.commands import Seat
from assistant.games.king_of_tokyo.rules.faces import MAX_DICE, WORDS, Faces, OneFace
from assistant.games.king_of_tokyo.rules.state import State
from assistant.games.king_of_tokyo.ui import confirmations
from assistant.session import Snapshot
from assistant.web.play.confirmation import Confirmation
from assistant.web.play.draft import BaseDraft, BaseGesture
from assistant.web.play.gestures import GestureHandler

Index = Annotated[int, Field(ge=0, lt=MAX_DICE)]


class Draft(BaseDraft):
    """`faces` are real dice as they were tapped in, after `rolls_made`. `kept` picks among the tablet's,
    which showed `kept_of`.

    `initial` is the first letter of the real card that is being looked for.
    """

    outlook = BaseDraft.outlook | {"subject"}
    dialogs = (*BaseDraft.dialogs, "monster", "advice", "set_die", "peek", "turn")

    subject: Seat = 0
    faces: Faces = ""
    rolls_made: int = Field(default=1, ge=0, le=10_000)
    kept: tuple[Index, ...] = Field(default=(), max_length=MAX_DICE)
    kept_of: Faces = ""
    goal: str | None = Field(default=None, max_length=20)
    tool: CardName | None = None
    die: OneFace | None = None
    attacks_first: bool = False
    initial: str | None = Field(default=None, max_length=1)

    @property
    def unassigned_dice(self) -> tuple[str, ...]:
        return tuple(WORDS[face] for face in self.faces)

    def drop_unassigned_die(self) -> Self:
        return self.with_changes(faces=self.faces[:-1])

    def valid_for(self, state: State) -> Self:
        turn = state.turn
        draft = self.reset_if_moved_on(turn.number, turn.who, state.phase)
        try:
            Goal.read(draft.goal or "points")
        except Refusal:
            draft = draft.with_changes(goal=None)
        kept = sorted({index for index in draft.kept if index < len(draft.kept_of)})
        keep = "".join(draft.kept_of[index] for index in kept)
        return draft.with_changes(
            subject=min(draft.subject, len(state.monsters) - 1),
            faces="" if turn.faces else draft.faces[: turn.dice],
            kept=places_of(keep, turn.faces) if draft.kept_of != turn.faces else tuple(kept),
            kept_of=turn.faces,
        )


def places_of(keep: str, faces: str) -> tuple[int, ...]:
    return tuple(
        index for index, face in enumerate(faces) if faces[: index + 1].count(face) <= keep.count(face)
    )


class KingGestures(GestureHandler[Draft, BaseGesture]):
    uses_loose_dice = ("resolve",)

    def on_tap(self, draft: Draft, thing: str) -> Draft | FrozenModel:
        """A face is one more real die. A die in the tray is taken back, or if it is the tablet's, kept."""
        if thing in WORDS:
            return draft.with_changes(faces=(draft.faces + thing)[:MAX_DICE])
        index = {f"die-{index}": index for index in range(MAX_DICE)}.get(thing)
        if index is None:
            raise Refusal("unknown_id", "That is no die.")
        if self.snapshot.state.turn.faces:
            return draft.with_changes(kept=tuple({*draft.kept} ^ {index}))
        return draft.with_changes(faces=draft.faces[:index] + draft.faces[index + 1 :])

    def confirmation_for(self, draft: Draft, command: FrozenModel) -> Confirmation | None:
        return confirmations.confirmation_for(self.snapshot, command)

    def after(self, draft: Draft, command: dict[str, Any], after: Snapshot) -> Draft:
        """Dice that were tapped in outlast a card's use or a correction."""
        before, now = self.snapshot.state.turn, after.state.turn
        keep = command.get("keep", "".join(before.faces[index] for index in draft.kept))
        draft = draft.with_changes(held=None, tool=None, die=None, initial=None, kept_of=now.faces)
        draft = draft.with_changes(kept=places_of(keep, now.faces))
        return draft.cleared() if command["type"] == "resolve" else draft
