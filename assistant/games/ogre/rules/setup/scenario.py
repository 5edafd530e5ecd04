"""A scenario file: the board, the sides and how the verdict is reached."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, TypeAdapter, ValidationInfo, field_validator, model_validator

from assistant.engine.game import Scenario
from assistant.engine.models import Fault, FrozenModel, Id, KeyPath, Name, raise_if_faults
from assistant.engine.text import mark_known_lengths
from assistant.games.ogre.rules.board.layout import Board
from assistant.games.ogre.rules.name_lookup import KindOfUnit, id_for, unknown_name_message, with_kind_ids
from assistant.games.ogre.rules.rulebook.rule_text import rule_texts
from assistant.games.ogre.rules.rulebook.stats import (
    BoundedPoint,
    Count,
    Length,
    MonsterKind,
    Outline,
    standard_rulebook,
)
from assistant.games.ogre.rules.victory.conditions import MEASURES, NOBODY, Victory
from assistant.geometry.plane import EDGES, Edge

MAX_MODELS = 2000
MAX_POINTS = 10_000
Budget = Annotated[int, Field(ge=0, le=MAX_POINTS)]
Share = Annotated[float, Field(ge=0, le=1)]
Tracking = Literal["sheets", "tally", "map"]
BuyPermission = Literal["ogres", "lasers", "infantry"]
Force = Annotated[
    dict[Id, Annotated[int, Field(ge=0, le=MAX_MODELS)]], Field(max_length=200), AfterValidator(with_kind_ids)
]
_DEPTH: TypeAdapter[float] = TypeAdapter(Length)
_OUTLINE: TypeAdapter[Outline] = TypeAdapter(Outline)


class FixedUnit(FrozenModel):
    """A model that the scenario places, and that costs its side nothing."""

    kind: KindOfUnit
    at: BoundedPoint


class Side(FrozenModel):
    """A monster, an army or both. `zone` is a depth from `edge`, or an outline.

    The monster's id is the side's. He enters by `edge`, unless he `starts_at` a point.
    Sides with the same `team` are allies. Nothing of a side is on the board before the turn it `arrives`.
    """

    id: Id
    name: Name
    team: Id | None = None
    arrives: Annotated[int, Field(ge=1, le=1000)] = 1
    edge: Edge
    leaves_by: tuple[Edge, ...] = EDGES
    monster: Name | None = None
    energy: Count | None = None
    starts_at: BoundedPoint | None = None
    zone: Length | Outline = 12
    budget: Budget = 0
    missile_share: Share = 0.5
    free_squads: Count = 0
    may_buy: tuple[BuyPermission, ...] = ()
    force: Force = Field(default_factory=dict)
    fixed: tuple[FixedUnit, ...] = Field(default=(), max_length=MAX_MODELS)

    @field_validator("zone", mode="before")
    @classmethod
    def _check_zone(cls, zone: Any) -> Any:
        """Checks a zone only as the type that it looks like, so that a fault is reported once."""
        return (_OUTLINE if isinstance(zone, list | tuple) else _DEPTH).validate_python(zone)

    @model_validator(mode="after")
    def _check(self) -> Self:
        raise_if_faults(self._faults())
        return self

    def _faults(self) -> Iterator[Fault]:
        if self.arrives > 1 and (self.has_army or self.fixed):
            yield ("arrives",), "only a side that is a monster alone can arrive after turn 1"
        for key in ("energy", "starts_at"):
            if self.monster is None and getattr(self, key) is not None:
                yield (key,), "the side has no monster"
        for index, model in enumerate(self.fixed):
            if standard_rulebook().units[model.kind].is_off_board:
                yield ("fixed", index, "kind"), f"a “{model.kind}” does not stand on the board"

    @property
    def has_army(self) -> bool:
        """Tells whether the side has units to choose and to set up."""
        return self.monster is None or bool(self.budget or self.free_squads or any(self.force.values()))


class OgreScenario(Scenario):
    """An Ogre scenario. Its `monsters` join the game's rulebook. With no `victory` it is an open table.

    `tracking` is how its games are tracked at first, unless the players choose another way.
    """

    briefing: tuple[str, ...] = ()
    reminder_rule: str | None = None
    board: Board
    monsters: dict[Id, MonsterKind] = Field(default_factory=dict, max_length=20)
    sides: tuple[Side, ...] = Field(min_length=2, max_length=4)
    victory: Victory | None = None
    tracking: Tracking = "map"

    @field_validator("sides")
    @classmethod
    def _resolve_monster_names(cls, sides: tuple[Side, ...], info: ValidationInfo) -> tuple[Side, ...]:
        if "monsters" not in info.data:
            return sides
        kinds = standard_rulebook().monsters | info.data["monsters"]
        names = {key: kind.name for key, kind in kinds.items()}
        spelt, faults = [], list[Fault]()
        for index, side in enumerate(sides):
            try:
                monster = side.monster and id_for("monster", side.monster, names)
                spelt.append(side.model_copy(update={"monster": monster}))
            except ValueError as error:
                faults.append(((index, "monster"), str(error)))
        raise_if_faults(faults)
        return tuple(spelt)

    @model_validator(mode="after")
    def _check(self) -> Self:
        raise_if_faults([*self._id_faults(), *self._side_faults(), *self._name_faults()])
        return self

    def _id_faults(self) -> Iterator[Fault]:
        ids: list[tuple[KeyPath, str]] = [
            *((("board", "structures", n, "id"), each.id) for n, each in enumerate(self.board.structures)),
            *((("board", "bridges", n, "id"), each.id) for n, each in enumerate(self.board.bridges)),
            *((("sides", n, "id"), each.id) for n, each in enumerate(self.sides)),
        ]
        kinds = "|".join(map(re.escape, standard_rulebook().units))
        reserved = re.compile(rf"(block|woods|road)-[A-Z]+\d+|({kinds})-\d+")
        seen = set()
        for place, name in ids:
            if name in seen:
                yield place, f"two sides, structures or bridges have the same id, “{name}”"
            elif "/" in name:
                yield place, f"the id “{name}” has a “/” in it"
            elif reserved.fullmatch(name):
                yield place, f"the id “{name}” is kept for a unit or a block"
            seen.add(name)

    def _side_faults(self) -> Iterator[Fault]:
        models = sum(sum(side.force.values()) + len(side.fixed) + bool(side.monster) for side in self.sides)
        if models > MAX_MODELS:
            yield ("sides",), f"there are {models:,} models, and a game holds at most {MAX_MODELS:,}"
        if len(set(self.teams.values())) < 2:
            yield ("sides",), "every side is in the same team, so nobody has an enemy"
        for index, side in enumerate(self.sides):
            points: list[tuple[KeyPath, BoundedPoint | None]] = [(("starts_at",), side.starts_at)]
            points += [(("fixed", n, "at"), model.at) for n, model in enumerate(side.fixed)]
            if isinstance(side.zone, tuple):
                points += [(("zone", n), point) for n, point in enumerate(side.zone)]
            for place, point in points:
                if point and not self.board.bounds.holds(point):
                    yield ("sides", index, *place), f"[{point[0]:g}, {point[1]:g}] is off the board"

    def _name_faults(self) -> Iterator[Fault]:
        if self.reminder_rule is not None and self.reminder_rule not in rule_texts():
            yield ("reminder_rule",), unknown_name_message("rule", self.reminder_rule, rule_texts())
        columns = [column.odds for column in standard_rulebook().columns]
        for key, kind in self.monsters.items():
            for field, odds in (("odds", kind.odds), ("massed_odds", kind.massed_odds)):
                if odds not in columns:
                    yield ("monsters", key, field), unknown_name_message("column", odds, columns)
        ids = {
            "structure": [structure.id for structure in self.board.structures],
            "bridge": [bridge.id for bridge in self.board.bridges],
            "side": [name for side in self.sides for name in (side.id, side.team) if name],
        }
        for index, objective in enumerate(self.victory.figures if self.victory else ()):
            subject, place = MEASURES[objective.measure][0], ("victory", "figures", index, "of")
            of = objective.of
            if subject and of and of not in ids[subject]:
                yield place, unknown_name_message(subject, of, ids[subject])
            elif objective.measure == "body" and not any(side.monster for side in self.sides_named(of)):
                yield place, f"“{objective.of}” has no monster"
        winners = [*ids["side"], NOBODY]
        for index, outcome in enumerate(self.victory.verdicts if self.victory else ()):
            if outcome.winner and outcome.winner not in winners:
                place = ("victory", "verdicts", index, "winner")
                yield place, unknown_name_message("side", outcome.winner, winners)

    @property
    def briefing_lines(self) -> tuple[str, ...]:
        """The briefing's paragraphs. Only the depths of the set-up zones are marked as lengths."""
        depths = [side.zone for side in self.sides if not isinstance(side.zone, tuple)]
        return tuple(mark_known_lengths(text, depths) for text in self.briefing)

    @property
    def is_blank_sheets(self) -> bool:
        """Tells whether it only keeps record sheets, with no model until the players add one."""
        has_models = any(side.monster or side.fixed or any(side.force.values()) for side in self.sides)
        return self.tracking == "sheets" and not has_models

    @property
    def has_dumb_monster(self) -> bool:
        return self.reminder_rule == "GZ-29"

    def side(self, side_id: str) -> Side:
        return next(side for side in self.sides if side.id == side_id)

    def sides_named(self, name: str | None) -> list[Side]:
        """Lists the side with this id, or else the sides of the team with this name."""
        by_id = [side for side in self.sides if side.id == name]
        return by_id or [side for side in self.sides if name and side.team == name]

    @cached_property
    def teams(self) -> dict[str, str]:
        return {side.id: f"team {side.team}" if side.team else f"side {side.id}" for side in self.sides}

    @cached_property
    def arrivals(self) -> dict[str, int]:
        return {side.id: side.arrives for side in self.sides}

    @cached_property
    def packed(self) -> bytes:
        return self.model_dump_json().encode()
