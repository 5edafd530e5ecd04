"""What a program may send. Each docstring of a model is public, in the OpenAPI document."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, StrictInt
from pydantic_core import to_json

from assistant.engine.values import Name, Value
from assistant.games.battle_kaiju import drafting
from assistant.games.battle_kaiju import game as battle_kaiju
from assistant.games.king_of_tokyo import commands as king_of_tokyo_commands
from assistant.games.king_of_tokyo import game as king_of_tokyo
from assistant.games.megazilla import commands as megazilla_commands
from assistant.games.megazilla import game as megazilla
from assistant.games.ogre import game as ogre
from assistant.games.ogre import opening
from assistant.games.rockets import game as rockets
from assistant.table import SeatChange, Submission, refusing_faults
from assistant.table.submission import MOST_DICE


@dataclass(frozen=True, slots=True)
class Takes:
    setup: type[Value]
    commands: Mapping[str, type[Value]]


TAKEN_BY = {
    "ogre": Takes(opening.Setup, ogre.COMMANDS),
    "megazilla": Takes(megazilla_commands.Setup, megazilla.COMMANDS),
    "rockets": Takes(rockets.Setup, rockets.COMMANDS),
    "king_of_tokyo": Takes(king_of_tokyo_commands.Setup, king_of_tokyo.COMMANDS),
    "battle_kaiju": Takes(drafting.Setup, battle_kaiju.COMMANDS),
}


class NewGame(Value):
    """`setup` is that of the scenario's game."""

    scenario: str = Field(examples=["tokyo"])
    name: Name | None = None
    setup: dict[str, Any] | None = None

    def require_types(self, game: str) -> None:
        if self.setup and game in TAKEN_BY:
            _require_types(TAKEN_BY[game].setup, self.setup, "bad_setup")


class PublicSubmission(Submission):
    """A command, with the revision that its sender saw. A `request_id` is applied only once.

    `dice` answers the rolls asked, in order, `roll` rolls the rest, and `anyway` overrides objections.
    """

    # Gaps among the dice are for the pages' own checklists.
    dice: Annotated[tuple[StrictInt, ...], Field(max_length=MOST_DICE, fail_fast=True)] = ()

    def require_types(self, game: str) -> None:
        if game in TAKEN_BY and (model := TAKEN_BY[game].commands.get(str(self.command.get("type")))):
            _require_types(model, self.command, "bad_command")


class PublicSeatChange(SeatChange):
    """All but `cover` need a `seat`. `code` names the claim that is admitted or refused."""

    spare_key: Name | None = None


def _require_types(model: type[Value], data: Mapping[str, Any], code: str) -> None:
    """The models also read forms, and so would take "5" or true for a number."""
    with refusing_faults(code):
        model.model_validate_json(to_json(data), strict=True)
