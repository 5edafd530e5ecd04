"""Converts a state to JSON and back. Reading one runs no rule."""

from functools import lru_cache

from pydantic_core import from_json

from assistant.engine.game import PackedState
from assistant.engine.serialize import adapter_for, reading_state, require_consistent
from assistant.games.ogre.migrations import from_format_1
from assistant.games.ogre.rules.board.cards import all_cards
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.setup.scenario import OgreScenario
from assistant.games.ogre.rules.state import State, Unit

VERSION = 2


def pack(state: State) -> PackedState:
    packed = adapter_for(State).dump_json(state, exclude={"scenario", "rules"}, exclude_defaults=True)
    return PackedState(VERSION, packed, {"scenario": state.scenario.packed, "rules": state.rules.packed})


@lru_cache(maxsize=16)
def _read_parts(scenario: bytes, rules: bytes) -> dict[str, OgreScenario | Rulebook]:
    return {
        "scenario": OgreScenario.model_validate_json(scenario),
        "rules": Rulebook.model_validate_json(rules),
    }


def unpack(packed: PackedState) -> State:
    with reading_state(packed, "Ogre", VERSION):
        parts = _read_parts(packed.parts["scenario"], packed.parts["rules"])
        state = adapter_for(State).validate_python({**from_json(packed.state), **parts})
    require_consistent(_consistency_checks(state))
    return from_format_1(state) if packed.version == 1 else state


def _is_valid_unit(state: State, unit: Unit) -> bool:
    kind = state.rules.units.get(unit.kind)
    vehicle = state.units.get(unit.rides or "")
    return (
        kind is not None
        and unit.parts.keys() == kind.weapons.keys()
        and unit.treads <= kind.treads
        and (unit.rides is None or (vehicle is not None and vehicle.rides is None and vehicle is not unit))
    )


def _consistency_checks(state: State) -> dict[str, bool]:
    """Checks a stored state for contradictions, and maps the name of each check to whether it passed."""
    sides = {side.id for side in state.scenario.sides}
    models, ground, overrun, flight = state.models, state.ground, state.overrun, state.flight
    cards = [number for number in state.cards.values() if number is not None]
    return {
        "sides": {state.side, *state.bots, *state.automa, *(model.side for model in models.values())}
        <= sides
        == state.fielded.keys(),
        "ids": len(models.keys() - ground.outlines.keys()) == len(state.units) + len(state.monsters)
        and all(key == model.id for key, model in models.items()),
        "units": all(_is_valid_unit(state, unit) for unit in state.units.values()),
        "squads": all(
            side in sides and kinds.keys() <= state.rules.units.keys()
            for side, kinds in state.squads_fielded.items()
        ),
        "positions": all(model.at is None or state.bounds.holds(model.at) for model in models.values()),
        "monsters": all(
            monster.kind in state.rules.monsters
            and monster.body <= state.species(monster).body
            and monster.energy == monster.ledger[-1].end
            and {*monster.trodden, *monster.stomped} <= ground.outlines.keys()
            and {*monster.craters, *monster.basking} <= set(range(len(state.craters)))
            for monster in state.monsters.values()
        ),
        "reinforcements": all(
            each.side in sides and set(each.waiting).union(*each.plan.rolls) <= state.rules.units.keys()
            for each in state.reserves
        )
        and all(len(each.plan.rolls) == 6 for each in state.reserves if each.plan.when == "by_roll"),
        "scores": all(
            {victim, scorer} <= sides and not state.are_allies(victim, scorer)
            for victim, scorers in state.blame.items()
            for scorer in scorers
        ),
        "cards": len(cards) == len(all_cards().keys() & cards),
        "structures": state.structure_points.keys() == ground.structures.keys(),
        "town blocks": state.ruins.keys() <= ground.blocks.keys(),
        "moves": state.halted.keys() <= models.keys(),
        "overruns": overrun is None
        or (
            bool(overrun.movers and overrun.holders)
            and {*overrun.movers, *overrun.holders, *overrun.unarmed} <= models.keys()
        ),
        "missiles": flight is None or (flight.launcher in state.units and all(map(state.has, flight.ranges))),
    }
