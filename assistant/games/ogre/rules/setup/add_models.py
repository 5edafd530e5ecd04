"""Adds monsters and units to a game that has begun."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Literal

from pydantic import Field, StrictInt, ValidationError

from assistant.engine.commands import BAD_COMMAND, rule_for
from assistant.engine.models import FrozenModel, Id, fault_messages, first_characters
from assistant.engine.steps import Step
from assistant.games.ogre.rules.board.deal_cards import deal_cards
from assistant.games.ogre.rules.name_lookup import known_id
from assistant.games.ogre.rules.rulebook.checks import column_faults
from assistant.games.ogre.rules.rulebook.diff_rulebooks import rules_as_dict, with_changes
from assistant.games.ogre.rules.rulebook.own_kinds import free_kind_id
from assistant.games.ogre.rules.rulebook.recount_points import fielded_points
from assistant.games.ogre.rules.rulebook.stats import MonsterKind, Rulebook
from assistant.games.ogre.rules.setup import forces
from assistant.games.ogre.rules.solo import usual_order
from assistant.games.ogre.rules.state import LedgerRow, Monster, State
from assistant.games.ogre.rules.tally.words import names_of
from assistant.geometry.plane import INWARD

MAX_MONSTERS = 100
MAX_NAMED = 12


class AddModels(FrozenModel):
    """Adds `count` monsters or units of a `kind`, at any time, with no position. Infantry count in squads.
    By default a monster joins a monster's `side`, and a unit an army's. `figures` are those of a monster that
    the game's rules do not have yet, as in a monster's file. It `moves_as` `infantry`, `gev`, `light`,
    `heavy`, `ogre` or `wheeled`. `unit_figures` do the same for a unit, as in a rule set, with its `like`.
    """

    type: Literal["add_models"] = "add_models"
    kind: Id
    side: Id | None = None
    count: StrictInt = Field(default=1, ge=1)
    figures: MonsterKind | None = None
    unit_figures: dict[str, Any] | None = None


@rule_for(AddModels)
def add_models(state: State, command: AddModels, step: Step) -> State:
    if command.figures and command.unit_figures is not None:
        raise BAD_COMMAND("Give a monster’s “figures” or “unit_figures”, but not both.")
    if command.figures:
        state, kind = _with_species(state, command.kind, command.figures)
    elif command.unit_figures is not None:
        state, kind = _with_unit_kind(state, command.kind, command.unit_figures)
    else:
        names = {key: each.name for key, each in state.rules.monsters.items()} | state.rules.unit_names
        kind = known_id("this game’s rules", "monster or kind of unit", command.kind, names)
    is_monster = bool(command.figures) or kind not in state.rules.units
    side = state.known_side(command.side) if command.side else usual_side(state, is_monster)
    after = (with_new_monsters if is_monster else with_new_units)(state, kind, side, command.count)
    after = deal_cards(state, after)
    added = [key for key in after.models if not state.has(key)]
    what = named_briefly(after, added)
    to = "" if state.tracking == "sheets" else f" to {state.scenario.side(side).name}"
    step.log("add_models", f"Added{to}: {what}.", subject=added[0])
    if not after.has_arrived(side):
        step.note(f"That side arrives on turn {state.scenario.arrivals[side]}.", "GZ-33")
    return after


def named_briefly(state: State, models: Sequence[str]) -> str:
    return names_of(state, models) if len(models) <= MAX_NAMED else f"{len(models)} models"


def usual_side(state: State, is_monster: bool) -> str:
    """Chooses a side for new models. On an empty table, monsters take the first and units the last."""
    with_monsters = {side.id for side in state.scenario.sides if side.monster}
    with_monsters |= {monster.side for monster in state.monsters.values()}
    armed = {unit.side for unit in state.units.values()}
    sides = list(state.scenario.teams)
    if is_monster:
        return min(sides, key=lambda side: (side not in with_monsters, side in armed))
    armies = [side for side in sides if side in armed] or sides[::-1]
    return min(armies, key=lambda side: side in with_monsters)


def _with_species(state: State, kind: str, figures: MonsterKind) -> tuple[State, str]:
    """Puts a monster's figures into the game's rules. If the id has other figures, it takes a number."""
    rules = state.rules
    for place, cause in column_faults(figures, rules):
        raise BAD_COMMAND(f"figures.{place[0]}: {cause}.")
    keys = (f"{kind[:58]}-{number}" if number > 1 else kind for number in count(1))
    key = next(key for key in keys if rules.monsters.get(key, figures) == figures)
    if key not in rules.monsters:
        monsters = rules.monsters | {key: figures}
        rules = Rulebook.model_validate(rules.model_dump(by_alias=True) | {"monsters": monsters})
    return replace(state, rules=rules), key


def _with_unit_kind(state: State, kind: str, figures: dict[str, Any]) -> tuple[State, str]:
    """Puts a kind of unit into the game's rules. If its id has other figures, it takes another."""
    if not figures.get("like"):
        raise BAD_COMMAND("unit_figures.like: is missing.")
    known, taken = state.rules.units, list[str]()
    while True:
        key = free_kind_id(kind, taken)
        try:
            rules = with_changes(rules_as_dict(state.rules), {"units": {key: figures}})
        except ValidationError as error:
            raise BAD_COMMAND(first_characters(fault_messages(error)[0], 300).rstrip(".") + ".") from error
        if known.get(key) in (None, rules.units[key]):
            return replace(state, rules=rules), key
        taken.append(key)


def _new_monster_id(state: State, kind: str, side: str) -> str:
    """Gives the kind's id, with a number if that is taken. It can never be a unit's id, or another side's."""
    stem = kind.replace("/", "-")[:50]
    if any(f"{stem}-".startswith(f"{unit_kind}-") for unit_kind in state.rules.units):
        stem = f"monster-{stem}"
    ids = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in ids if not state.has(key) and (key == side or key not in state.scenario.teams))


def with_new_monsters(state: State, kind: str, side: str, number: int) -> State:
    if (monsters := len(state.monsters) + number) > MAX_MONSTERS:
        raise forces.TOO_MANY_MODELS(f"A game holds at most {MAX_MONSTERS} monsters, not {monsters:,}.")
    forces.check_model_limit(len(state.models) + number)
    species, cap = state.rules.monsters[kind], state.rules.house.energy_cap
    energy = species.energy if cap is None else min(species.energy, cap)
    for _ in range(number):
        monster = Monster(
            _new_monster_id(state, kind, side),
            kind,
            side,
            species.body,
            energy,
            (LedgerRow(state.turn, energy),),
            facing=INWARD[state.scenario.side(side).edge],
            has_entered=state.phase != "setup" and state.has_arrived(side),
            order=usual_order(state, side),
        )
        state = state.with_model(monster)
    return state


def with_new_units(state: State, kind: str, side: str, number: int) -> State:
    rules, units, squads = state.rules, dict(state.units), state.squads_fielded
    stats = rules.units[kind]
    models = 2 * number if stats.is_train else -(-number // rules.most_squads(stats))
    forces.check_model_limit(len(state.models) + models)
    # All Ogres share one run of labels, but the first Mark V to be added is always mark-5-1.
    free_ids = (key for index in count(1) if not state.has(key := f"{kind}-{index}"))
    made = list(forces.create_units(rules, units, side, {kind: number}).values())[len(units) :]
    for unit, key in zip(made, free_ids, strict=False):
        units[key] = replace(unit, id=key, facing=INWARD[state.scenario.side(side).edge])
    if stats.is_infantry:
        own = squads.get(side, {})
        squads = {**squads, side: {**own, kind: own.get(kind, 0) + number}}
    state = replace(state, units=units, squads_fielded=squads)
    return replace(state, fielded=fielded_points(state, rules))
