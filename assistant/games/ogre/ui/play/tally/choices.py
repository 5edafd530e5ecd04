"""What a device has chosen in the Tally view, and the gesture that sets one of its counts."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, StringConstraints

from assistant.engine.models import FrozenModel, Id

Key = Annotated[str, StringConstraints(max_length=200)]
Number = Annotated[StrictInt, Field(ge=0, le=10_000)]
Counts = Annotated[dict[Key, Number], Field(max_length=500)]
CountOf = Literal["guns", "units", "hits", "total"]


class Count(FrozenModel):
    """A tap on a number: how many `guns` of a kind fire, how many like `units` take part, how many of a
    kind's dice were `hits`, or the `total` strength. `side` is whose guns or units they are.
    """

    of: CountOf
    key: Key = ""
    number: Number
    side: Id | None = None


class TallyChoices(FrozenModel):
    """A device's counts so far. `guns` and `hits` go by kind of gun, and `units` by the first of a set of
    like units. `side` acts. `squads` is the size of the infantry group that is the target.

    The numbers on the cards count guns, unless `mode` makes them count units that move or take spillover.
    In an overrun they first count who is in it, until `mode` is "guns". `ring` is the ring of a blast that
    they fill. With `is_split`, a unit with several guns fires only one.
    """

    side: Id | None = None
    mode: Literal["move", "spillover", "guns"] | None = None
    guns: Counts = Field(default_factory=dict)
    units: Counts | None = None
    hits: Counts = Field(default_factory=dict)
    total: Number = 0
    squads: Annotated[int, Field(ge=1, le=10)] | None = None
    ring: Annotated[int, Field(ge=0, le=100)] = 0
    is_split: bool = False

    def but(self, **changes: object) -> Self:
        return self.model_validate({**dict(self), "hits": {}, **changes})


def with_count(counts: dict[str, int], key: str, number: int) -> dict[str, int]:
    """Sets one count. A second tap on the same number takes it back."""
    others = {other: count for other, count in counts.items() if other != key}
    return others if number in (0, counts.get(key)) else {**others, key: number}
