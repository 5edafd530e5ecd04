"""Changes how much of the table the game tracks, and sets positions aside while it has no use for them."""

from dataclasses import replace
from typing import Literal

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.models import FrozenModel
from assistant.engine.steps import Step
from assistant.games.ogre.rules.automa.upkeep import with_standing_orders
from assistant.games.ogre.rules.board.position_accuracy import PositionAccuracy, accuracy_of
from assistant.games.ogre.rules.state import SetAside, State, Tracking

TRACKING_NAMES: dict[Tracking, str] = {"sheets": "Sheets", "tally": "Tally", "map": "Map"}


class Track(FrozenModel):
    """Sets what the game tracks. `sheets` and `tally` set all positions aside and name units by their kind.
    `map` puts the models back where they last stood.
    """

    type: Literal["track"] = "track"
    way: Tracking


@rule_for(Track)
def track(state: State, command: Track, step: Step) -> State:
    if command.way == state.tracking and not (command.way == "map" and state.set_aside):
        raise NO_CHANGE("The game is tracked that way already.")
    step.log("track", f"The game is now tracked in {TRACKING_NAMES[command.way]}.")
    return with_standing_orders(with_tracking(state, command.way), step)


def with_tracking(state: State, way: Tracking) -> State:
    state = replace(state, tracking=way)
    return _put_back(state) if way == "map" else _set_aside(state)


def _set_aside(state: State) -> State:
    places = {model.id: model.at for model in state.models.values() if model.at}
    if not places:
        return state
    nowhere, earlier = PositionAccuracy(), state.set_aside or SetAside(state.turn, {})
    return replace(
        state,
        set_aside=replace(earlier, places=earlier.places | places),
        monsters={key: replace(each, at=None, fix=nowhere) for key, each in state.monsters.items()},
        units={key: replace(each, at=None, fix=nowhere, enters_by=None) for key, each in state.units.items()},
        halted={},
        last_photo=None,
    )


def _put_back(state: State) -> State:
    """Gives each model with no position the one that was set aside. They count as placed by eye.

    The models may have moved since, so what the players have said of their terrain and depth still holds.
    """
    for key, at in state.set_aside.places.items() if state.set_aside else ():
        model = state.models.get(key)
        if model and model.at is None:
            state = state.with_model(replace(model, at=at, fix=accuracy_of("eye")))
    return replace(state, set_aside=None)


def follow_positions(state: State) -> State:
    """Goes back to tracking the map once a command has given any model a position."""
    if state.tracking != "map" and any(model.at for model in state.models.values()):
        return replace(state, tracking="map")
    return state


def is_partly_mapped(state: State) -> bool:
    """Tells whether the players keep some models on the map and other units in the tally.

    A map of only monsters and Ogres stays that way when the last unit in the tally is lost.
    """
    units = [
        unit for unit in state.units.values() if not (state.kind(unit).is_off_board or state.is_giant(unit))
    ]
    placed = [model for model in state.models.values() if model.at and model.is_active]
    has_tally = any(unit.is_active and not unit.at for unit in units)
    return bool(placed) and (has_tally or (bool(units) and not any(unit.at for unit in units)))


def should_switch_to_tally(state: State) -> bool:
    """Tells whether a step in the Tally view should make Tally the way that the game is tracked.

    A map of every model would go stale, so it is set aside. A solo game leaves the map only when told to.
    """
    is_solo_on_map = bool(state.bots) and state.tracking == "map"
    return state.tracking != "tally" and not (is_solo_on_map or is_partly_mapped(state))
