"""Takes models out of a game as if they had never been in it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Literal, TypeVar

from assistant.engine.commands import rule_for
from assistant.engine.models import FrozenModel
from assistant.engine.steps import Step
from assistant.games.ogre.rules.board.deal_cards import deal_cards
from assistant.games.ogre.rules.command_fields import NonEmptyIds
from assistant.games.ogre.rules.rulebook.recount_points import fielded_points, squads_by_side
from assistant.games.ogre.rules.setup.add_models import named_briefly
from assistant.games.ogre.rules.state import Flight, Overrun, State, owner_of

Value = TypeVar("Value")


class RemoveModels(FrozenModel):
    """Takes monsters and units out of the game, as if they had never been in it. They are not losses."""

    type: Literal["remove_models"] = "remove_models"
    models: NonEmptyIds


@rule_for(RemoveModels)
def remove_models(state: State, command: RemoveModels, step: Step) -> State:
    gone = {state.model(key).id for key in command.models}
    gone |= {half.id for key in gone if state.is_train(key) for half in state.train_of(state.units[key])}
    step.log("remove_models", f"Taken out of the game: {named_briefly(state, command.models)}.")
    units = {
        key: replace(
            unit, rides=None if unit.rides in gone else unit.rides, ap_targets=_kept(unit.ap_targets, gone)
        )
        for key, unit in _without(state.units, gone).items()
    }
    monsters = {
        key: replace(each, wounds=_unattributed(each.wounds, gone), breathed_at=_kept(each.breathed_at, gone))
        for key, each in _without(state.monsters, gone).items()
    }
    aside = state.set_aside
    after = replace(
        state,
        units=units,
        monsters=monsters,
        squads_fielded=_squads_fielded(state, gone),
        overrun=state.overrun and _overrun_without(state.overrun, gone, step),
        flight=state.flight and _flight_without(state.flight, gone, step),
        halted=_without(state.halted, gone),
        set_aside=aside and replace(aside, places=_without(aside.places, gone)),
    )
    return deal_cards(state, replace(after, fielded=fielded_points(after, after.rules)))


def _kept(ids: tuple[str, ...], gone: Collection[str]) -> tuple[str, ...]:
    return tuple(key for key in ids if owner_of(key) not in gone)


def _without(by_id: Mapping[str, Value], gone: Collection[str]) -> dict[str, Value]:
    return {key: value for key, value in by_id.items() if owner_of(key) not in gone}


def _unattributed(wounds: Mapping[str, float], gone: Collection[str]) -> dict[str, float]:
    """Keeps the damage that removed models did to a monster, but with nobody to blame for it."""
    kept = _without(wounds, gone)
    if orphaned := sum(damage for key, damage in wounds.items() if key not in kept):
        kept[""] = kept.get("", 0) + orphaned
    return kept


def _squads_fielded(state: State, gone: Collection[str]) -> dict[str, dict[str, int]]:
    """Takes the removed squads off each side's count. A kind with no group left is forgotten, losses too."""
    removed = squads_by_side(state.rules, (unit for unit in state.units.values() if unit.id in gone))
    left = squads_by_side(state.rules, _without(state.units, gone).values())
    return {
        side: {
            kind: max(0, squads - removed.get(side, {}).get(kind, 0))
            for kind, squads in kinds.items()
            if kind in left.get(side, {})
        }
        for side, kinds in state.squads_fielded.items()
        if side in left
    }


def _overrun_without(overrun: Overrun, gone: Collection[str], step: Step) -> Overrun | None:
    movers, holders = _kept(overrun.movers, gone), _kept(overrun.holders, gone)
    if not (movers and holders):
        step.note("The overrun is over.", "OG-20")
        return None
    return replace(
        overrun,
        movers=movers,
        holders=holders,
        fired=_without(overrun.fired, gone),
        unarmed=_without(overrun.unarmed, gone),
        ranges={key: _without(ranges, gone) for key, ranges in _without(overrun.ranges, gone).items()},
    )


def _flight_without(flight: Flight, gone: Collection[str], step: Step) -> Flight | None:
    if flight.launcher in gone:
        step.note("The cruise missile in flight is taken out too.", "OG-26")
        return None
    return replace(flight, ranges=_without(flight.ranges, gone), tried=_kept(flight.tried, gone))
