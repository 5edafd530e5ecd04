"""Keeps the facts that the score needs: when and where units left, who caused losses, and captures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import StrictBool

from assistant.engine.commands import NO_CHANGE, rule_for
from assistant.engine.models import FrozenModel
from assistant.engine.objections import Objection, ObjectionCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules.command_fields import NonEmptyIds
from assistant.games.ogre.rules.ogre_status import current_move
from assistant.games.ogre.rules.state import Exit, State, Unit
from assistant.games.ogre.rules.tally.words import names_of
from assistant.games.ogre.rules.victory.score import loss_lines
from assistant.geometry.plane import Edge

CAN_GET_AWAY = ObjectionCode("can_get_away", "Only a unit that is stuck or cannot move is captured.")


def usual_exit(state: State, side_id: str) -> Edge:
    """Gives the edge that a side's units leave by if nobody says, which is one that scores if any does."""
    side = state.scenario.side(side_id)
    scoring = side.score.exits.edges if side.score.exits else ()
    return (*scoring, *side.leaves_by, side.edge)[0]


def update_records(before: State, after: State) -> State:
    """Brings the records up to date after any command."""
    if after.units is before.units:
        return after
    changed = {
        key: replace(unit, exit=None if unit.exit else _exit_of(before, after, unit))
        for key, unit in after.units.items()
        if (unit.status == "left") != (unit.exit is not None)
    }
    after = replace(after, units=after.units | changed) if changed else after
    return _with_blame(before, after) if len(set(after.scenario.teams.values())) > 2 else after


def _exit_of(before: State, after: State, unit: Unit) -> Exit:
    """Gives the exit of a unit that left on a vehicle, or that the players marked as gone."""
    vehicle = after.units.get(before.units.get(unit.id, unit).rides or "")
    return vehicle.exit if vehicle and vehicle.exit else Exit(after.turn, usual_exit(after, unit.side))


def _with_blame(before: State, after: State) -> State:
    """OB-2: with three teams or more, records which enemy caused each side's new losses."""
    blame = dict(after.blame)
    for side in after.scenario.teams:
        was, now = (sum(line.points for line in loss_lines(state, side)) for state in (before, after))
        if now != was:
            culprits = _culprits(before, side) if after.rules is before.rules else []
            blame[side] = _shared_anew(blame.get(side, {}), culprits, now - was, now)
    return after if blame == after.blame else replace(after, blame=blame)


def _shared_anew(
    blame: Mapping[str, float], culprits: Sequence[str], change: float, total: float
) -> dict[str, float]:
    """Puts a change in a side's losses down to the culprits, and scales the shares to the new total.

    So a loss that is taken back is no longer anyone's, and a change of prices favours nobody.
    """
    shares = dict(blame)
    for culprit in culprits:
        shares[culprit] = max(0, shares.get(culprit, 0) + change / len(culprits))
    whole = sum(shares.values())
    return {side: share * total / whole for side, share in shares.items() if share * total}


def _culprits(state: State, victim: str) -> list[str]:
    """Lists the enemies in the overrun, or else the one whose turn it is.

    An accident counts for them all, and so does a capture after the end.
    """
    fight, teams = state.overrun, state.scenario.teams
    fighting = [state.model(key).side for key in (*fight.movers, *fight.holders)] if fight else []
    for sides in (fighting, [] if state.ending else [state.side], teams):
        if enemies := {teams[side]: side for side in sides if not state.are_allies(side, victim)}:
            break
    return list(enemies.values())


def is_stranded(state: State, unit: Unit) -> bool:
    """OB-4: tells whether a unit on the board could not get away from an enemy who holds the ground."""
    cannot_move = unit.travel.is_stuck or unit.is_disabled or not current_move(state.rules, unit)
    return state.is_present(unit) and bool(cannot_move)


class Capture(FrozenModel):
    """Marks units as captured, at the end of a game, or with `false` takes that back (OB-4)."""

    type: Literal["capture"] = "capture"
    units: NonEmptyIds
    is_captured: StrictBool = True


def capture_objections(state: State, command: Capture) -> Iterator[Objection]:
    units = [state.unit(key) for key in command.units]
    if all(unit.is_captured == command.is_captured for unit in units):
        raise NO_CHANGE("That changes nothing.")
    if command.is_captured:
        state.require_on_board(*command.units)
        if free := [unit.id for unit in units if not is_stranded(state, unit)]:
            yield CAN_GET_AWAY("OB-4", f"Able to get away: {names_of(state, free)}.")


@rule_for(Capture, capture_objections)
def capture(state: State, command: Capture, step: Step) -> State:
    step.log(
        "capture",
        f"{'Captured' if command.is_captured else 'Not captured'}: {names_of(state, command.units)}.",
        "OB-4",
    )
    marked = {key: replace(state.units[key], is_captured=command.is_captured) for key in command.units}
    return replace(state, units=state.units | marked)
