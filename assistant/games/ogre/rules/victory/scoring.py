"""How a scenario says what a side scores for, beyond the usual points for enemy losses (OB-2 to OB-5)."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from assistant.engine.models import FrozenModel, Id, raise_if_faults
from assistant.games.ogre.rules.name_lookup import KindOrGroup, with_kind_or_group_ids
from assistant.games.ogre.rules.rulebook.stats import Count
from assistant.games.ogre.rules.setup.reinforcement_plans import TurnNumber
from assistant.geometry.plane import Edge

# OB-5: the usual prices, for a scenario that scores the scenery.
USUAL_PRICES = {"town_block": 8, "river_bridge": 8, "stream_bridge": 4, "structure_point": 1}
Prices = Annotated[dict[Id, Count], Field(max_length=200), AfterValidator(with_kind_or_group_ids)]
Shares = Annotated[
    dict[Id, Annotated[float, Field(ge=0, le=100)]],
    Field(max_length=200),
    AfterValidator(with_kind_or_group_ids),
]


class ExitPrice(FrozenModel):
    """The `points` for leaving up to and including `until_turn`, or on any later turn without it."""

    points: Count
    until_turn: TurnNumber | None = None


class Exits(FrozenModel):
    """What a side scores for each unit that leaves by one of `edges`: the first of `prices` that fits.

    With `kinds`, only those score. `shares` multiplies the price for a kind. With `else_enemy`, the enemy
    scores the first price for each such unit that is destroyed, or has not scored when the game ends.
    """

    edges: tuple[Edge, ...] = Field(min_length=1, max_length=4)
    prices: tuple[ExitPrice, ...] = Field(min_length=1, max_length=12)
    kinds: tuple[KindOrGroup, ...] = Field(default=(), max_length=200)
    shares: Shares = Field(default_factory=dict)
    else_enemy: bool = False

    @model_validator(mode="after")
    def _check_order(self) -> Self:
        for index, (earlier, later) in enumerate(zip(self.prices, self.prices[1:], strict=False)):
            if earlier.until_turn is None:
                raise_if_faults([(("prices", index, "until_turn"), "is needed by every price but the last")])
            elif later.until_turn is not None and later.until_turn <= earlier.until_turn:
                cause = f"should be more than the {earlier.until_turn} before it"
                raise_if_faults([(("prices", index + 1, "until_turn"), cause)])
        return self

    def price_on(self, turn: int) -> int:
        return next((each.points for each in self.prices if turn <= (each.until_turn or turn)), 0)


class Scoring(FrozenModel):
    """What one side scores. With `kills`, it scores only for enemies of those kinds, at those prices.

    `gets_handicap` adds the house rules' `raid_handicap` to `starts_with`. The scenery scores when it is
    destroyed, by anyone, and a structure does so for each of its original points. `monster_body` is for each
    body point that an enemy monster is short of.
    """

    starts_with: Count = 0
    gets_handicap: bool = False
    kills: Prices | None = None
    town_block: Count = 0
    river_bridge: Count = 0
    stream_bridge: Count = 0
    structure_point: Count = 0
    monster_body: Count = 0
    exits: Exits | None = None
