"""Decides when and where a bot launches a cruise missile, and how it shoots at an enemy's."""

import math

from assistant.engine.dice import chance_of_at_least
from assistant.engine.formatting import counted, percent
from assistant.games.ogre.bots import goals, target_values
from assistant.games.ogre.bots.legal_moves import bearing, model_position, point_on_circle
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.bots.temperament import temperament_of
from assistant.games.ogre.rules.combat import blast, cruise_missiles
from assistant.games.ogre.rules.combat.cruise_missiles import Intercept, Launch
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.monster import Heal, healable_points
from assistant.games.ogre.rules.ogre_status import point_value
from assistant.games.ogre.rules.state import Model, Monster, State
from assistant.games.ogre.rules.victory.progress import objective_status
from assistant.games.ogre.rules.victory.side_goals import goals_of
from assistant.geometry.plane import Point, rounded

# A launch must gain this much, on a scale where a kill that decides the game is 1.
MIN_GAIN = 0.15
# An expert launches at a monster for less, since a direct hit also knocks him down and so slows him.
EXPERTS_GAIN = 0.05
# An objective that a blast should take this share of is counted as lost.
NEARLY_ALL = 0.7
# A monster spends all that it may on shooting down a missile that is at least this likely to kill it.
FEARED_KILL_CHANCE = 0.03


def launch(state: State, side: str) -> BotOrder | None:
    own = (unit for unit in state.units.values() if unit.side == side)
    launcher = next(filter(cruise_missiles.can_launch, own), None)
    if launcher is None:
        return None
    foes = [foe for foe in state.enemies_of(side) if _may_be_worth_a_missile(state, side, foe)]
    ranked = sorted(foes, key=lambda foe: (not isinstance(foe, Monster), -_firepower_near(state, foe, foes)))
    for foe in ranked[:2]:
        command = Launch(launcher=launcher.id, at=_aim_point(state, side, foe))
        gain, why = _launch_gain(state, side, command)
        if gain >= _least_gain(state, side, foe) and not any(
            cruise_missiles.launch_objections(state, command)
        ):
            return BotOrder(side, command, why)
    return None


def _least_gain(state: State, side: str, foe: Model) -> float:
    return EXPERTS_GAIN if isinstance(foe, Monster) and temperament_of(state, side).is_expert else MIN_GAIN


def _may_be_worth_a_missile(state: State, side: str, foe: Model) -> bool:
    """Rules out a monster who is likely to survive the blast and feed on it."""
    if not isinstance(foe, Monster):
        return True
    species = state.species(foe)
    kill = chance_of_at_least(foe.body, species.blast_dice[0])
    return not species.absorbs_blasts or kill >= _least_gain(state, side, foe)


def _firepower_near(state: State, foe: Model, foes: list[Model]) -> float:
    radius = state.rules.blast.rings[len(state.rules.blast.rings) // 3]
    near = (other for other in foes if math.dist(model_position(foe), model_position(other)) <= radius)
    return sum(target_values.firepower(state, other) for other in near)


def _aim_point(state: State, side: str, foe: Model) -> Point:
    """Picks an aim point that still hits the enemy directly, but is away from what the side protects."""
    guarded, at = goals.guarded_ids(state, side), model_position(foe)
    if not guarded:
        return at
    near, ground = goals.nearest_target(state, foe, guarded), state.ground
    centre = ground.centre_of(near) if near in ground.outlines else model_position(state.model(near))
    shift = max(0, state.rules.blast.rings[0] - 0.3)
    return state.bounds.clamp(rounded(point_on_circle(at, shift, bearing(centre, at))))


def _launch_gain(state: State, side: str, command: Launch) -> tuple[float, str]:
    """Estimates what a launch gains the side, and gives a sentence that explains it."""
    gain, kill, blocks = 0.0, 0.0, 0.0
    losses: dict[str, float] = {}
    for harm in blast.blast_victims(state, command.at, StatedFacts()):
        if monster := state.monsters.get(harm.id):
            species, sign = state.species(monster), -1 if state.are_allies(side, monster.side) else 1
            chance = chance_of_at_least(monster.body, harm.dice)
            wounds = 0 if species.absorbs_blasts else 3.5 * harm.dice / (monster.body + monster.energy)
            gain, kill = gain + sign * (chance + (1 - chance) * wounds), max(kill, sign * chance)
        elif harm.is_annihilated or harm.attacks:
            hits = [sum(result in ("X", "XX") for result in attack.results) / 6 for attack in harm.attacks]
            losses[harm.id] = 1 if harm.is_annihilated else sum(hits) / len(hits)
    for thing, share in losses.items():
        if unit := state.units.get(thing):
            points = share * point_value(state.rules, unit) / max(1, state.fielded[unit.side])
            gain += -points * (1 - kill / 2) if state.are_allies(side, unit.side) else points
        blocks += share * (thing in state.ground.town)
    all_goals, doomed = goals_of(state.scenario), set[str]()
    for objectives, weight in ((all_goals.wards[side], kill - 1), (all_goals.aims[side], 1)):
        for objective in objectives:
            goal = goals.BotGoal(
                objective_status(state, objective), goals.objective_targets(state, objective)
            )
            if goal.is_fixed and goal.status.is_kept:
                lost = sum(losses.get(thing, 0) for thing in goal.targets)
                needed = goal.remaining if goal.is_town else len(goal.targets) or 1
                gain += weight * min(1, lost / needed) / 2
                doomed |= {objective.name} if lost >= NEARLY_ALL * needed else set()
    if kill and temperament_of(state, side).is_expert and _throws_away_the_win(state, side, doomed):
        gain -= kill  # The guns may yet win, and the missile will still be there if they do not.
    harm_done = f"A hit kills him {percent(kill)} of the time." if kill else "It catches the most enemies."
    if blocks < 0.5:
        return gain, f"{harm_done} No town is in danger."
    return gain, f"{harm_done} It should cost about {counted(round(blocks), 'town block')}."


def _throws_away_the_win(state: State, side: str, doomed: set[str]) -> bool:
    """Tells whether killing the enemy's monsters would win, but not at the cost of these objectives."""
    if (victory := state.scenario.victory) is None or victory.by_score:
        return False
    all_goals = goals_of(state.scenario)
    bodies = {each.name for each in all_goals.aims[side] if each.measure == "body"}
    kept = {each.name for each in victory.figures if objective_status(state, each).is_kept} - bodies
    spared, wrecked = (all_goals.score(victory.verdict(names), side) for names in (kept, kept - doomed))
    return spared > 0 >= wrecked


def intercept_by_guns(state: State, side: str) -> BotOrder | None:
    """Orders a shot at the missile by any gun that is not used up by firing."""
    for shooter in cruise_missiles.interceptors(state):
        if not isinstance(shooter, Monster) and shooter.unit.side == side and not shooter.is_spent_by_firing:
            return BotOrder(side, Intercept(by=shooter.id), "The shot costs nothing.")
    return None


def intercept(state: State, side: str) -> BotOrder | None:
    at = cruise_missiles.current_flight(state).at
    for monster in cruise_missiles.interceptors(state):
        if not (at and isinstance(monster, Monster) and monster.side == side):
            continue
        ring = blast.ring_at(state, math.dist(at, model_position(monster)))
        if dice := ring is not None and blast.victim_in_ring(state, monster.id, ring, StatedFacts()).dice:
            return _monster_response(state, monster, dice)
    return intercept_by_guns(state, side)


def _monster_response(state: State, monster: Monster, dice: int) -> BotOrder:
    """Has a monster who is a missile's target save energy for shooting it down, and heal with the rest."""
    species = state.species(monster)
    danger = chance_of_at_least(monster.body, dice)
    if danger < FEARED_KILL_CHANCE:
        why = "It is unlikely to kill him, so he spends as little energy as he can."
        return BotOrder(monster.side, Intercept(by=monster.id), why)
    most, step = state.strongest_breath(monster), species.intercept_energy_per_bonus
    energy = max(1, most // step * step)
    if points := min(healable_points(state, monster), monster.energy - energy, 6 * dice + 1 - monster.body):
        why = "The blast could kill him as he is."
        return BotOrder(monster.side, Heal(monster=monster.id, points=points), why)
    why = f"The blast would kill him {percent(danger)} of the time."
    return BotOrder(monster.side, Intercept(by=monster.id, energy=energy), why)
