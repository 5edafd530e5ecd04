"""OG-19, OG-20, GZ-17: overruns, round by round. The state holds whose round it is."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from assistant.engine.objections import Objection, Refusal
from assistant.engine.steps import Step
from assistant.engine.words import listed
from assistant.games.ogre import facts, timing
from assistant.games.ogre.breath import energy_objections, pay_for_breath
from assistant.games.ogre.combat import D_IS_X, Attack, aim
from assistant.games.ogre.commands import EndOverrun, FightOut, OverrunFire, OverrunPass, StartOverrun
from assistant.games.ogre.damage import resolve_all
from assistant.games.ogre.fire import all_shots, describe, require_shots_by_firers, shots_taken, strength_of
from assistant.games.ogre.monster import pauses_to_heal
from assistant.games.ogre.rulebook import Terrain
from assistant.games.ogre.state import Model, Monster, Overrun, State, Unit

# A fight that is rolled out stops here, so that one step is never endless. Another tap carries on.
MOST_ATTACKS_IN_A_STEP = 500


def current(state: State) -> Overrun:
    if state.overrun is None:
        raise Refusal("no_overrun", "No overrun is being fought.")
    return state.overrun


def shots_left(state: State, model: Model) -> int:
    shots = 1 if isinstance(model, Monster) else all_shots(state, model)
    return max(0, shots - current(state).fired.get(model.id, 0))


def unit_strength(state: State, unit: Unit, shots: int) -> float:
    """Infantry fire at double strength, and disabled units at half."""
    kind = state.kind(unit)
    strength = kind.overrun_attack or strength_of(state, unit, shots)
    return strength * (2 if kind.is_infantry else 1) / (2 if unit.is_disabled else 1)


def _shots(state: State, command: OverrunFire, model: Model) -> int:
    if isinstance(model, Monster):
        return 1
    return shots_taken(state, model, command.shots, shots_left(state, model))


def attack_of(state: State, command: OverrunFire) -> Attack:
    """Only the side that did not move in keeps its cover. A D counts as an X, but not against a monster."""
    firers = [state.model(firer) for firer in command.firers]
    strength = sum(
        (command.breath or state.species(firer).stomp)
        if isinstance(firer, Monster)
        else unit_strength(state, firer, _shots(state, command, firer))
        for firer in firers
    )
    target = state.model(command.target)
    is_holding = target.id in current(state).holders
    terrain = facts.terrain_of(state, target.id, command.terrain) if is_holding else "clear"
    by_monster = isinstance(firers[0], Monster)
    may_hit_group = by_monster and state.rules.house.monster_hits_groups and not command.one_squad
    one_squad = isinstance(target, Unit) and target.squads > 1 and not may_hit_group
    attack = aim(state, target.id, strength, terrain, one_squad=one_squad)
    return attack.read_as(D_IS_X, "GZ-17" if by_monster else "OG-20")


def ready_firers(state: State) -> list[Model]:
    return [
        model
        for model in map(state.model, current(state).firing)
        if shots_left(state, model) and (isinstance(model, Monster) or unit_strength(state, model, 1))
    ]


def usual_attack(state: State, terrain: Mapping[str, Terrain]) -> OverrunFire | None:
    """All combined, at the same kind of target as before or else the best armed. None if nothing can harm.

    A monster attacks alone. He stomps, and breathes only where a stomp can do nothing.
    """
    overrun, firers = current(state), ready_firers(state)
    attackers: list[tuple[tuple[str, ...], int | None]] = [
        ((monster.id,), breath)
        for monster in firers
        if isinstance(monster, Monster)
        for breath in (None, *range(1, min(monster.energy, state.species(monster).breath_energy) + 1))
    ]
    if units := tuple(firer.id for firer in firers if isinstance(firer, Unit)):
        attackers.append((units, None))

    def appeal(target: Model) -> tuple[bool, float]:
        armed = unit_strength(state, target, all_shots(state, target)) if isinstance(target, Unit) else 0
        return (target.kind == overrun.last_kind, armed)

    targets = sorted(map(state.model, overrun.targets), key=appeal, reverse=True)
    options = (
        OverrunFire(firers=ids, target=target.id, one_squad=one_squad, breath=breath, terrain=dict(terrain))
        for ids, breath in attackers
        for target in targets
        for one_squad in (overrun.last_one_squad, True)
    )
    return next((option for option in options if attack_of(state, option).can_harm), None)


def settle(state: State, step: Step) -> State:
    """Drops the fallen, hands the round over once a side has no useful shot left, and ends the fight."""
    if not all(map(state.is_on_board, state.halted)):
        halted = {model: goal for model, goal in state.halted.items() if state.is_on_board(model)}
        state = replace(state, halted=halted)
    if state.overrun is None:
        return state
    movers = tuple(filter(state.is_on_board, state.overrun.movers))
    holders = tuple(filter(state.is_on_board, state.overrun.holders))
    if not movers or not holders:
        step.note("The overrun is over.", "OG-20")
        return replace(state, overrun=None)
    state = replace(state, overrun=replace(state.overrun, movers=movers, holders=holders))
    for _ in ("the rest of this round", "the other side's", "this side's next"):
        if usual_attack(state, {}):
            return state
        state = _next_round(state)
    step.note("Neither side can harm the other, so the overrun ends.", "OG-20")
    return replace(state, overrun=None)


def _next_round(state: State) -> State:
    overrun = current(state)
    number = overrun.round + overrun.movers_fire
    return replace(
        state, overrun=replace(overrun, movers_fire=not overrun.movers_fire, round=number, fired={})
    )


def begin(state: State, movers: Sequence[str], holders: Sequence[str], step: Step) -> State:
    has_monster = any(model in state.monsters for model in (*movers, *holders))
    moving, holding = listed(map(state.name, movers)), listed(map(state.name, holders))
    step.log(f"Overrun: {moving} into {holding}.", "GZ-2" if has_monster else "OG-19")
    return replace(state, overrun=Overrun(tuple(movers), tuple(holders)))


def require_two_sides(state: State, movers: Sequence[str], holders: Sequence[str]) -> None:
    state.require_on_board(*movers, *holders)
    if {state.model(mover).side for mover in movers} & {state.model(holder).side for holder in holders}:
        raise Refusal("bad_target", "An overrun needs enemies on its two sides.")


def start_objections(state: State, command: StartOverrun) -> Iterator[Objection]:
    require_two_sides(state, command.movers, command.holders)
    if state.overrun and not state.overrun.has_begun:
        return
    yield from timing.unfinished(state)
    # Those that were only drawn in need not be able to move.
    movers = [state.model(mover) for mover in command.movers]
    able = [
        mover
        for mover in movers
        if timing.full_move(state, mover) and not (isinstance(mover, Unit) and mover.is_disabled)
    ]
    yield from timing.to_acting(state, able or movers, *timing.MOVING)
    yield from timing.immobile(state, able or movers)


def start(state: State, command: StartOverrun, step: Step) -> State:
    """The players say who touches. Until the first shot, this also corrects what the map suggested."""
    return begin(state, command.movers, command.holders, step)


def fire_objections(state: State, command: OverrunFire) -> Iterator[Objection]:
    overrun = current(state)
    for model in (*command.firers, command.target):
        if model not in (*overrun.movers, *overrun.holders):
            raise Refusal("not_in_overrun", f"{state.name(model)} is not in this overrun.")
    require_two_sides(state, command.firers, [command.target])
    require_shots_by_firers(command.shots, command.firers)
    firers = [state.model(firer) for firer in command.firers]
    monsters = [firer for firer in firers if isinstance(firer, Monster)]
    if (monsters and len(firers) > 1) or (command.breath and not monsters):
        raise Refusal("bad_command", "Only a monster breathes, and he attacks alone.")
    if command.firers[0] not in overrun.firing:
        yield Objection("wrong_round", "OG-20", "It is the other side’s fire round.")
    for firer in firers:
        if _shots(state, command, firer) > shots_left(state, firer):
            yield Objection("already_fired", "OG-20", f"{state.name(firer.id)} has fired in this round.")
    if command.breath:
        yield from energy_objections(state, monsters[0], command.breath, "GZ-14")


def fire(state: State, command: OverrunFire, step: Step) -> State:
    overrun, attack = current(state), attack_of(state, command)
    fired = dict(overrun.fired)
    for firer in command.firers:
        fired[firer] = min(fired.get(firer, 0) + _shots(state, command, state.model(firer)), 1000)
    overrun = replace(overrun, fired=fired, has_begun=True)
    if command.target in state.units:
        overrun = replace(
            overrun, last_kind=state.units[command.target].kind, last_one_squad=command.one_squad
        )
    attacker = command.firers[0]
    victim = f"{'a squad of ' if attack.one_squad else ''}{state.name(command.target)}"
    if command.breath:
        state, paid = pay_for_breath(state, attacker, command.breath)
        label = f"{state.name(attacker)} breathes {command.breath} at {victim} ({paid})"
    elif attacker in state.monsters:
        label = f"{state.name(attacker)} stomps {victim}"
    else:
        label = describe(state, command.firers, attack)
    return resolve_all(replace(state, overrun=overrun), [(label, attack)], step)


def pass_round(state: State, command: OverrunPass, step: Step) -> State:
    overrun = current(state)
    step.log(f"No more fire from {listed(map(state.name, overrun.firing))} in this round.", "OG-20")
    return _next_round(replace(state, overrun=replace(overrun, has_begun=True)))


def fight_out(state: State, command: FightOut, step: Step) -> State:
    step.log(f"The overrun is fought out from round {current(state).round}.", "OG-20")
    before = state
    for _ in range(MOST_ATTACKS_IN_A_STEP):
        state = settle(state, step)
        attack = usual_attack(state, command.terrain) if state.overrun else None
        if attack is None:
            break
        if (monster := before.monsters.get(attack.target)) and pauses_to_heal(
            state, monster.id, monster.body, attack_of(state, attack).damage, step
        ):
            break
        state = fire(state, attack, step)
    return state


def end_objections(state: State, command: EndOverrun) -> Iterator[Objection]:
    if current(state).has_begun:
        yield Objection("overrun_unfinished", "OG-20", "An overrun is fought until one side is gone.")


def end(state: State, command: EndOverrun, step: Step) -> State:
    step.log(
        "The overrun is broken off." if current(state).has_begun else "No contact on the table.", "OG-20"
    )
    return replace(state, overrun=None)
