"""OG-20, GZ-17: the attacks of an overrun's round, and the usual one to make."""

from collections.abc import Iterator, Mapping

from assistant.engine.objections import Refusal
from assistant.games.ogre import facts, fire, weapons
from assistant.games.ogre.combat import D_IS_X, Attack, aim
from assistant.games.ogre.commands import OverrunFire
from assistant.games.ogre.rulebook import Terrain
from assistant.games.ogre.state import TREADS, Monster, Overrun, State, owner_of, part_of
from assistant.games.ogre.weapons import Weapon, weapon


def current(state: State) -> Overrun:
    if state.overrun is None:
        raise Refusal("no_overrun", "No overrun is being fought.")
    return state.overrun


def shots_left(state: State, gun: Weapon) -> int:
    """In this round. A rack fires once a turn, and a heavy weapon takes its squad's shot."""
    fired = current(state).fired
    if gun.part and state.kind(gun.unit).is_infantry:
        return max(0, min(gun.shots, gun.unit.squads - fired.get(gun.unit.id, 0)))
    if gun.is_spent_by_firing:
        return 0 if gun.unit.rams and gun.id in fired else gun.left
    return max(0, gun.shots - fired.get(gun.id, 0))


def strength_of(state: State, gun: Weapon, shots: int, target: str, stated: Mapping[str, Terrain]) -> float:
    """Infantry, Ogres' weapons, AP guns and lasers fire at double strength, and disabled units at half."""
    kind = state.kind(gun.unit)
    if weapons.is_swamped(state, gun.unit, stated):
        return 0
    is_doubled = not kind.is_infantry if gun.part else kind.is_infantry or bool(kind.laser)
    strength = gun.attack * shots if gun.part else kind.overrun_attack or gun.attack * shots
    share = weapons.share_that_tells(state, gun, target, in_overrun=True)
    return strength * share * (2 if is_doubled else 1) / (2 if gun.unit.is_disabled else 1)


def volley_of(state: State, command: OverrunFire) -> fire.Volley:
    guns = [weapon(state, firer) for firer in command.firers if firer not in state.monsters]
    return fire.shared_among_squads(
        state,
        {gun.id: weapons.shots_taken(state, gun, command.shots, shots_left(state, gun)) for gun in guns},
        command.shots,
    )


def attack_of(state: State, command: OverrunFire) -> Attack:
    """Only the side that did not move in keeps its cover. A D is an X, but not against Ogres or monsters."""
    target, monster = command.target, state.monsters.get(command.firers[0])
    volley = volley_of(state, command)

    def shares_on(thing: str) -> list[tuple[str, float]]:
        if monster:
            is_quenched = command.breath and weapons.is_submerged(state, thing)
            return [(monster.id, 0 if is_quenched else command.breath or state.species(monster).stomp)]
        return [
            (firer, strength_of(state, weapon(state, firer), shots, thing, command.terrain))
            for firer, shots in volley.items()
        ]

    by = shares_on(target)

    def strength_on(thing: str) -> float:
        return sum(share for _, share in (by if thing == target else shares_on(thing)))

    attack = aim(
        state,
        target,
        strength_on(target),
        facts.terrain_of(state, target, command.terrain),
        one_squad=not (monster and state.rules.house.monster_hits_groups) or command.one_squad,
        has_cover=owner_of(target) in current(state).holders,
        strength_on=strength_on,
        by=by,
    )
    return attack.read_as(D_IS_X, "GZ-17" if monster else "OG-20")


def ready_monsters(state: State) -> list[Monster]:
    overrun = current(state)
    return [
        state.monsters[model]
        for model in overrun.firing
        if model in state.monsters and model not in overrun.fired
    ]


def ready_guns(state: State) -> list[Weapon]:
    guns = []
    for unit in (state.units[model] for model in current(state).firing if model in state.units):
        kind = state.kind(unit)
        guns += [weapon(state, unit.id)] * bool(kind.overrun_attack and not kind.attack)
        guns += weapons.weapons_of(state, unit)
    return [gun for gun in guns if shots_left(state, gun)]


def breaths_of(state: State, monster: Monster) -> range:
    most = 0 if monster.travel.is_submerged else state.strongest_breath(monster)
    return range(1, most + 1)


def kind_of(state: State, target: str) -> str:
    return f"{state.model(owner_of(target)).kind}/{part_of(target) or ''}"


def targets_in(state: State) -> list[str]:
    """Those of the kind that this side last attacked come first, and then the best armed."""
    overrun = current(state)
    last = overrun.last_kinds.get("movers" if overrun.movers_fire else "holders")

    def appeal(target: str) -> tuple[bool, float]:
        threat = 0.0
        if owner_of(target) in state.units and part_of(target) != TREADS:
            gun = weapon(state, target)
            threat = strength_of(state, gun, 1 if gun.part else gun.shots, overrun.firing[0], {})
        return (kind_of(state, target) == last, -1 if part_of(target) == TREADS else threat)

    return sorted(
        (part for model in overrun.targets for part in state.targets_on(model)), key=appeal, reverse=True
    )


def usual_attack(
    state: State, stated: Mapping[str, Terrain], target: str | None = None, *, units_only: bool = False
) -> OverrunFire | None:
    """None if nothing can harm. A monster attacks alone, and breathes only where a stomp can do nothing."""
    guns = ready_guns(state)
    if not guns and not ready_monsters(state):
        return None
    targets = targets_in(state)
    options = _options(state, dict(stated), guns, [target] if target else targets, len(targets) > 1)
    allowed = (option for option in options if not (units_only and option.firers[0] in state.monsters))
    return next((option for option in allowed if attack_of(state, option).can_harm), None)


def _options(
    state: State, stated: dict[str, Terrain], guns: list[Weapon], targets: list[str], is_sparing: bool
) -> Iterator[OverrunFire]:
    for monster in ready_monsters(state):
        for breath in (None, *breaths_of(state, monster)):
            for target in targets:
                for one_squad in (current(state).last_one_squad, True):
                    yield OverrunFire(
                        firers=(monster.id,),
                        target=target,
                        one_squad=one_squad,
                        breath=breath,
                        terrain=stated,
                    )
    for pool in ([gun for gun in guns if not gun.is_spent_by_firing], guns):
        for target in targets:
            if useful := [gun for gun in pool if strength_of(state, gun, 1, target, stated)]:
                yield _combined(
                    state,
                    useful,
                    OverrunFire(firers=(useful[0].id,), target=target, terrain=stated),
                    is_sparing,
                )


def _combined(state: State, guns: list[Weapon], attack: OverrunFire, is_sparing: bool) -> OverrunFire:
    """All that may combine, or with other targets waiting, just enough to be sure of this one."""
    first = guns[0]
    if part_of(attack.target) == TREADS:
        return attack.model_copy(update={"firers": (first.id,), "shots": {first.id: 1} if first.part else {}})
    is_alone = state.kind(first.unit).fires_alone
    is_sparing = is_sparing and _can_be_sure(state, attack.target)
    shots: dict[str, int] = {}
    for gun in guns:
        if gun.unit.id != first.unit.id and (is_alone or state.kind(gun.unit).fires_alone):
            continue
        if gun.part and state.kind(gun.unit).is_infantry:
            shots.pop(gun.unit.id, None)
        most = shots_left(state, gun)
        for number in range(1, most + 1) if gun.part else (most,):
            shots[gun.id] = number
            if is_sparing and "NE" not in attack_of(state, _with_shots(attack, shots)).results:
                return _with_shots(attack, shots)
    return _with_shots(attack, shots)


def _can_be_sure(state: State, target: str) -> bool:
    """A monster and a laser have no defence to beat: the more strength, the more harm."""
    return target not in state.monsters and state.points_left(target) is None


def _with_shots(attack: OverrunFire, shots: Mapping[str, int]) -> OverrunFire:
    return attack.model_copy(update={"firers": tuple(shots), "shots": dict(shots)})
