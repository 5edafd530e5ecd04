"""Chooses the attacks in an overrun, and estimates who wins one, by fighting it out on the combat table.

The trials use dice of their own, which are the same every time and have nothing to do with the game's.
"""

import random
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from assistant.games.ogre.bots import prizes
from assistant.games.ogre.bots.battlefield import RAM_STRENGTH
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import weapons
from assistant.games.ogre.rules.combat.attack import build_attack, defence_of
from assistant.games.ogre.rules.combat.overrun_attacks import strength_of
from assistant.games.ogre.rules.state import TREADS, State, Unit, part_of

TRIALS, MOST_ROUNDS = 20, 40
# A target is this many points more urgent for each point of strength that it could fire back.
THREAT = 2


class Shot(NamedTuple):
    """One shot, at its strength in an overrun. One that is not `lasting` is made in the first round only."""

    strength: float
    gun: str
    is_antipersonnel: bool
    is_lasting: bool = True


class Fighter(NamedTuple):
    """A vehicle, or a number of squads, weapons or treads. `worth`, `defence` and `shots` are for each."""

    id: str
    number: int
    worth: float
    defence: float
    shots: tuple[Shot, ...]
    is_soft: bool = False


class Table(NamedTuple):
    """For each column, the best first: its odds, and the faces that destroy a unit and an Ogre's part."""

    columns: tuple[tuple[float, int, int], ...]
    tread_faces: int
    unarmed_rounds: int


class Pick(NamedTuple):
    target: int
    shots: tuple[Shot, ...]
    faces: int


Team = tuple[Fighter, ...]


def table_of(state: State) -> Table:
    def hits(results: Sequence[str]) -> tuple[int, int]:
        return 6 - results.count("NE"), 6 - results.count("NE") - results.count("D")

    rules = state.rules
    columns = tuple((column.ratio, *hits(column.results)) for column in reversed(rules.columns))
    return Table(columns, hits(rules.column(rules.tread_odds).results)[1], rules.unarmed_rounds)


def team_of(state: State, side: str, units: Sequence[Unit], *, has_cover: bool) -> Team:
    """Lists the fighters among these units and their riders, as `side` values them."""
    aboard = {each.id: each for unit in units for each in state.units_sharing_die(unit.id)}
    return tuple(each for unit in aboard.values() for each in _fighters(state, side, unit, has_cover))


def shot_of(state: State, gun: weapons.Weapon) -> Shot:
    """Gives one of a weapon's shots. An AP gun is doubled like a battery, against what it can harm at all."""
    strength = 2 * gun.attack if gun.is_antipersonnel else strength_of(state, gun, 1, gun.unit.id, {})
    return Shot(strength, gun.id, gun.is_antipersonnel, not gun.is_spent_by_firing)


def _fighters(state: State, side: str, unit: Unit, has_cover: bool) -> Iterator[Fighter]:
    kind, guns = state.kind(unit), weapons.weapons_of(state, unit)
    terrain = map_facts.terrain_of(state, unit.id, {}) if has_cover else "clear"
    if not kind.is_ogre:
        shots = tuple(shot_of(state, gun) for gun in guns for _ in range(gun.shots // unit.squads))
        defence = defence_of(state.rules, kind, 1, terrain, has_hard_cover=has_cover and unit.has_hard_cover)
        worth = round(prizes.stake(state, side, unit) / unit.squads, 1)
        defence = defence or unit.structure_points // 4
        yield Fighter(unit.id, unit.squads, worth, defence, shots, weapons.is_soft_target(state, unit.id))
        return
    has_batteries = any(not (gun.is_antipersonnel or gun.is_spent_by_firing) for gun in guns)
    for gun in guns:
        fired = () if gun.is_spent_by_firing and has_batteries else (shot_of(state, gun),)
        worth = round(prizes.stake(state, side, unit, part_of(gun.id)), 1)
        yield Fighter(gun.id, gun.shots, worth, build_attack(state, gun.id, 1, terrain).defence or 0, fired)
    if unit.treads:
        yield Fighter(f"{unit.id}/{TREADS}", unit.treads, prizes.stake(state, side, unit, TREADS), 0, ())
        if has_cover and not has_batteries:
            rams = (Shot(RAM_STRENGTH, unit.id, False, False),) * (state.rules.ramming.per_turn - unit.rams)
            yield Fighter(unit.id, 1, 0, 0, rams)


def best_attack(
    table: Table, shots: Sequence[Shot], targets: Team, standing: Sequence[bool], has_soft: bool
) -> Pick | None:
    """Picks the attack that does the most for its strength. `has_soft` says if AP guns can harm its side."""
    best, best_rate = None, 0.0
    ordered = sorted(shots, key=lambda shot: (not shot.is_antipersonnel, shot.strength))
    for index, target in enumerate(targets):
        usable = [shot for shot in ordered if shot.strength and (target.is_soft or not shot.is_antipersonnel)]
        usable = [shot for shot in usable if shot.is_lasting or part_of(shot.gun) or not target.is_soft]
        if not (standing[index] and usable and target.worth):
            continue
        part = part_of(target.id)
        if part == TREADS:
            if (rate := target.worth * table.tread_faces / 6) > best_rate and usable[-1].strength >= 1:
                best, best_rate = Pick(index, (usable[-1],), table.tread_faces), rate
            continue
        threat = sum(shot.strength for shot in target.shots if has_soft or not shot.is_antipersonnel)
        # An Ogre's last guns are best left if they are harmless, since without them it may drive off.
        urgency = target.worth + THREAT * threat if threat or not part else target.worth / 4
        groups = [(shot,) for shot in dict.fromkeys(usable)]
        for group in (*groups, *(tuple(usable[:count]) for count in range(2, len(usable) + 1))):
            strength = sum(shot.strength for shot in group)
            column = next(each for each in table.columns if strength >= each[0] * target.defence)
            faces = column[2] if part else column[1]
            if faces and (rate := urgency * faces / 6 / strength) >= best_rate:
                best, best_rate = Pick(index, group, faces), rate
            if faces == 6 and group[1:]:
                break
    return best


@lru_cache(maxsize=2000)
def mean_losses(table: Table, movers: Team, holders: Team) -> tuple[float, float]:
    """Estimates the points that the movers and the holders each lose in an overrun."""
    teams, dice, lost = (movers, holders), random.Random(0), [0.0, 0.0]
    has_soft = [any(each.is_soft for each in team) for team in teams]

    @cache
    def choose(firing: int, shots: tuple[Shot, ...], standing: tuple[bool, ...]) -> Pick | None:
        return best_attack(table, shots, teams[1 - firing], standing, has_soft[firing])

    for _ in range(TRIALS):
        left, idle, unarmed = [[each.number for each in team] for team in teams], 0, [0, 0]
        for half in range(2 * MOST_ROUNDS):
            firing = 1 - half % 2
            targets, standing = teams[1 - firing], left[1 - firing]
            shots = _shots_of(teams[firing], left[firing], is_first_round=half < 2)
            unarmed[firing] += not _shots_of(targets, standing, is_first_round=False)
            idle += 1
            while shots and (pick := choose(firing, tuple(shots), tuple(map(bool, standing)))):
                idle, target = 0, targets[pick.target]
                for shot in pick.shots:
                    shots.remove(shot)
                if dice.random() * 6 < pick.faces:
                    number = int(pick.shots[0].strength) if part_of(target.id) == TREADS else 1
                    number = min(number, standing[pick.target])
                    standing[pick.target] -= number
                    lost[1 - firing] += number * target.worth
            has_driven_off = unarmed[firing] >= table.unarmed_rounds and any(
                part_of(each.id) for each in targets
            )
            if idle >= 2 or has_driven_off or not any(standing):
                break
    return lost[0] / TRIALS, lost[1] / TRIALS


def _shots_of(team: Team, left: Sequence[int], *, is_first_round: bool) -> list[Shot]:
    return [
        shot
        for fighter, number in zip(team, left, strict=True)
        for shot in fighter.shots * number
        if is_first_round or shot.is_lasting
    ]
