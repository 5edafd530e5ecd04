"""How a scenario describes the units that join a side after the game has begun."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from assistant.engine.models import Fault, FrozenModel, Id, raise_if_faults
from assistant.games.ogre.rules.name_lookup import with_kind_ids
from assistant.geometry.plane import Edge

MAX_MODELS = 2000
Counts = Annotated[dict[Id, Annotated[int, Field(ge=0, le=MAX_MODELS)]], Field(max_length=200)]
Force = Annotated[Counts, AfterValidator(with_kind_ids)]
TurnNumber = Annotated[int, Field(ge=1, le=1000)]


class ReservePlan(FrozenModel):
    """When and where some reinforcements enter a game. `Reinforcement` explains the fields."""

    when: Literal["on_turn", "any_turn", "each_turn", "by_roll"] = "on_turn"
    turn: TurnNumber = 1
    rolls: tuple[Counts, ...] = Field(default=(), max_length=6)
    once: bool = False
    enters: Literal["edge", "road", "town"] = "edge"
    edge: Edge | None = None
    is_idle: bool = False

    @property
    def is_finite(self) -> bool:
        """Tells whether it is a known force that comes once, and so is part of its side from the start."""
        return self.when in ("on_turn", "any_turn")

    @property
    def is_due_by_itself(self) -> bool:
        """Tells whether the game asks for it, and does not wait for its owner to choose it."""
        return self.when in ("on_turn", "by_roll")


class Reinforcement(ReservePlan):
    """Units that join a side for nothing, from `turn` on. By `when`, the `force` comes on that turn, on any
    turns that its owner chooses, or afresh in each turn. With `by_roll` the owner rolls a die each turn,
    and gets that one of the six `rolls`, until something has come if it is `once`.

    They enter by `edge`, or else their side's: anywhere on it, by a road, or instead in a standing town
    block. If `is_idle`, they neither move nor fire in that turn.
    """

    force: Force = Field(default_factory=dict)
    rolls: tuple[Force, ...] = Field(default=(), max_length=6)

    @model_validator(mode="after")
    def _check(self) -> Self:
        raise_if_faults(self._faults())
        return self

    def _faults(self) -> Iterator[Fault]:
        if self.when != "by_roll":
            if self.rolls:
                yield ("rolls",), "is only for reinforcements with when = “by_roll”"
            elif not any(self.force.values()):
                yield ("force",), "needs at least one unit"
        elif any(self.force.values()):
            yield ("force",), "is not used with “by_roll”: put the units in “rolls”"
        elif len(self.rolls) != 6:
            yield (
                ("rolls",),
                f"needs a force for each face of the die, but has {len(self.rolls)}; {{}} is none",
            )
        elif not any(any(force.values()) for force in self.rolls):
            yield ("rolls",), "needs at least one unit"
