"""What a device has chosen in the Tally view, and the gesture that sets one of its counts."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, StringConstraints

from assistant.engine.models import FrozenModel, Id
from assistant.games.ogre.rules.command_fields import Positive
from assistant.games.ogre.rules.rulebook.stats import Terrain

Key = Annotated[str, StringConstraints(max_length=200)]
Number = Annotated[StrictInt, Field(ge=0, le=10_000)]
Counts = Annotated[dict[Key, Number], Field(max_length=500)]
CountOf = Literal["guns", "units", "total"]


class Count(FrozenModel):
    """A tap on a number: how many `guns` of a kind fire, how many like `units` take part, or the
    `total` strength. `side` is whose guns or units they are.
    """

    of: CountOf
    key: Key = ""
    number: Number
    side: Id | None = None


class TallyChoices(FrozenModel):
    """A device's counts so far. `guns` goes by kind of gun, and `units` by the first of a set of like units.
    `side` acts. `squads` is the size of the infantry group that is the target. `fistful` has the dice of each
    kind that have been rolled, and whose hits are still to be given.

    The numbers on the cards count guns, unless `mode` makes them count units that move or take spillover.
    In an overrun they first count who is in it, until `mode` is "guns". `ring` is the ring of a blast that
    they fill. With `is_split`, a unit with several guns fires only one.
    """

    side: Id | None = None
    mode: Literal["move", "spillover", "guns"] | None = None
    guns: Counts = Field(default_factory=dict)
    units: Counts | None = None
    fistful: Counts = Field(default_factory=dict)
    total: Number = 0
    squads: Annotated[int, Field(ge=1, le=10)] | None = None
    ring: Annotated[int, Field(ge=0, le=100)] = 0
    is_split: bool = False

    def with_changes(self, **changes: object) -> Self:
        return self.model_validate({**dict(self), "fistful": {}, **changes})


class UsedChoices(FrozenModel):
    """The choices from which a device made the game's step number `step`. Undoing it brings them back."""

    step: int
    order: Positive | None = None
    tally: TallyChoices
    target: Id | None = None
    monster: Id | None = None
    breath: Positive | None = None
    one_by_one: bool = False
    terrain: dict[Id, Terrain] = Field(default_factory=dict)


def with_count(counts: dict[str, int], key: str, number: int) -> dict[str, int]:
    """Sets one count. A second tap on the same number takes it back."""
    others = {other: count for other, count in counts.items() if other != key}
    return others if number in (0, counts.get(key)) else {**others, key: number}
