"""OG-21, GZ-18: ramming, at the end of a unit's first round of an overrun, or into a structure."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.dice import Roll, RollCaption
from assistant.engine.events import AttackRecord
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules import codes, common_objections, map_facts
from assistant.games.ogre.rules.combat import damage
from assistant.games.ogre.rules.combat.attack import D_IS_X, Caption, build_attack, column_attack, column_for
from assistant.games.ogre.rules.combat.weapons import weapons_of
from assistant.games.ogre.rules.monster import wound
from assistant.games.ogre.rules.state import Monster, Overrun, State, Unit
from assistant.games.ogre.rules.tally.words import sentence, target_words

ALREADY_RAMMED = ObjectionCode("already_rammed", "The unit has made all the rams that it may in this turn.")
CANNOT_RAM = RefusalCode("cannot_ram", "That model can do nothing to that target by ramming.")

RamTargetKind = Literal["giant", "structure", "train", "vehicle"]


class Ram(FrozenModel):
    """Rams a model in an overrun, or a structure."""

    type: Literal["ram"] = "ram"
    rammer: Id
    target: Id


def _rams_as_ogre(state: State, unit: Unit) -> bool:
    """Tells whether a unit is an Ogre or a superheavy, which rams as one."""
    return state.kind(unit).moves_as == "ogre" or state.kind(unit).is_ogre


def ram_target_kind(state: State, rammer: Unit, target: str) -> RamTargetKind | None:
    """Tells what kind of ram this would be, or gives None if it could do nothing."""
    kind = state.kind(rammer)
    other = state.kind(state.units[target]) if target in state.units else None
    if not (kind.is_vehicle or kind.is_ogre) or not kind.move or kind.is_train or target == rammer.id:
        return None
    if state.points_left(target) is not None:
        return "structure" if kind.ram_structure_dice else None
    if target in state.monsters or (other and other.is_ogre):
        return "giant" if kind.ram_treads or kind.ram_dice else None
    if other and other.is_train:
        return None if kind.is_post else "train"
    can_crush = _rams_as_ogre(state, rammer) or (kind.moves_as == "gev" and kind.attack)
    return "vehicle" if other and other.is_vehicle and can_crush else None


def may_ram_now(overrun: Overrun, rammer: str) -> bool:
    """Tells whether a unit may ram: from its own first round until anyone fires in a later one."""
    return overrun.last_shot <= (rammer in overrun.movers) <= overrun.half_rounds


def legal_rams(state: State) -> list[Ram]:
    """Lists the rams that the rules allow at this moment of the overrun."""
    if (overrun := state.overrun) is None:
        return []
    rams = (
        Ram(rammer=rammer, target=target)
        for own, other in ((overrun.movers, overrun.holders), (overrun.holders, overrun.movers))
        for rammer in own
        if rammer in state.units and may_ram_now(overrun, rammer)
        for target in other
        if ram_target_kind(state, state.units[rammer], target)
    )
    return [ram for ram in rams if not any(ram_objections(state, ram))]


def ram_objections(state: State, command: Ram) -> Iterator[Objection]:
    if command.rammer in state.monsters:
        raise CANNOT_RAM(f"{state.name(command.rammer)} never rams.")
    rammer, target = state.unit(command.rammer), command.target
    state.require_on_board(rammer.id, target)
    name, victim, overrun = state.name(rammer.id), ram_target_kind(state, rammer, target), state.overrun
    if target in state.models and state.are_allies(rammer.side, state.model(target).side):
        raise codes.BAD_TARGET(f"{state.name(target)} is on the same side as {name}.")
    if victim is None:
        raise CANNOT_RAM(f"{name} cannot harm {state.name(target)} by ramming.")
    if overrun and {rammer.id, target} <= {*overrun.movers, *overrun.holders}:
        if not may_ram_now(overrun, rammer.id):
            yield codes.WRONG_ROUND("OG-21", "A unit rams at the end of its first fire round.")
        if rammer.is_disabled:
            yield codes.DISABLED("OG-5", f"{name} is disabled.")
    else:
        yield from common_objections.timing_objections(state, [rammer], *common_objections.MOVE_PHASES)
        if victim != "structure":
            yield codes.WRONG_ROUND("OG-21", "A model is rammed only in an overrun.")
        elif not map_facts.may_touch(state, rammer, target):
            yield codes.NOT_TOUCHING("OG-21", f"{name} does not touch {state.name(target)}.")
    if rammer.travel.is_stuck or rammer.rides or (state.kind(rammer).is_ogre and not rammer.treads):
        yield codes.TOO_FAR("OG-21", f"{name} cannot move, and so cannot ram.")
    if rammer.rams + _rams_used(state, victim) > state.rules.ramming.per_turn:
        yield ALREADY_RAMMED("OG-21", f"{name} cannot ram again in this turn.")
    model = state.models.get(target)
    if model and model.travel.is_submerged and (isinstance(model, Monster) or not rammer.travel.is_submerged):
        yield codes.CANNOT_HARM("OG-12", f"{state.name(target)} is submerged, and cannot be rammed.")


def _rams_used(state: State, victim: RamTargetKind | None) -> int:
    return state.rules.ramming.per_turn if victim == "giant" else 1


@rule_for(Ram, ram_objections)
def ram(state: State, command: Ram, step: Step) -> State:
    rammer, target = state.units[command.rammer], command.target
    victim = ram_target_kind(state, rammer, target)
    rule = "GZ-18" if target in state.monsters else "OG-21"
    step.log("ram", f"{state.name(rammer.id)} rams {target_words(state, target)}.", rule, rammer.id)
    travel = replace(rammer.travel, is_stopped=True) if victim == "giant" else rammer.travel
    rammer = replace(rammer, rams=min(rammer.rams + _rams_used(state, victim), 1000), travel=travel)
    state = state.with_model(rammer)
    if overrun := state.overrun:
        is_its_round = overrun.half_rounds == (rammer.id in overrun.movers)
        forgone = {gun.id: gun.shots for gun in weapons_of(state, rammer) if is_its_round}
        state = replace(state, overrun=replace(overrun, has_begun=True, fired=overrun.fired | forgone))
    rams = {"giant": _ram_giant, "structure": _ram_structure, "train": _ram_train}
    state, treads = rams.get(victim or "", _ram_vehicle)(state, rammer, target, step)
    if state.kind(rammer).is_ogre:
        return damage.lose_treads(state, rammer, treads, step) if treads else state
    if _rams_as_ogre(state, rammer):
        return _shock_superheavy(state, rammer, step)
    return damage.destroy(state, rammer, step, leaves_hulk=True)


def _roll_damage(state: State, count: int, target: str, step: Step) -> int:
    return step.dice.roll(Roll(f"Damage to {state.name(target)}", count)) if count else 0


def _ram_giant(state: State, rammer: Unit, target: str, step: Step) -> tuple[State, int]:
    """Rams an Ogre or a monster, and returns the new state and the treads that a ramming Ogre loses."""
    kind, giant, ramming = state.kind(rammer), state.model(target), state.rules.ramming
    dealt = kind.ram_treads + _roll_damage(state, kind.ram_dice, target, step)
    if isinstance(giant, Monster):
        state = wound(state, giant, dealt, 0, step, "GZ-18", {rammer.id: 1})
    else:
        state = damage.lose_treads(state, giant, dealt, step)
    return state, ramming.larger_costs if state.size_of(giant) > kind.size else ramming.other_costs


def _ram_structure(state: State, rammer: Unit, target: str, step: Step) -> tuple[State, int]:
    dealt = _roll_damage(state, state.kind(rammer).ram_structure_dice, target, step)
    return damage.damage_structure(state, target, dealt, step), state.rules.house.structure_ram_treads


def _ram_train(state: State, rammer: Unit, target: str, step: Step) -> tuple[State, int]:
    """OB-17: a large rammer destroys a half. A GEV attacks it at 1-1, and any other vehicle at 1-2."""
    half, kind = state.units[target], state.kind(rammer)
    cost = state.kind(half).ramming_cost
    if kind.size >= state.rules.trains.destroying_size:
        return damage.destroy(state, half, step, leaves_hulk=True), cost
    attack = column_attack(
        state, half, column_for(state.rules, 1, 1 if kind.moves_as == "gev" else 2), "OB-17"
    )
    return damage.resolve_all(
        state, [(f"Ram damage to {state.name(target)}", attack)], step, rammer.side
    ), cost


def _ram_vehicle(state: State, rammer: Unit, target: str, step: Step) -> tuple[State, int]:
    vehicle, ramming = state.units[target], state.rules.ramming
    cost = state.kind(vehicle).ramming_cost
    if not _rams_as_ogre(state, rammer):
        is_holding = state.overrun is None or target in state.overrun.holders
        terrain = map_facts.terrain_of(state, target, {})
        strength = state.kind(rammer).attack * ramming.gev_multiplier
        attack = build_attack(state, target, strength, terrain, has_cover=is_holding)
        crash = (f"Ram damage to {target_words(state, target)}", attack.with_results(D_IS_X, "OG-21"))
        return damage.resolve_all(state, [crash], step, rammer.side), cost
    if _rams_as_ogre(state, vehicle):
        return _shock_superheavy(state, vehicle, step, rammer.side), cost
    if state.kind(vehicle).move and vehicle.is_ready and not vehicle.travel.is_stuck:
        kills = [face >= ramming.kills_on for face in range(1, 7)]
        lesser: Caption = "miss" if state.kind(vehicle).ignores_d else "disable"
        faces = tuple(RollCaption("kill" if kill else lesser, kill or lesser != "miss") for kill in kills)
        label = f"{state.name(target)} is rammed"
        die = step.dice.roll(Roll(sentence(label), faces=faces))
        shot = AttackRecord(rammer.side, sum(kills) / 6, kills[die - 1])
        outcome = damage.OUTCOMES["kill" if shot.is_hit else lesser]
        step.log("attack", f"{outcome}: {label} (rolled {die}).", "OG-21", target, shot)
        if not shot.is_hit:
            return state if lesser == "miss" else damage.disable(state, vehicle, step), cost
    return damage.destroy(state, vehicle, step, leaves_hulk=True), cost


def _shock_superheavy(state: State, superheavy: Unit, step: Step, by: str | None = None) -> State:
    column = state.rules.column(state.rules.ramming.superheavy_odds)
    attack = column_attack(state, superheavy, column, "OG-21")
    return damage.resolve_all(state, [(f"Ram damage to {state.name(superheavy.id)}", attack)], step, by)
