"""The base class of a game with secrets, in which each player takes a seat and sees only part of it."""

from collections.abc import Mapping
from typing import Any, TypeGuard, TypeVar

from assistant.engine.game import Game
from assistant.engine.models import FrozenModel

StateT = TypeVar("StateT")


class SeatedGame(Game[StateT]):
    """A game with hidden information. `seats` has the name of each of its two players' seats, by id.

    Only `apply`, `pack` and `seen_by` always get the full state. Other methods may get one seat's view of it.
    """

    seats: Mapping[str, str]

    def seen_by(self, state: StateT, seat: str | None) -> StateT:
        """Returns the state with all that the seat may not know blanked out. None means a spectator."""
        raise NotImplementedError

    def seat_for(self, state: StateT, command: FrozenModel) -> str | None:
        """Returns the seat that may send the command, or None if either may."""
        raise NotImplementedError

    def needs_consent(self, state: StateT, command: FrozenModel) -> bool:
        """Tells whether the other player must agree to a command, which then has no secrets and no dice."""
        raise NotImplementedError

    def awaited(self, state: StateT) -> str | None:
        """Returns the seat that must act next."""
        raise NotImplementedError

    def is_over(self, state: StateT) -> bool:
        """Tells whether the game has ended, after which nothing in it is secret."""
        raise NotImplementedError


def has_seats(game: Game[Any]) -> TypeGuard[SeatedGame[Any]]:
    return isinstance(game, SeatedGame)
