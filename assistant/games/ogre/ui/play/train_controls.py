"""Builds the play screen's buttons for trains: speed, runs and crashes, and cutting and mending rails."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from assistant.engine.models import FrozenModel
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import train_wrecks
from assistant.games.ogre.rules.combat.train_wrecks import Crash, CutRails, MendRails
from assistant.games.ogre.rules.combat.weapons import weapons_of
from assistant.games.ogre.rules.movement import train_speed
from assistant.games.ogre.rules.movement.movement import Move, move_left
from assistant.games.ogre.rules.movement.train_runs import point_ahead
from assistant.games.ogre.rules.movement.train_speed import Reverse, SetSpeed, speed_words
from assistant.games.ogre.rules.state import Model, State, Unit, owner_of
from assistant.games.ogre.rules.tally.words import names_of
from assistant.games.ogre.ui.play.tally.look_ahead import LookAhead
from assistant.web.play.command_preview import command_json

Button = tuple[str, dict[str, object]]


@dataclass(frozen=True, slots=True)
class TrainControls:
    """A train's speed in words, the buttons that run it now, and those that choose its next speed."""

    speed: str
    runs: list[Button]
    speeds: list[tuple[str, dict[str, object], bool]]


def train_controls(state: State, front: Unit, ahead: LookAhead | None = None) -> TrainControls:
    """With `ahead`, a change of speed first moves the game on to the train's turn."""
    rules, front = state.rules, ahead.before_regrouping.units[front.id] if ahead else front
    speeds = [
        (
            speed_words(rules, speed),
            SetSpeed(train=front.id, speed=speed),
            speed == train_speed.coming_speed(rules, front),
        )
        for speed in train_speed.speeds_in_reach(rules, front)
    ]
    return TrainControls(
        speed_words(rules, front.speed),
        list(_runs(state, front)) if front.at and (state.side, state.phase) == (front.side, "move") else [],
        [
            (words, ahead.json_for(command) if ahead else command_json(command), is_on)
            for words, command, is_on in speeds
        ],
    )


def _runs(state: State, front: Unit) -> Iterator[Button]:
    for distance in dict.fromkeys((train_speed.distance_owed(state, front), move_left(state, front))):
        if distance > map_facts.MEASURE_MARGIN:
            move = Move(to={front.id: point_ahead(state, front, distance)}, how="given")
            yield say("Run {}", inches(distance)), command_json(move)


def controls_on_map(state: State) -> list[TrainControls]:
    """Gives the controls of each train of the side in play, unless the tablet plays it."""
    is_free = not (state.ending or state.overrun or state.flight or state.side in state.bots)
    fronts = train_speed.leading_halves(state, state.side) if is_free else []
    return [train_controls(state, front) for front in fronts if state.phase not in ("setup", "recovery")]


def mishap_buttons(state: State, half: Unit, enemies: Sequence[Model]) -> Iterator[tuple[str, FrozenModel]]:
    """Yields the buttons for what happens to a train that is not moved on the map."""
    if ids := tuple(enemy.id for enemy in enemies):
        yield f"Runs into {names_of(state, ids)}", Crash(train=half.id, enemies=ids)
    else:
        yield "Runs into cut rails", Crash(train=half.id)
    if not any(train_speed.reversing_objections(state, half)):
        yield "Reverses", Reverse(train=half.id)


def rail_buttons(state: State, guns: Sequence[str]) -> Iterator[tuple[str, FrozenModel]]:
    """Offers the one unit whose guns are picked a cut in an enemy train's rails, or the mending of a cut."""
    units = [state.units[key] for key in dict.fromkeys(map(owner_of, guns)) if key in state.units]
    if len(units) != 1 or not (state.is_present(unit := units[0]) and weapons_of(state, unit)):
        return
    cut, mend = CutRails(unit=unit.id), MendRails(unit=unit.id)
    has_target = any(state.is_train(enemy.id) for enemy in state.enemies_of(unit.side))
    if has_target and not any(train_wrecks.cutting_objections(state, cut)):
        yield "Cut the rails", cut
    can_mend = state.kind(unit).is_infantry and not unit.rides and train_wrecks.cuts_in_rails(state)
    if can_mend and not any(train_wrecks.mending_objections(state, mend)):
        yield "Mend the rails", mend
