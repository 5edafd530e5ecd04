"""Changes the rulebook of a game in progress, and adjusts its units and monsters to the new stats."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field, StrictBool, ValidationError

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel, Name, fault_messages, first_characters
from assistant.engine.objections import RefusalCode
from assistant.engine.serialize import DamagedState
from assistant.engine.steps import Step
from assistant.engine.text import join_text
from assistant.games.ogre import serialize
from assistant.games.ogre.rules.monster import update_monster, with_energy_corrected
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict, with_changes
from assistant.games.ogre.rules.rulebook.recount_points import fielded_points
from assistant.games.ogre.rules.rulebook.settings import changes_between
from assistant.games.ogre.rules.rulebook.stats import Rulebook, UnitKind, standard_rulebook
from assistant.games.ogre.rules.rulebook.suggested_prices import price_rule
from assistant.games.ogre.rules.setup.swap_monsters import with_monsters_renamed
from assistant.games.ogre.rules.state import Monster, State, Unit
from assistant.games.ogre.rules.tally.words import sentence

BAD_RULES = RefusalCode("bad_rules", "The rulebook has a fault.")
RULES_DO_NOT_FIT = RefusalCode("rules_do_not_fit", "The rules do not fit the game as it stands.")


class SetRules(FrozenModel):
    """Changes the game's rulebook. `changes` are laid out as in a rule set, and apply to the present rules
    or with `from_standard` to the standard ones. `name` is for the log. An entry under `units` with a `like`
    adds a kind, and no kind is ever taken away.
    """

    type: Literal["set_rules"] = "set_rules"
    changes: dict[str, Any] = Field(default_factory=dict)
    from_standard: StrictBool = False
    name: Name | None = None


class SetAdvice(FrozenModel):
    """Shows or hides advice on every play screen of this game."""

    type: Literal["advice"] = "advice"
    is_on: StrictBool


@rule_for(SetAdvice)
def set_advice(state: State, command: SetAdvice, step: Step) -> State:
    step.log("set_advice", f"Advice is switched {'on' if command.is_on else 'off'} for this game.")
    return replace(state, has_advice=command.is_on)


def standard_rules_data(state: State) -> dict[str, Any]:
    """Returns the standard rulebook as data, with this game's monsters and its own kinds of unit."""
    kinds = state.rules.monsters | standard_rulebook().monsters | state.scenario.monsters
    monsters = {key: kinds[key].model_dump(mode="json") for key in state.rules.monsters}
    own = {key: kind for key, kind in state.rules.units.items() if key not in state.scenario.kinds}
    units = {key: kind.model_dump(mode="json") for key, kind in (state.scenario.kinds | own).items()}
    return rules_as_dict(standard_rulebook()) | {"monsters": monsters, "units": units}


@rule_for(SetRules)
def set_rules(state: State, command: SetRules, step: Step) -> State:
    rules = _requested_rulebook(state, command)
    changes = changes_between(rules_as_dict(state.rules), rules_as_dict(rules))
    added = [kind for key, kind in rules.units.items() if key not in state.rules.units]
    if not (changes or added):
        raise NO_CHANGE("The game already has these rules.")
    what = f"adopt the rule set “{command.name}”" if command.name else "change the rules"
    step.log("set_rules", f"The players {what}: {counted(len(changes) + len(added), 'change')}.")
    for kind in added:
        step.effect("set_rules", f"New kind of unit: {kind.name}.", price_rule(kind))
    for setting, line in changes:
        step.effect("set_rules", line + ".", setting.rule)
    scenario = with_monsters_renamed(state.scenario, state.rules, rules)
    return _fit_game(state, replace(state, scenario=scenario, rules=rules), step)


def _requested_rulebook(state: State, command: SetRules) -> Rulebook:
    base = rules_as_dict(state.rules)
    if command.from_standard:
        base = standard_rules_data(state)
        # An outline belongs to the miniature on the table, and not to a set of rules.
        for key, species in base["monsters"].items():
            species["outline"] = state.rules.monsters[key].outline
    try:
        return with_changes(base, command.changes)
    except ValidationError as error:
        faults = (first_characters(fault, 300) for fault in fault_messages(error)[:5])
        raise BAD_RULES(join_text("; ", faults) + ".") from error


def _fit_game(before: State, state: State, step: Step) -> State:
    _require_same_blocks(before, state)
    units = units_under_rules(before, state.rules)
    state = replace(state, units=units, fielded=fielded_points(before, state.rules))
    for monster in state.monsters.values():
        fitted = _fit_monster(before, state, monster)
        is_changed = (fitted.body, fitted.energy) != (monster.body, monster.energy)
        state = update_monster(state, fitted, step, "GZ-3") if is_changed else state.with_model(fitted)
    try:
        serialize.unpack(serialize.pack(state))
    except DamagedState as damage:
        raise RULES_DO_NOT_FIT(f"These rules do not fit the game as it stands: {damage.cause}") from damage
    return state


def _require_same_blocks(before: State, state: State) -> None:
    """Refuses rules that reshape a damaged town block. Its id is its column and row, so it would move."""
    for ruin in before.ruins:
        block = state.ground.blocks.get(ruin)
        if block is None or not block.shape.equals(before.ground.blocks[ruin].shape):
            message = f"{before.name(ruin)} is already damaged, and these rules would resize the town blocks."
            raise RULES_DO_NOT_FIT(message)


def _defining_traits(kind: UnitKind) -> tuple[bool, ...]:
    return (
        kind.is_ogre,
        kind.is_infantry,
        kind.is_militia,
        kind.is_train,
        kind.arms_train,
        bool(kind.laser),
        kind.is_off_board,
        bool(kind.missile_points),
    )


def units_under_rules(state: State, rules: Rulebook) -> dict[str, Unit]:
    """Returns the game's units with the stats that `rules` give them, keeping their damage."""
    return {unit.id: _fit_unit(state, rules, unit) for unit in state.units.values()}


def _fit_unit(before: State, rules: Rulebook, unit: Unit) -> Unit:
    old, new = before.kind(unit), rules.units[unit.kind]
    if old == new:
        return unit
    if _defining_traits(old) != _defining_traits(new):
        raise RULES_DO_NOT_FIT(
            f"{sentence(before.name(unit.id))} is in this game, so its kind cannot become, or stop being, "
            "an Ogre, infantry, militia, part of a train, a laser, off the board or the carrier of a cruise "
            "missile."
        )
    parts = {
        part: max(0, unit.parts.get(part, 0) + (count - old.weapons.get(part, 0)) * unit.squads)
        for part, count in new.weapons.items()
    }
    points = _left_after_damage(new.structure_points, old.structure_points, unit.structure_points)
    return replace(
        unit,
        parts=parts,
        used={part: count for part, count in unit.used.items() if part in parts},
        stored=max(0, unit.stored + new.stored - old.stored),
        treads=_left_after_damage(new.treads, old.treads, unit.treads),
        structure_points=points,
    )


def _fit_monster(before: State, state: State, monster: Monster) -> Monster:
    most, cap = state.species(monster).body, state.rules.house.energy_cap
    if cap is not None and cap != before.rules.house.energy_cap and monster.energy > cap:
        monster = with_energy_corrected(monster, cap)
    return replace(
        monster,
        body=_left_after_damage(most, before.species(monster).body, monster.body),
        keep_body=min(monster.keep_body, most),
        trodden=tuple(entity for entity in monster.trodden if entity in state.ground.outlines),
        stomped=tuple(entity for entity in monster.stomped if entity in state.ground.outlines),
    )


def _left_after_damage(most: int, old_most: int, left: int) -> int:
    """Subtracts the damage taken so far from a new maximum. A change of rules neither kills nor revives."""
    return min(most, max(1, most - (old_most - left))) if left else 0
