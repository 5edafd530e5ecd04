"""The bodies of the API's requests. Each model's docstring is published in the OpenAPI document."""

import hashlib
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, StrictInt, StringConstraints
from pydantic_core import to_json

from assistant.engine.game import Game
from assistant.engine.models import FrozenModel, Name
from assistant.session import SeatChange, Submission, refuse_if_invalid
from assistant.session.submission import MAX_DICE

RequestId = Annotated[str, StringConstraints(min_length=1, max_length=128)]


class NewGame(FrozenModel):
    """`setup` is that of the scenario's game. A `request_id` that has made a game gets that game again."""

    scenario: str = Field(examples=["tokyo"])
    name: Name | None = None
    setup: dict[str, Any] | None = None
    request_id: RequestId | None = None

    def require_types(self, game: Game[Any]) -> None:
        if self.setup:
            _require_types(game.setup_model, self.setup, "bad_setup")


class PublicSubmission(Submission):
    """A command, with the revision that its sender saw. A `request_id` is applied only once.

    `dice` answers the rolls asked, in order, `roll` rolls the rest, and `anyway` overrides objections.
    """

    # Gaps among the dice are for the pages' own checklists.
    dice: Annotated[tuple[StrictInt, ...], Field(max_length=MAX_DICE, fail_fast=True)] = ()

    def require_types(self, game: Game[Any]) -> None:
        if model := game.commands.get(str(self.command.get("type"))):
            _require_types(model, self.command, "bad_command")


class PublicSeatChange(SeatChange):
    """All but `cover` and `set_pin` need a `seat`. `code` names the claim that is admitted or refused.

    `pin` takes a seat back, or is the one to set. The same change with the same `request_id` is applied only
    once and gets the same token, so draw the id at random and keep it as secret as the token.
    """

    spare_key: Name | None = None
    request_id: RequestId | None = None

    def scoped_request_id(self, game_id: str) -> str | None:
        """Hashes the request id with the game and this change, so that no other request can share it."""
        whole = f"{game_id} {self.model_dump_json()}"
        return hashlib.sha256(whole.encode()).hexdigest() if self.request_id else None


def _require_types(model: type[FrozenModel], data: Mapping[str, Any], code: str) -> None:
    """Checks types strictly. The models also read forms, so they would take "5" or true for a number."""
    with refuse_if_invalid(code):
        model.model_validate_json(to_json(data), strict=True)
