"""What a bot answers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules.state import State


@dataclass(frozen=True, slots=True)
class BotOrder:
    """A command, and the reason for it in a line. `toward` says where a model that moves is making for."""

    side: str
    command: FrozenModel
    why: str
    toward: Mapping[str, str] = field(default_factory=dict)


# Each gives the next order for a side, or None if it has nothing more to do there.
Tactic = Callable[[State, str], BotOrder | None]


def no_order(state: State, side: str) -> None:
    return None


@dataclass(frozen=True, slots=True)
class Bot:
    """Pure functions of the state, which holds no secret: the dice's seed is not in it.

    `moves` and `fires` are tried in turn. `fights` is for an overrun, and `intercepts` for a missile.
    """

    moves: tuple[Tactic, ...]
    fires: tuple[Tactic, ...]
    fights: Tactic = no_order
    intercepts: Tactic = no_order
