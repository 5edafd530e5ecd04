"""A scenario file: the board, the sides and how the verdict is reached."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import (
    Field,
    ModelWrapValidatorHandler,
    TypeAdapter,
    ValidationInfo,
    field_validator,
    model_validator,
)

from assistant.engine.game import Scenario
from assistant.engine.models import Fault, FrozenModel, Id, KeyPath, Name, raise_if_faults
from assistant.engine.text import mark_known_lengths
from assistant.games.ogre.rules.board.layout import Board
from assistant.games.ogre.rules.name_lookup import KindOfUnit, id_for, knowing_kinds, unknown_name_message
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict, with_changes
from assistant.games.ogre.rules.rulebook.rule_text import rule_texts
from assistant.games.ogre.rules.rulebook.stats import (
    ARMOUR_UNIT,
    BoundedPoint,
    Count,
    Length,
    MonsterKind,
    Outline,
    UnitKind,
    is_overloaded,
    standard_rulebook,
)
from assistant.games.ogre.rules.setup.reinforcement_plans import MAX_MODELS as MAX_MODELS
from assistant.games.ogre.rules.setup.reinforcement_plans import Force as Force
from assistant.games.ogre.rules.setup.reinforcement_plans import Reinforcement
from assistant.games.ogre.rules.victory.conditions import MEASURES, NOBODY, Victory
from assistant.games.ogre.rules.victory.scoring import Scoring
from assistant.geometry.plane import EDGES, Edge

MAX_POINTS = 10_000
Budget = Annotated[int, Field(ge=0, le=MAX_POINTS)]
ArmourUnits = Annotated[float, Field(ge=0, le=MAX_POINTS // ARMOUR_UNIT, multiple_of=0.5)]
UnitChanges = Annotated[dict[Id, dict[str, Any]], Field(max_length=200)]
Share = Annotated[float, Field(ge=0, le=1)]
Tracking = Literal["sheets", "tally", "map"]
BuyPermission = Literal["ogres", "lasers", "infantry", "mines"]
_DEPTH: TypeAdapter[float] = TypeAdapter(Length)
_OUTLINE: TypeAdapter[Outline] = TypeAdapter(Outline)


class FixedUnit(FrozenModel):
    """A model that the scenario places, and that costs its side nothing. Nor do those that start `aboard`.

    A train is one model. Its front is `at` the point, heading away from its side's edge at this `speed`,
    which is any distance in the band. Those aboard are shared between its halves.
    """

    kind: KindOfUnit
    at: BoundedPoint
    speed: Length = 0
    aboard: Force = Field(default_factory=dict)


class ForwardLimit(FrozenModel):
    """OB-8: at most this attack `strength` may set up more than `rear_zone` from the side's edge."""

    rear_zone: Length
    strength: Count


class LeastSpend(FrozenModel):
    """OB-11: at least these `points` of the budget must go on these `kinds`."""

    kinds: tuple[KindOfUnit, ...] = Field(min_length=1, max_length=200)
    points: Budget


class Side(FrozenModel):
    """A monster, an army or both. `zone` is a depth from `edge`, or an outline.

    The monster's id is the side's. He enters by `edge`, unless he `starts_at` a point.
    Sides with the same `team` are allies. Nothing of a side is on the board before the turn it `arrives`.
    It has a `budget` of points or of `armour_units`. What is `given`, and its choice of `one_of`, are free.
    Its units are set up in the zone, unless it `enters` by its edge on turn 1 or on any turns.
    """

    id: Id
    name: Name
    team: Id | None = None
    arrives: Annotated[int, Field(ge=1, le=1000)] = 1
    edge: Edge
    leaves_by: tuple[Edge, ...] = EDGES
    monster: Name | None = None
    more_monsters: tuple[Name, ...] = Field(default=(), max_length=20)
    energy: Count | None = None
    starts_at: BoundedPoint | None = None
    zone: Length | Outline = 12
    forward_limit: ForwardLimit | None = None
    posts_anywhere: bool = False
    enters: Literal["set_up", "turn_1", "any_turn"] = "set_up"
    budget: Budget = 0
    armour_units: ArmourUnits | None = None
    least_spend: LeastSpend | None = None
    missile_share: Share = 0.5
    free_squads: Count = 0
    may_buy: tuple[BuyPermission, ...] = ()
    force: Force = Field(default_factory=dict)
    fixed: tuple[FixedUnit, ...] = Field(default=(), max_length=MAX_MODELS, fail_fast=True)
    given: Force = Field(default_factory=dict)
    one_of: tuple[KindOfUnit, ...] = Field(default=(), max_length=12)
    reinforcements: tuple[Reinforcement, ...] = Field(default=(), max_length=20, fail_fast=True)
    score: Scoring = Scoring()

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
        if self.arrives > 1 and (self.has_army or self.fixed or self.reinforcements):
            yield ("arrives",), "only a side that is a monster alone can arrive after turn 1"
        if self.budget and self.armour_units is not None:
            yield ("armour_units",), "a side has a “budget” of points or “armour_units”, but not both"
        for edge in self.score.exits.edges if self.score.exits else ():
            if edge not in self.leaves_by:
                yield (
                    ("score", "exits", "edges"),
                    f"the side may not leave by the {edge} edge; see “leaves_by”",
                )
        for key in ("energy", "starts_at"):
            if self.monster is None and getattr(self, key) is not None:
                yield (key,), "the side has no monster"

    @property
    def has_army(self) -> bool:
        """Tells whether the side has units to choose and to set up."""
        has_units = self.free_squads or self.one_of or any(self.force.values()) or any(self.given.values())
        return self.monster is None or bool(self.points_to_spend or has_units)

    @property
    def forces(self) -> list[Mapping[str, int]]:
        """Lists the units that the side is sure to have, as counts by kind."""
        fixed = (force for each in self.fixed for force in ({each.kind: 1}, each.aboard))
        return [self.force, self.given, *fixed, *(each.force for each in self.reinforcements)]

    @property
    def points_to_spend(self) -> int:
        return self.budget if self.armour_units is None else round(self.armour_units * ARMOUR_UNIT)


def shared_out(kinds: Mapping[str, UnitKind], force: Mapping[str, int], carriers: int) -> list[Counter[str]]:
    """Divides a force among some carriers, as evenly by size as it can."""
    loads, sizes = [Counter[str]() for _ in range(carriers)], [0] * carriers
    for key in sorted(Counter(force).elements(), key=lambda key: -kinds[key].size):
        lightest = sizes.index(min(sizes))
        loads[lightest][key] += 1
        sizes[lightest] += kinds[key].size
    return loads


def kinds_with(changes: Any) -> dict[str, UnitKind]:
    """Gives every kind of unit, once a scenario's `units` are applied to the standard rules."""
    rules = standard_rulebook()
    return with_changes(rules_as_dict(rules), {"units": changes}).units if changes else rules.units


class OgreScenario(Scenario):
    """An Ogre scenario. Its `monsters` join the game's rulebook. With no `victory` it is an open table.

    `tracking` is how its games are tracked at first, unless the players choose another way. Its `units`
    change or add kinds, as a rule set's do. With `rolls_to_start`, a die chooses the side that moves first.
    """

    briefing: tuple[str, ...] = ()
    reminder_rule: str | None = None
    board: Board
    monsters: dict[Id, MonsterKind] = Field(default_factory=dict, max_length=20)
    units: UnitChanges = Field(default_factory=dict)
    sides: tuple[Side, ...] = Field(min_length=2, max_length=4)
    victory: Victory | None = None
    tracking: Tracking = "map"
    rolls_to_start: bool = False

    @model_validator(mode="wrap")
    @classmethod
    def _know_own_kinds(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        units = data.get("units") if isinstance(data, Mapping) else None
        kinds = kinds_with(units) if isinstance(units, Mapping) else {}
        with knowing_kinds({key: kind.name for key, kind in kinds.items()}):
            return handler(data)

    @field_validator("sides")
    @classmethod
    def _resolve_monster_names(cls, sides: tuple[Side, ...], info: ValidationInfo) -> tuple[Side, ...]:
        if "monsters" not in info.data:
            return sides
        kinds = standard_rulebook().monsters | info.data["monsters"]
        names = {key: kind.name for key, kind in kinds.items()}
        spelt, faults = [], list[Fault]()
        for index, side in enumerate(sides):
            place = "monster"
            try:
                monster = side.monster and id_for("monster", side.monster, names)
                place = "more_monsters"
                more = tuple(id_for("monster", typed, names) for typed in side.more_monsters)
                spelt.append(side.model_copy(update={"monster": monster, "more_monsters": more}))
            except ValueError as error:
                faults.append(((index, place), str(error)))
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
        kinds = {kind for side in self.sides for force in side.forces for kind in force}
        kinds |= {kind for side in self.sides for kind in side.one_of}
        reserved = re.compile(
            "|".join([r"(block|woods|road)-[A-Z]+\d+", *(rf"{re.escape(kind)}-\d+" for kind in kinds)])
        )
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
        models = sum(bool(side.monster) + len(side.more_monsters) for side in self.sides)
        models += sum(sum(force.values()) for side in self.sides for force in side.forces)
        if models > MAX_MODELS:
            yield ("sides",), f"there are {models:,} models, and a game holds at most {MAX_MODELS:,}"
            return
        if len(set(self.teams.values())) < 2:
            yield ("sides",), "every side is in the same team, so nobody has an enemy"
        for index, side in enumerate(self.sides):
            for number, model in enumerate(side.fixed):
                for key, cause in self._fixed_faults(model):
                    yield ("sides", index, "fixed", number, key), cause
            points: list[tuple[KeyPath, BoundedPoint | None]] = [(("starts_at",), side.starts_at)]
            points += [(("fixed", n, "at"), model.at) for n, model in enumerate(side.fixed)]
            if isinstance(side.zone, tuple):
                points += [(("zone", n), point) for n, point in enumerate(side.zone)]
            for place, point in points:
                if point and not self.board.bounds.holds(point):
                    yield ("sides", index, *place), f"[{point[0]:g}, {point[1]:g}] is off the board"

    def _fixed_faults(self, model: FixedUnit) -> Iterator[tuple[str, str]]:
        rules, kind = standard_rulebook(), self.kinds[model.kind]
        if kind.is_off_board or kind.arms_train:
            yield "kind", f"a “{model.kind}” does not stand on the board"
        if model.speed and not kind.is_train:
            yield "speed", "only a train has a speed"
        elif model.speed > rules.trains.speeds[-1]:
            yield "speed", f"should be at most {rules.trains.speeds[-1]:g}"
        aboard = {key: number for key, number in model.aboard.items() if number}
        if barred := [key for key in aboard if not rules.can_ride(self.kinds[key], kind)]:
            yield "aboard", f"a “{model.kind}” cannot carry a “{barred[0]}”"
        elif any(
            is_overloaded(kind, ((self.kinds[key], number) for key, number in load.items()))
            for load in shared_out(self.kinds, aboard, 2 if kind.is_train else 1)
        ):
            yield "aboard", f"that is more than a “{model.kind}” can carry"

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
        depths += [side.forward_limit.rear_zone for side in self.sides if side.forward_limit]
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
        for side in self.sides:
            if side.id == side_id:
                return side
        raise KeyError(side_id)

    def sides_named(self, name: str | None) -> list[Side]:
        """Lists the side with this id, or else the sides of the team with this name."""
        by_id = [side for side in self.sides if side.id == name]
        return by_id or [side for side in self.sides if name and side.team == name]

    @cached_property
    def kinds(self) -> dict[str, UnitKind]:
        """Every kind of unit that it can name, with the figures that it has under the standard rules."""
        return kinds_with(self.units)

    @cached_property
    def teams(self) -> dict[str, str]:
        return {side.id: f"team {side.team}" if side.team else f"side {side.id}" for side in self.sides}

    @cached_property
    def arrivals(self) -> dict[str, int]:
        return {side.id: side.arrives for side in self.sides}

    @cached_property
    def packed(self) -> bytes:
        return self.model_dump_json().encode()
