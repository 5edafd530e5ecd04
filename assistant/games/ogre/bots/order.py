"""Defines a bot, and the order that it gives."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules.state import Monster, State


@dataclass(frozen=True, slots=True)
class BotOrder:
    """A bot's command, with its reason in one line. `toward` says where each moving model is heading."""

    side: str
    command: FrozenModel
    why: str
    toward: Mapping[str, str] = field(default_factory=dict)


# A tactic returns a side's next order, or None if it has nothing more to do.
Tactic = Callable[[State, str], BotOrder | None]
MonsterTactic = Callable[[State, Monster], BotOrder | None]


def no_order(state: State, actor: str | Monster) -> None:
    return None


@dataclass(frozen=True, slots=True)
class Bot:
    """A set of tactics. Each is a pure function of the state, which does not hold the dice's seed.

    `moves` and `fires` are tried in turn. `fights` is for an overrun, and `intercepts` for a missile.
    """

    moves: tuple[Tactic, ...]
    fires: tuple[Tactic, ...]
    fights: MonsterTactic = no_order
    intercepts: Tactic = no_order
