"""A scenario file: the board, the sides and how the verdict is reached."""

import re
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, model_validator

from assistant.engine.game import Scenario
from assistant.engine.values import Id, Name, Value
from assistant.games.ogre.board import Board
from assistant.games.ogre.rule_text import rule_texts
from assistant.games.ogre.rulebook import (
    Count,
    Length,
    standard_rulebook,
)
from assistant.geometry.plane import EDGES, Edge

Budget = Annotated[int, Field(ge=0, le=10_000)]
Share = Annotated[float, Field(ge=0, le=1)]


class Side(Value):
    """A monster that enters by `edge`, or an army that sets up within `zone` inches of it.

    Sides with the same `team` are allies. Nothing of a side is on the board before the turn it `arrives`.
    """

    id: Id
    name: Name
    team: Id | None = None
    arrives: Annotated[int, Field(ge=1, le=1000)] = 1
    edge: Edge
    leaves_by: tuple[Edge, ...] = EDGES
    monster: str | None = None
    energy: Count | None = None
    zone: Length = 12
    budget: Budget = 0
    missile_share: Share = 0.5
    free_squads: Count = 0
    force: dict[str, Count] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _names_known_kinds(self) -> Self:
        rules = standard_rulebook()
        if self.monster is not None and self.monster not in rules.monsters:
            raise ValueError(f"there is no monster “{self.monster}”")
        if unknown := self.force.keys() - rules.units.keys():
            raise ValueError(f"there is no kind of unit “{min(unknown)}”")
        return self


class Victory(Value):
    """GZ-32. `ladder` runs from the monster's best verdict to the defenders' best."""

    defender: Id
    structure: Id
    town_share: Share
    force_share: Share
    ladder: tuple[Name, ...]
    force_kept: tuple[Name, Name, Name]
    force_lost: tuple[Name, Name, Name]
    kill_steps: Count

    @model_validator(mode="after")
    def _verdicts_are_on_the_ladder(self) -> Self:
        if unknown := {*self.force_kept, *self.force_lost} - {*self.ladder}:
            raise ValueError(f"the verdict “{min(unknown)}” is not on the ladder")
        return self


class OgreScenario(Scenario):
    briefing: tuple[str, ...] = ()
    reminder_rule: str | None = None
    board: Board
    sides: tuple[Side, ...] = Field(min_length=2, max_length=4)
    victory: Victory

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        sides = [side.id for side in self.sides]
        structures = [structure.id for structure in self.board.structures]
        if len({*sides, *structures}) < len(sides) + len(structures):
            raise ValueError("two sides or structures have the same id")
        kinds = "|".join(map(re.escape, standard_rulebook().units))
        for name in (*sides, *structures):
            if re.fullmatch(rf"block-[A-Z]+\d+|({kinds})-\d+", name):
                raise ValueError(f"the id “{name}” is kept for a unit or a town block")
        if self.reminder_rule is not None and self.reminder_rule not in rule_texts():
            raise ValueError(f"reminder_rule: there is no rule “{self.reminder_rule}”")
        if self.victory.defender not in sides:
            raise ValueError(f"victory.defender: there is no side “{self.victory.defender}”")
        if self.victory.structure not in structures:
            raise ValueError(f"victory.structure: there is no structure “{self.victory.structure}”")
        return self

    def side(self, side_id: str) -> Side:
        return next(side for side in self.sides if side.id == side_id)

    @cached_property
    def teams(self) -> dict[str, str]:
        return {side.id: f"team {side.team}" if side.team else f"side {side.id}" for side in self.sides}

    @cached_property
    def arrivals(self) -> dict[str, int]:
        return {side.id: side.arrives for side in self.sides}

    @cached_property
    def packed(self) -> bytes:
        return self.model_dump_json().encode()
