"""Moving units, and placing any model to match the table."""

import math
from collections.abc import Iterable
from functools import cached_property

from assistant.engine.values import Value
from assistant.engine.words import inches
from assistant.games.ogre import fire
from assistant.games.ogre.commands import Merge, Split, StartOverrun
from assistant.games.ogre.deployment import Place, outside_zone
from assistant.games.ogre.movement import Leave, Move, full_move, move_left
from assistant.games.ogre.state import Model, State
from assistant.geometry.plane import Point, rounded, toward
from assistant.web.ogre.draft import Draft, toggled
from assistant.web.ogre.tasks.task import Marks, Task, as_sent

Offer = tuple[str, dict[str, object]]


def going_on(state: State, models: Iterable[Model]) -> Offer | None:
    """The rest of the moves that an overrun halted, as far as each model's Move still allows."""
    goals = {}
    furthest = 0.0
    for model in models:
        if model.id in state.halted and model.at and model.is_active:
            goal = toward(model.at, state.halted[model.id][0], move_left(state, model))
            if (distance := math.dist(model.at, goal)) >= 0.1:
                goals[model.id], furthest = rounded(goal), max(furthest, distance)
    return (f"Go on {inches(furthest)}", as_sent(Move(to=goals))) if goals else None


def regrouping(task: Task) -> list[tuple[str, Value]]:
    units = task.picked_units
    if len(units) == 1 and units[0].squads > 1:
        return [("Split off a squad", Split(unit=units[0].id))]
    if (
        len(units) > 1
        and not task.trying(merge := Merge(units=tuple(unit.id for unit in units))).preview.refusal
    ):
        return [("Merge", merge)]
    return []


class Handling(Task):
    """A task in which models are dragged."""

    def after(self, command_type: str, state: State) -> Draft:
        """A group that was just split off is picked, since it stands under its parent."""
        split_off = tuple(state.units.keys() - self.state.units.keys())
        return super().after(command_type, state).but(picked=split_off)


class Moving(Handling):
    template = "move"

    def tap(self, thing: str) -> Draft:
        if thing not in self.state.units:
            return self.draft
        return self.draft.but(picked=toggled(self.draft.picked, thing))

    @cached_property
    def mobile(self) -> list[str]:
        return [unit.id for unit in self.units if unit.is_ready and move_left(self.state, unit)]

    @cached_property
    def onward(self) -> Offer | None:
        return going_on(self.state, self.units)

    @cached_property
    def offers(self) -> list[Offer]:
        """What the picked units could do besides being dragged."""
        units, monster = self.picked_units, self.monster
        ids = tuple(unit.id for unit in units)
        if not units:
            return []
        offers: list[tuple[str, Value]] = []
        if monster.is_active:
            offers.append(
                (f"Overrun {self.state.name(monster.id)}", StartOverrun(movers=ids, holders=(monster.id,)))
            )
        offers += regrouping(self)
        offers.append(("Leave the board", Leave(models=ids)))
        return [(label, as_sent(command)) for label, command in offers]

    @cached_property
    def marks(self) -> Marks:
        state = self.state
        return Marks(
            picked=self.draft.picked,
            reach={
                unit.id: fire.reach_to(state, unit, self.monster.id)
                for unit in self.units
                if fire.can_fire(state, unit) and state.phase == "move"
            },
            badges={unit.id: f"moved {inches(unit.moved)}" for unit in self.units if unit.moved},
            rings=self.focus_rings or self.rings_around(self.monster),
            drag="move",
            draggable=tuple(
                unit.id for unit in self.units if full_move(state, unit) or unit.id in self.draft.picked
            ),
        )


class Placing(Handling):
    template = "place"

    def tap(self, thing: str) -> Draft:
        if thing not in self.state.models:
            return self.draft
        return self.draft.but(picked=toggled(self.draft.picked, thing))

    def tap_map(self, thing: str | None, at: Point) -> Draft | Value:
        waiting = [model.id for model in self.unplaced if model.id in self.draft.picked]
        return Place(to={waiting[0]: at}) if waiting else super().tap_map(thing, at)

    @cached_property
    def models(self) -> list[Model]:
        return [model for model in self.state.models.values() if self.state.is_on_board(model.id)]

    @cached_property
    def unplaced(self) -> list[Model]:
        return [model for model in self.models if model.at is None]

    @cached_property
    def offers(self) -> list[Offer]:
        return [(label, as_sent(command)) for label, command in regrouping(self)]

    @cached_property
    def lifting(self) -> dict[str, object] | None:
        placed = [model.id for model in self.models if model.at and model.id in self.draft.picked]
        return Place(to=dict.fromkeys(placed)).model_dump(mode="json") if placed else None

    @cached_property
    def strays(self) -> list[str]:
        return [unit.id for unit in outside_zone(self.state)] if self.state.phase == "setup" else []

    @cached_property
    def marks(self) -> Marks:
        return Marks(
            picked=self.draft.picked,
            reach=dict.fromkeys(self.strays, "measure"),
            rings=self.focus_rings,
            drag="place",
            draggable=tuple(model.id for model in self.models),
        )
