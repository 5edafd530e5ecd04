"""The tasks of moving units, and of placing any model to match the table."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from assistant.engine.formatting import listed
from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules.combat import gun_reach
from assistant.games.ogre.rules.common_objections import phase_move
from assistant.games.ogre.rules.movement import contact
from assistant.games.ogre.rules.movement.infantry import Merge, Split
from assistant.games.ogre.rules.movement.mines import is_warned
from assistant.games.ogre.rules.movement.movement import MAX_WAYPOINTS, move_left
from assistant.games.ogre.rules.setup.auto_deploy import plan_deployment
from assistant.games.ogre.rules.setup.deployment import Place, outside_zone
from assistant.games.ogre.rules.state import Model, Monster, State, Unit
from assistant.games.ogre.ui.play.draft import Draft
from assistant.games.ogre.ui.play.kind_counts import name_of
from assistant.games.ogre.ui.play.off_the_map import next_in_tally
from assistant.games.ogre.ui.play.path_cost import describe_move
from assistant.games.ogre.ui.play.planned_move import PlannedMove
from assistant.games.ogre.ui.play.tasks import move_buttons
from assistant.games.ogre.ui.play.tasks.task import Highlights, TapLook, Task
from assistant.games.ogre.ui.play.train_controls import mishap_buttons
from assistant.geometry.plane import Point, rounded
from assistant.web.play.command_preview import command_json
from assistant.web.play.draft import toggled

Offer = tuple[str, dict[str, object]]


def as_offers(choices: Iterable[move_buttons.CommandButton | None]) -> list[Offer]:
    return [(choice[0], command_json(choice[1])) for choice in choices if choice]


def split_or_merge(task: Task) -> list[tuple[str, FrozenModel]]:
    units = task.picked_units
    if len(units) == 1 and units[0].squads > 1:
        return [("Split off a squad", Split(unit=units[0].id))]
    merge = Merge(units=tuple(unit.id for unit in units)) if len(units) > 1 else None
    return [("Merge", merge)] if merge and not task.preview_command(merge).preview.refusal else []


class DraggingTask(Task):
    """A task in which models are picked and dragged."""

    def tap(self, thing: str) -> Draft:
        if thing not in self.state.models:
            return self.draft
        return self.draft.with_changes(picked=toggled(self.draft.picked, thing))

    def tap_look(self, thing: str) -> TapLook:
        return "picked" if thing in self.state.models else "focus"

    def tap_map(self, thing: str | None, at: Point) -> Draft | FrozenModel:
        return Place(to={self.joining.id: at}) if self.joining else super().tap_map(thing, at)

    def after(self, command_type: str, state: State) -> Draft:
        """Selects an infantry group that was just split off, or the next of a kind that joins the map."""
        picked = tuple(state.units.keys() - self.state.units.keys())
        if self.joining and state.models.get(self.joining.id, self.joining).at:
            picked = tuple(filter(None, [next_in_tally(self.state, state, self.joining.id)]))
        return super().after(command_type, state).with_changes(picked=picked)

    @cached_property
    def picked_models(self) -> list[Model]:
        """The picked models, less any riders, who go where their vehicle does."""
        models = filter(None, map(self.state.models.get, self.draft.picked))
        return [model for model in models if not (isinstance(model, Unit) and model.rides)]

    @cached_property
    def joining(self) -> Model | None:
        """The model off the map that was picked last, which a tap on the map puts there."""
        return next((model for model in reversed(self.picked_models) if not model.at), None)

    @cached_property
    def lift_command(self) -> dict[str, object] | None:
        """The command that sends the picked models from the map to the tally."""
        placed = [model.id for model in self.picked_models if model.at]
        return Place(to=dict.fromkeys(placed)).model_dump(mode="json") if placed else None


class UnitMoveTask(DraggingTask):
    panel = "unit_move"

    def tap(self, thing: str) -> Draft:
        return self.turned_to(thing) if self.is_own_monster(thing) else super().tap(thing)

    def tap_look(self, thing: str) -> TapLook:
        return "focus" if self.is_own_monster(thing) else super().tap_look(thing)

    def tap_map(self, thing: str | None, at: Point) -> Draft | FrozenModel:
        """Adds a waypoint if a path is being plotted, unless the tap is on one of the side's own models."""
        planned = self.draft.planned_move
        models = planned.models if self.plot else tuple(model.id for model in self.movers if model.at)
        if thing and thing in self.state.models and not planned.is_plotting:
            return self.tap(thing)
        if not (planned.is_plotting and models) or thing in self.highlights.draggable:
            return super().tap_map(thing, at)
        via = (*(planned.via if self.plot else ())[: MAX_WAYPOINTS - 1], rounded(at))
        return self.draft.with_changes(planned_move=PlannedMove(is_plotting=True, models=models, via=via))

    def after(self, command_type: str, state: State) -> Draft:
        """Keeps the selection after a terrain command, since several may apply to the same models."""
        if command_type in ("enter", "dive", "correct_travel"):
            return self.draft
        draft, own = super().after(command_type, state), self.state.monsters_of(self.side)
        moved = (each.id for each in own if each.at != state.monsters.get(each.id, each).at)
        return draft.with_changes(monster=next(moved, draft.monster))

    @cached_property
    def unmounted_units(self) -> list[Unit]:
        return [unit for unit in self.own_units if not unit.rides]

    @cached_property
    def movers(self) -> list[Model]:
        """The models that the panel's buttons apply to."""
        return [unit for unit in self.unmounted_units if unit.id in self.draft.picked]

    @cached_property
    def _moving_units(self) -> list[Unit]:
        return [each for each in self.movers if isinstance(each, Unit)]

    @cached_property
    def scoring_exits(self) -> list[Offer]:
        return as_offers([move_buttons.scoring_exit(self.state, self._moving_units)])

    @cached_property
    def train(self) -> Unit | None:
        """A picked half of a train, if there is one."""
        return next((each for each in self._moving_units if self.state.is_train(each.id)), None)

    @cached_property
    def picked_enemies(self) -> list[Model]:
        enemies = {enemy.id: enemy for enemy in self.enemies}
        return [enemies[thing] for thing in self.draft.picked if thing in enemies]

    @cached_property
    def movable_ids(self) -> list[str]:
        """The ids of the units on the map that can move, and have yet to."""
        waiting = (unit for unit in self.unmounted_units if unit.at and unit.is_ready and not unit.moved)
        return [unit.id for unit in waiting if move_left(self.state, unit)]

    def move_left(self, model: Model) -> float:
        return move_left(self.state, model)

    @cached_property
    def plot(self) -> dict[str, Any] | None:
        """The plotted path: its command, its description, and the planned move without its last point."""
        planned = self.draft.planned_move
        if not planned.is_plotting or (move := planned.move(self.state)) is None:
            return None
        back = command_json(planned.model_copy(update={"via": planned.via[:-1]}))
        return {"command": command_json(move), "sketch": describe_move(self.state, move), "back": back}

    @cached_property
    def _overruns(self) -> list[tuple[Offer, bool]]:
        """A button to overrun the picked enemies or else each monster, and whether they may be in reach."""
        state, found = self.state, []
        has_units = any(isinstance(model, Unit) for model in self.movers)
        monsters = [[enemy] for enemy in self.enemies if has_units and isinstance(enemy, Monster)]
        targets: Iterable[Sequence[Model]] = [self.picked_enemies] if self.picked_enemies else monsters
        offered = [{*fight.movers, *fight.holders} for fight, _ in self.contacts]
        for enemies in targets if self.movers and not self.train else ():
            if any(ids >= {model.id for model in (*self.movers, *enemies)} for ids in offered):
                continue
            words = f"Overrun {listed(name_of(state, enemy.id) for enemy in enemies)}"
            near = [mover for mover in self.movers if move_buttons.may_reach(state, mover, enemies[0])]
            words += (
                ""
                if any(mover.at for mover in self.movers) or self.draft.view != "map"
                else " from the tally"
            )
            command = command_json(move_buttons.overrun_command(state, near or self.movers, enemies))
            found.append(((words, command), bool(near) or bool(self.picked_enemies)))
        return found

    @cached_property
    def contacts(self) -> list[tuple[contact.Contact, Offer]]:
        return move_buttons.contact_buttons(self.state)

    @cached_property
    def main_offers(self) -> list[Offer]:
        """The buttons that continue a halted move, overrun an enemy in reach, or leave and score."""
        halted = [model for model in map(self.state.model, self.state.halted) if model.side == self.side]
        onward = as_offers([move_buttons.continue_move(self.state, halted)])
        if self.train and not self.train.at:
            onward += as_offers(mishap_buttons(self.state, self.train, self.picked_enemies))
        return onward + [offer for offer, is_near in self._overruns if is_near] + self.scoring_exits

    @cached_property
    def far_overruns(self) -> list[Offer]:
        return [offer for offer, is_near in self._overruns if not is_near]

    @cached_property
    def offers(self) -> list[Offer]:
        """The buttons for what the picked models can do besides moving."""
        leaving = move_buttons.leave_button(self.state, self._moving_units)
        return as_offers(
            [*move_buttons.status_buttons(self.state, self.movers), *split_or_merge(self), leaving]
        )

    @cached_property
    def mine_offers(self) -> list[Offer]:
        return as_offers(move_buttons.mine_buttons(self.state, self.movers))

    @property
    def is_warned_of_mines(self) -> bool:
        return any(is_warned(self.state, model) for model in self.movers)

    @cached_property
    def is_by_hand(self) -> bool:
        """Whether the players report the terrain themselves, because the movers have no position."""
        return bool(self.movers) and not any(model.at for model in self.movers)

    @cached_property
    def terrain_offers(self) -> list[Offer]:
        return as_offers(move_buttons.terrain_buttons(self.state, self.movers)) if self.is_by_hand else []

    @cached_property
    def badges(self) -> dict[str, str]:
        moved = {unit.id: "moved" for unit in self.unmounted_units if unit.moved}
        held = [unit for unit in self.unmounted_units if unit.travel.is_held and unit.is_ready]
        badges = moved | {unit.id: "stuck" if unit.travel.is_stuck else "stopped" for unit in held}
        return {unit: badge for unit, badge in badges.items() if self.state.units[unit].is_ready}

    @cached_property
    def draggable(self) -> tuple[str, ...]:
        picked = self.draft.picked
        models: list[Model] = [*self.state.monsters_of(self.side), *self.unmounted_units]
        return tuple(model.id for model in models if phase_move(self.state, model) or model.id in picked)

    @cached_property
    def highlights(self) -> Highlights:
        """Highlights the selection, and who is in range of the picked enemy or else of the only monster."""
        state = self.state
        monsters = [enemy for enemy in self.enemies if isinstance(enemy, Monster)]
        foes: Sequence[Model] = self.picked_enemies or monsters
        return Highlights(
            picked=self.draft.picked,
            reach={
                unit.id: gun_reach.unit_range_status(state, unit, foes[0].id)
                for unit in self.own_units
                if len(foes) == 1 and state.phase == "move" and gun_reach.can_fire(state, unit)
            },
            badges=self.badges,
            rings=self.focus_rings or tuple(ring for foe in monsters for ring in self.rings_around(foe)),
            drag="move",
            draggable=self.draggable,
        )


class PlacementTask(DraggingTask):
    """The task of deploying models, or of correcting their positions without using any Move."""

    panel = "place"

    @cached_property
    def models(self) -> list[Model]:
        return [model for model in self.state.models.values() if self.state.is_present(model)]

    @cached_property
    def unplaced(self) -> list[Model]:
        return [model for model in self.models if model.at is None]

    @cached_property
    def offers(self) -> list[Offer]:
        return as_offers(split_or_merge(self))

    @cached_property
    def movable_ids(self) -> list[str]:
        """The ids of the units that stand on the map."""
        return [unit.id for unit in self.units if unit.at and not unit.rides]

    @cached_property
    def room_warnings(self) -> list[str]:
        return plan_deployment(self.state).warnings if self.state.phase == "setup" else []

    @cached_property
    def misplaced_ids(self) -> list[str]:
        return [unit.id for unit in outside_zone(self.state)] if self.state.phase == "setup" else []

    @cached_property
    def highlights(self) -> Highlights:
        return Highlights(
            picked=self.draft.picked,
            reach=dict.fromkeys(self.misplaced_ids, "measure"),
            badges=dict.fromkeys(self.misplaced_ids, "outside the zone"),
            rings=self.focus_rings,
            drag="place",
            draggable=tuple(m.id for m in self.models if not (isinstance(m, Unit) and m.rides)),
        )
