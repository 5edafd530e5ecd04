"""A cruise missile's launch and flight (OG-26, OG-27, GZ-20)."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Literal

import shapely
from pydantic import Field

from assistant.engine.commands import rule_for
from assistant.engine.dice import Roll, captions_at_least, chance_on_two_dice
from assistant.engine.events import AttackRecord
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.steps import Step
from assistant.engine.text import inches, say
from assistant.games.ogre.rules import codes, common_objections, map_facts
from assistant.games.ogre.rules.combat import weapons
from assistant.games.ogre.rules.combat.breath import energy_objections, pay_for_breath
from assistant.games.ogre.rules.combat.weapons import Weapon, is_silenced_by_water
from assistant.games.ogre.rules.command_fields import Positive, StatedFacts
from assistant.games.ogre.rules.rulebook.stats import BoundedPoint, Length
from assistant.games.ogre.rules.state import Flight, Monster, State, Unit, owner_of
from assistant.games.ogre.rules.tally.words import sentence
from assistant.geometry.plane import Point, point_along, rounded, route_length, stretches_within

NEAR_BLAST = ObjectionCode("near_blast", "The missile would fly within 12″ of a blast of this turn.")
MISSILE_IN_FLIGHT_REFUSAL = RefusalCode("missile_in_flight", "The last missile is still flying.")

Shooter = Monster | Weapon


def current_flight(state: State) -> Flight:
    if state.flight is None:
        raise codes.NO_MISSILE("No cruise missile is in flight.")
    return state.flight


def can_launch(unit: Unit) -> bool:
    return unit.is_ready and unit.has_missile


class Launch(StatedFacts):
    """Launches a cruise missile at a point, through up to 50 others. An off-board missile enters at the
    point of its edge nearest to `enter_at`, or else to its first point.
    """

    type: Literal["launch"] = "launch"
    launcher: Id
    at: BoundedPoint | None = None
    via: tuple[BoundedPoint, ...] = Field(default=(), max_length=50)
    enter_at: BoundedPoint | None = None


def route_of(state: State, command: Launch) -> tuple[Point, ...]:
    """Gives the route from the crawler, or from its side's edge. It is empty if either end is unknown."""
    launcher = state.unit(command.launcher)
    if command.at is None:
        return ()
    onward = (*command.via, command.at)
    start = launcher.at
    if state.kind(launcher).is_off_board:
        edge = state.scenario.side(launcher.side).edge
        start = state.bounds.nearest_on(edge, command.enter_at or onward[0])
    return () if start is None else tuple(map(rounded, (start, *onward)))


def launch_objections(state: State, command: Launch) -> Iterator[Objection]:
    launcher = state.unit(command.launcher)
    if not (launcher.is_active and launcher.has_missile):
        raise codes.NO_MISSILE(f"{state.name(launcher.id)} has no missile to launch.")
    if state.flight:
        raise MISSILE_IN_FLIGHT_REFUSAL("Finish the flight of the last missile first.")
    map_facts.require_within_board(state, command.at, *command.via)
    yield from common_objections.timing_objections(state, [launcher], "fire")
    route = route_of(state, command) or ((*command.via, command.at, command.at) if command.at else ())
    clearance = state.rules.missiles.clearance
    blasts = [each.at for each in (*state.craters, *state.splashes) if each.turn == state.turn and each.at]
    if any(stretches_within(route, blast, clearance - map_facts.MEASURE_MARGIN) for blast in blasts):
        yield NEAR_BLAST("OG-26", say("It would fly within {} of this turn’s blast.", inches(clearance)))


@rule_for(Launch, launch_objections)
def launch(state: State, command: Launch, step: Step) -> State:
    launcher = state.unit(command.launcher)
    route = route_of(state, command)
    is_off_board = state.kind(launcher).is_off_board
    what = "is launched" if is_off_board else "launches its missile"
    step.log("launch", f"{state.name(launcher.id)} {what}.", "OG-26", launcher.id)
    launcher = replace(launcher, has_missile=False, status="spent" if is_off_board else "active")
    at = rounded(command.at) if command.at else None
    return replace(state.with_model(launcher), flight=Flight(launcher.id, at, route, command.ranges))


def _flown_off_board(state: State) -> float:
    is_off_board = state.kind(state.units[current_flight(state).launcher]).is_off_board
    return state.rules.house.offboard_distance if is_off_board else 0


def shooter_of(state: State, shooter: str) -> Shooter:
    return state.monsters.get(shooter) or weapons.weapon(state, shooter)


def range_of(state: State, shooter: Shooter) -> float:
    return state.species(shooter).intercept_range if isinstance(shooter, Monster) else shooter.range


def _position_and_range(state: State, shooter: Shooter) -> tuple[Point | None, float, float]:
    """Gives a shooter's position, its range, and the margin within which to measure."""
    model = shooter if isinstance(shooter, Monster) else shooter.unit
    return model.at, range_of(state, shooter), map_facts.tape_margin(state, model)


def is_surely_in_range(state: State, shooter: Shooter) -> bool:
    """Tells whether the map puts the missile's route in range, with no need to measure."""
    at, limit, band = _position_and_range(state, shooter)
    return at is not None and bool(stretches_within(current_flight(state).route, at, max(0, limit - band)))


def nearest_pass(state: State, at: Point | None) -> float | None:
    """Gives how near the missile's route comes to a point on the map."""
    route = current_flight(state).route
    return shapely.LineString(route).distance(shapely.Point(at)) if route[1:] and at else None


def stretches_in_range(
    state: State, shooter: Shooter, measured: float | None = None
) -> list[tuple[float, float]] | None:
    """Lists the stretches of the missile's flight that are in a shooter's range, or None if unknown.

    Each is a pair of distances flown. `measured` is the nearest pass by tape, which overrides the map.
    """
    route, (at, limit, band) = current_flight(state).route, _position_and_range(state, shooter)
    if measured is not None and measured > limit:
        return []
    if not route or at is None:
        return None
    stretches = stretches_within(route, at, limit) or stretches_within(route, at, limit + band)
    if not stretches and measured is not None:
        stretches = stretches_within(route, at, (nearest_pass(state, at) or 0) + 1e-6)[:1]
    before = _flown_off_board(state)
    return [(enters + before, leaves + before) for enters, leaves in stretches]


def shots_at_missile(gun: Weapon) -> int:
    if gun.part is None:
        return gun.unit.squads if gun.shots and gun.attack else 0
    if not gun.part.intercept_needs:
        return 0
    return gun.left if gun.is_spent_by_firing else gun.shots


def shooters_left(state: State) -> list[Shooter]:
    """Lists the enemies that have yet to take their one shot at the missile, in range or not."""
    flight = current_flight(state)
    shooters: list[Shooter] = []
    for model in () if flight.is_through else state.enemies_of(state.units[flight.launcher].side):
        if isinstance(model, Monster):
            shooters += [model] * bool(state.strongest_breath(model) and not model.travel.is_submerged)
        elif model.is_ready and not is_silenced_by_water(state, model, {}):
            shooters += [gun for gun in weapons.weapons_of(state, model) if shots_at_missile(gun)]
    return [shooter for shooter in shooters if shooter.id not in flight.tried]


def interceptors(state: State, measured: Mapping[str, float] | None = None) -> list[Shooter]:
    """Lists the shooters that may be in range, in the order in which the missile meets them."""
    ranges, shooters = measured or {}, shooters_left(state)
    stretches = {gun.id: stretches_in_range(state, gun, ranges.get(owner_of(gun.id))) for gun in shooters}
    waiting = [shooter for shooter in shooters if stretches[shooter.id] != []]
    return sorted(waiting, key=lambda shooter: (stretches[shooter.id] or [(0, 0)])[0][0])


def distance_bonus(state: State, flown: float) -> int:
    return sum(round(flown, 6) > limit for limit in state.rules.missiles.bonus_after)


def bonus_distances(state: State, shooter: Shooter) -> list[float]:
    """Lists the distances flown, with the missile still in range, at which the roll gains a bonus."""
    stretches = stretches_in_range(state, shooter) or []
    later = (
        next((max(enters, min(far + 0.1, leaves)) for enters, leaves in stretches if leaves > far), None)
        for far in state.rules.missiles.bonus_after
        if stretches and far >= stretches[0][0]
    )
    return sorted({flown for flown in later if flown is not None})


class Intercept(FrozenModel):
    """Fires one shot at the missile in flight. A monster spends `energy` (1 by default). An Ogre fires
    `shots` of the parts named (by default one missile, or every gun). `flown` is how far the missile has
    flown by then, and `range` how near it comes, by tape.
    """

    type: Literal["intercept"] = "intercept"
    by: Id
    energy: Positive = 1
    shots: Positive | None = None
    flown: Length | None = None
    range: Length | None = None


def flown_at_shot(state: State, command: Intercept) -> float:
    """Gives how far the missile has flown when shot at: as stated, or to where it first comes in range."""
    if command.flown is not None:
        return command.flown
    stretches = stretches_in_range(state, shooter_of(state, command.by), command.range)
    return stretches[0][0] if stretches else _flown_off_board(state)


def energy_options(state: State, monster: Monster) -> list[int]:
    """Lists the amounts of energy worth spending on a monster's shot at a missile: 1, and each bonus step."""
    step, most = state.species(monster).intercept_energy_per_bonus, state.strongest_breath(monster)
    return [energy for energy in sorted({1, *range(step, most + 1, step)}) if energy <= most]


def needed_roll(state: State, command: Intercept) -> int:
    shooter, missiles = shooter_of(state, command.by), state.rules.missiles
    if isinstance(shooter, Monster):
        species = state.species(shooter)
        needs = species.intercept_needs - command.energy // species.intercept_energy_per_bonus
    elif shooter.part:
        needs = shooter.part.intercept_needs
    elif (kind := state.kind(shooter.unit)).laser:
        needs = missiles.laser_needs
    elif kind.is_infantry:
        needs = missiles.squad_needs
    else:
        needs = missiles.strong_needs if kind.attack >= missiles.strong_attack else missiles.weak_needs
    return needs - distance_bonus(state, flown_at_shot(state, command))


def intercept_objections(state: State, command: Intercept) -> Iterator[Objection]:
    flight, shooter = current_flight(state), shooter_of(state, command.by)
    model, name = state.model(owner_of(command.by)), state.name(command.by)
    state.require_on_board(model.id)
    if state.are_allies(model.side, state.units[flight.launcher].side):
        raise codes.BAD_TARGET(f"{name} is on the missile’s own side.")
    if isinstance(shooter, Weapon) and (command.shots or 1) > shots_at_missile(shooter):
        raise codes.UNARMED(f"{name} cannot fire {'that many shots ' if command.shots else ''}at a missile.")
    rule = "GZ-20" if isinstance(model, Monster) else "OG-27"
    if shooter.id in flight.tried or flight.is_through:
        yield codes.ALREADY_FIRED(rule, f"{name} has already had a shot at this missile.")
    is_by_hand = command.flown is not None and command.range is None
    if not is_by_hand and stretches_in_range(state, shooter, command.range) == []:
        yield codes.OUT_OF_RANGE(rule, f"The missile never comes in range of {name}.")
    if isinstance(model, Monster):
        yield from energy_objections(state, model, command.energy, rule)
    elif model.is_disabled:
        yield codes.DISABLED("OG-5", f"{name} is disabled.")
    elif is_silenced_by_water(state, model, {}):
        yield codes.IN_WATER("OG-12", f"{name} cannot fire from the water.")


@rule_for(Intercept, intercept_objections)
def intercept(state: State, command: Intercept, step: Step) -> State:
    flight, shooter, name = current_flight(state), shooter_of(state, command.by), state.name(command.by)
    needs = needed_roll(state, command)
    rolls = [Roll(f"{sentence(name)} at the missile, needing {needs}", 2, captions_at_least(needs, 2))]
    if isinstance(shooter, Monster):
        state, paid = pay_for_breath(state, shooter.id, command.energy)
        verb, cost, rule = "breathes", f", {paid}", "GZ-20"
    else:
        rolls *= command.shots or (1 if shooter.is_spent_by_firing else shots_at_missile(shooter))
        state = weapons.spend_shots(state, shooter.id, len(rolls), is_fire_phase=False)
        verb, cost, rule = "fires", "", "OG-27"
    best = max(step.dice.roll_all(rolls))
    side = state.model(owner_of(command.by)).side
    record = AttackRecord(side, chance_on_two_dice(needs, len(rolls)), best >= needs)
    outcome = "Hit" if record.is_hit else "Miss"
    text = f"{outcome}: {name} {verb} at the missile (needed {needs}, rolled {best}{cost})."
    step.log("intercept", text, rule, command.by, record)
    if best < needs and isinstance(shooter, Weapon) and shooter.is_spent_by_firing:
        return state  # Each of its other missiles still has its shot.
    if best < needs:
        return replace(state, flight=replace(flight, tried=(*flight.tried, shooter.id)))
    return _shot_down(state, command, step)


def _shot_down(state: State, command: Intercept, step: Step) -> State:
    flight, explodes_on = current_flight(state), state.rules.missiles.explodes_on
    faces = captions_at_least(explodes_on, hit="blast", miss="gone")
    die = step.dice.roll(Roll("The missile is hit. Does it explode?", faces=faces))
    if die < explodes_on:
        step.effect("shot_down", f"The missile is shot down (rolled {die}).", "OG-27", flight.launcher)
        return replace(state, flight=None)
    step.effect(
        "shot_down", f"The missile explodes where it was hit (rolled {die}).", "OG-27", flight.launcher
    )
    return replace(state, flight=Flight(flight.launcher, intercept_point(state, command), is_through=True))


def intercept_point(state: State, command: Intercept) -> Point | None:
    """Gives where the missile is when it is shot at, or None if the map cannot say."""
    route, shooter = current_flight(state).route, shooter_of(state, command.by)
    if not route or (command.flown is None and not stretches_in_range(state, shooter, command.range)):
        return None
    along = min(max(flown_at_shot(state, command) - _flown_off_board(state), 0), route_length(route))
    return rounded(point_along(route, along))


class LetThrough(FrozenModel):
    """Gives up the remaining shots at the missile."""

    type: Literal["let_through"] = "let_through"


@rule_for(LetThrough)
def let_through(state: State, command: LetThrough, step: Step) -> State:
    flight = current_flight(state)
    step.log("pass", "No more shots are taken at the missile.", "OG-27")
    return replace(state, flight=replace(flight, is_through=True))
