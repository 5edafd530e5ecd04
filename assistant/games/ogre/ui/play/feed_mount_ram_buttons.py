"""Builds the buttons to feed, mount, dismount and ram in a Move phase or set-up, and to cut or mend rails."""

from collections.abc import Iterator

from assistant.engine.models import FrozenModel
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import ramming
from assistant.games.ogre.rules.monster_feeding import Feed, is_fresh_wreck
from assistant.games.ogre.rules.movement.riders import MOUNT_DISTANCE, Dismount, Mount
from assistant.games.ogre.ui.play.kind_counts import name_of
from assistant.games.ogre.ui.play.tasks.monster_move import MonsterMoveTask
from assistant.games.ogre.ui.play.tasks.task import Task
from assistant.games.ogre.ui.play.train_controls import rail_buttons
from assistant.web.play.command_preview import command_json

MAX_OFFERS = 6


def offers_for(task: Task) -> list[tuple[str, dict[str, object]]]:
    if task.panel == "fire":
        offers = list(rail_buttons(task.state, task.draft.picked))
    else:
        offers = [*_feeds(task), *_rides(task), *_rams(task)]
    return [(label, command_json(command)) for label, command in offers[:MAX_OFFERS]]


def _feeds(task: Task) -> Iterator[tuple[str, FrozenModel]]:
    if isinstance(task, MonsterMoveTask):
        state, monster = task.state, task.monster
        for wreck in state.units.values():
            if is_fresh_wreck(state, wreck) and map_facts.may_touch(state, monster, wreck.id):
                yield f"Feed on {state.name(wreck.id)}", Feed(monster=monster.id, wreck=wreck.id)


def _rides(task: Task) -> Iterator[tuple[str, FrozenModel]]:
    """Offers to dismount, and to mount a vehicle that is picked with the rider or beside it on the map."""
    state, picked = task.state, task.picked_units
    party = {member.id: member for unit in picked for member in state.units_sharing_die(unit.id)}
    for rider in (member for member in party.values() if member.rides):
        yield f"{name_of(state, rider.id)} dismounts", Dismount(unit=rider.id)
    for group in picked if len(picked) <= 4 else ():
        if not group.rides:
            near = [
                unit.id
                for unit in task.units
                if map_facts.check_range(state, group, unit.id, MOUNT_DISTANCE) in ("in", "measure")
            ]
            for vehicle in map(state.unit, dict.fromkeys([*(unit.id for unit in picked), *near])):
                can_ride = state.rules.can_ride(state.kind(group), state.kind(vehicle)) and not vehicle.rides
                if can_ride and state.are_allies(vehicle.side, group.side):
                    words = f"{name_of(state, group.id)} mounts {name_of(state, vehicle.id)}"
                    yield words, Mount(unit=group.id, vehicle=vehicle.id)


def _rams(task: Task) -> Iterator[tuple[str, FrozenModel]]:
    state, own = task.state, [unit for unit in task.picked_units if unit.side == task.side]
    if len(own) != 1 or task.panel == "place":
        return
    rammer, kind = own[0], state.kind(own[0])
    lasers = [unit.id for unit in task.picked_units if state.kind(unit).laser and unit in task.enemies]
    if kind.moves_as == "ogre" and not rammer.treads:
        cost = f"and take a {state.rules.ramming.superheavy_odds} attack"
    else:
        cost = f"for {state.rules.house.structure_ram_treads} treads" if kind.is_ogre else "and be destroyed"
    is_in_tally = task.draft.view == "map" and rammer.at is None
    structures = () if is_in_tally and not kind.is_ogre else filter(state.is_on_board, state.structure_points)
    for target in (*structures, *lasers):
        if ramming.ram_target_kind(state, rammer, target) and map_facts.may_touch(state, rammer, target):
            yield f"Ram {state.name(target)}, {cost}", ramming.Ram(rammer=rammer.id, target=target)
