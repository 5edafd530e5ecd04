"""Groups guns to fire at a monster: by the exact plan if a kill is near, and otherwise by rule of thumb."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from assistant.engine.formatting import percent
from assistant.games.ogre.bots import deny_food
from assistant.games.ogre.bots.order import BotOrder
from assistant.games.ogre.bots.target_values import mean_drain
from assistant.games.ogre.bots.temperament import temperament_of
from assistant.games.ogre.odds.fire_plan import FirePlan
from assistant.games.ogre.odds.target_monster import TargetMonster
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.combat.weapons import Weapon
from assistant.games.ogre.rules.rulebook.stats import Rulebook, Terrain
from assistant.games.ogre.rules.state import Monster, State

MAX_GUNS_PLANNED = 8


@dataclass(frozen=True, slots=True)
class GunShots:
    """Shots from one weapon: `number` of them, or all that it has left. `each` is one shot's strength."""

    weapon: Weapon
    each: float
    number: int | None = None

    @property
    def shots(self) -> int:
        return self.number or self.weapon.left

    @property
    def strength(self) -> float:
        return self.each * self.shots

    def shot_by_shot(self) -> list["GunShots"]:
        return [replace(self, number=1)] * self.shots


def fire_command(target: str, guns: Sequence[GunShots], *, one_by_one: bool = False) -> Fire:
    shots = Counter[str]()
    for gun in guns:
        shots[gun.weapon.id] += gun.shots
    return Fire(firers=tuple(shots), target=target, shots=shots, one_by_one=one_by_one)


def volley_at(state: State, side: str, monster: Monster, guns: list[GunShots]) -> BotOrder | None:
    """Orders fire at a monster: a killing attack if possible, else one big attack or many small ones.

    A beginner does not think of combining fire until the monster is nearly dead.
    """
    temperament = temperament_of(state, side)
    if not guns:
        return deny_food.shoot_reactor(state, side, monster) if temperament.is_expert else None
    species, total = state.species(monster), sum(gun.strength for gun in guns)
    if temperament.is_beginner and monster.body > species.massed_strength:
        return _one_by_one(side, monster, guns, "Every gun in range takes its shot.")
    reserve = monster.body + monster.energy
    is_healed = monster.body == min(reserve, species.body)
    if is_healed and total >= monster.body and len(guns) <= MAX_GUNS_PLANNED:
        terrain = map_facts.terrain_of(state, monster.id, {})
        strengths = tuple(gun.strength for gun in guns)
        rules = _HashableRules(state.rules.packed, state.rules)
        if plan := _first_planned_attack(rules, monster.kind, terrain, strengths, reserve):
            chosen, kill = plan
            why = f"The exact plan kills him {percent(kill)} of the time."
            return BotOrder(side, fire_command(monster.id, [guns[index] for index in chosen]), why)
    if total >= monster.body:
        enough = max(monster.body, species.massed_strength if total >= species.massed_strength else 0)
        return BotOrder(side, fire_command(monster.id, _fewest_shots(guns, enough)), "A hit would kill him.")
    if massed := _massed_group(state, monster, guns):
        why = f"A strength of {species.massed_strength} or more hits at better odds."
        return BotOrder(side, fire_command(monster.id, massed), why)
    alone = [_split_if_better(state, monster, gun) for gun in guns]
    alone = [gun for gun in alone if mean_drain(state.rules, species, gun.strength) > 0]
    return _one_by_one(side, monster, alone, "One by one, they feed him the least.") if alone else None


def _one_by_one(side: str, monster: Monster, guns: list[GunShots], why: str) -> BotOrder:
    return BotOrder(side, fire_command(monster.id, guns, one_by_one=len(guns) > 1), why)


def _split_if_better(state: State, monster: Monster, gun: GunShots) -> GunShots:
    """Fires a single shot if that drains the monster more, since it absorbs nothing from a weak hit."""
    species = state.species(monster)
    by_shots = gun.shots * mean_drain(state.rules, species, gun.each)
    return replace(gun, number=1) if by_shots > mean_drain(state.rules, species, gun.strength) + 1e-9 else gun


def _massed_group(state: State, monster: Monster, guns: list[GunShots]) -> list[GunShots]:
    """Combines the guns that are weakest alone into one attack. Returns none if combining gains nothing."""
    rules, species = state.rules, state.species(monster)
    if sum(gun.strength for gun in guns) < species.massed_strength:
        return []

    def apart(gun: GunShots) -> float:
        return max(gun.shots * mean_drain(rules, species, gun.each), mean_drain(rules, species, gun.strength))

    rate = mean_drain(rules, species, species.massed_strength) / max(1, species.massed_strength)
    group: list[GunShots] = []
    for gun in sorted(guns, key=lambda gun: apart(gun) / gun.strength):
        if apart(gun) < rate * gun.strength or sum(each.strength for each in group) < species.massed_strength:
            group.append(gun)
    together = mean_drain(rules, species, sum(gun.strength for gun in group))
    return group if together > sum(map(apart, group)) else []


def _fewest_shots(guns: list[GunShots], strength: float) -> list[GunShots]:
    """Picks just enough shots to make up that strength, the strongest first."""
    shots = sorted((shot for gun in guns for shot in gun.shot_by_shot()), key=lambda shot: -shot.each)
    group: list[GunShots] = []
    while (short := strength - sum(shot.each for shot in group)) > 0:
        weakest_enough = max((index for index, shot in enumerate(shots) if shot.each >= short), default=0)
        group.append(shots.pop(weakest_enough))
    return group


@dataclass(frozen=True, slots=True)
class _HashableRules:
    """Wraps a rulebook so that it can be the key of a cache."""

    packed: bytes
    book: Rulebook = field(compare=False)


@lru_cache(maxsize=4096)
def _first_planned_attack(
    rules: _HashableRules, kind: str, terrain: Terrain, strengths: tuple[float, ...], reserve: int
) -> tuple[tuple[int, ...], float] | None:
    plan = FirePlan(TargetMonster(rules.book, rules.book.monsters[kind], terrain), strengths, [reserve])
    choice = plan.choice(plan.start)
    return (tuple(choice.guns), plan.best_kill(reserve)) if choice else None
