"""What a game with secrets gives the table, besides what every game does."""

from collections.abc import Mapping
from typing import Any, TypeGuard, TypeVar

from assistant.engine.game import Game
from assistant.engine.models import FrozenModel

StateT = TypeVar("StateT")


class SeatedGame(Game[StateT]):
    """`seats` has the name of each of the two seats, by id.

    Only `apply`, `pack` and `seen_by` may count on a whole state. The rest are given one as a seat sees it.
    """

    seats: Mapping[str, str]

    def seen_by(self, state: StateT, seat: str | None) -> StateT:
        """With all that the seat may not know blanked out. None is someone with no seat."""
        raise NotImplementedError

    def seat_for(self, state: StateT, command: FrozenModel) -> str | None:
        """Whose command it is, or None if it is either's."""
        raise NotImplementedError

    def needs_consent(self, state: StateT, command: FrozenModel) -> bool:
        """Whether it waits for the other seat to agree. Such a command holds no secret and takes no dice."""
        raise NotImplementedError

    def awaited(self, state: StateT) -> str | None:
        """The seat that is to act."""
        raise NotImplementedError

    def is_over(self, state: StateT) -> bool:
        """Nothing is secret in a game that is over."""
        raise NotImplementedError


def has_seats(game: Game[Any]) -> TypeGuard[SeatedGame[Any]]:
    return isinstance(game, SeatedGame)
