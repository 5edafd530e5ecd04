"""Advises on fire at an Ogre."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from assistant.engine.advice import (
    Advice,
    AdviceTable,
    Chart,
    Statistic,
    Suggestion,
    as_chances,
    distribution_chart,
    move_chart,
)
from assistant.engine.formatting import counted, listed, mean, percent
from assistant.engine.models import Id, suggest_or_list
from assistant.engine.objections import Refusal
from assistant.engine.text import inches, say
from assistant.games.ogre.advice.question import OddsQuestion
from assistant.games.ogre.odds import fire_at_ogre
from assistant.games.ogre.odds.fire_at_ogre import (
    GunAtOgre,
    OgreFirePlan,
    PlannedAttack,
    TargetOgre,
    plan_ogre_fire,
)
from assistant.games.ogre.rules.combat import lasers, weapons
from assistant.games.ogre.rules.combat.fire import Fire, Volley
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.rulebook.stats import Rulebook, Terrain
from assistant.games.ogre.rules.state import TREADS, State, owner_of, part_of

Strength = Annotated[int, Field(ge=1, le=1000)]
MAX_ROWS = 12
MAX_NAMES = 12


class OgreQuestion(OddsQuestion):
    """Asks what `guns` of these strengths do to an Ogre. `aim` is a kind of weapon, or "treads"."""

    guns: Annotated[tuple[Strength, ...], Field(min_length=1, max_length=600)] = (4, 4, 3, 3, 2)
    ogre: Id = "mark-5"
    aim: Id | None = None
    treads: Annotated[int, Field(ge=0, le=200)] | None = None
    terrain: Terrain = "clear"
    hard_cover: bool = False

    def advice(self, rules: Rulebook) -> Advice:
        kinds = {key: kind for key, kind in rules.units.items() if kind.is_ogre}
        if (kind := kinds.get(self.ogre)) is None:
            raise Refusal("unknown_id", f"There is no Ogre “{self.ogre}”{suggest_or_list(self.ogre, kinds)}")
        treads = kind.treads if self.treads is None else self.treads
        if treads > kind.treads:
            raise Refusal("bad_number", f"The {kind.name} has at most {kind.treads} treads, not {treads}.")
        target = TargetOgre(rules, kind, kind.weapons, treads, self.terrain, self.hard_cover)
        part = self.aim or next(iter(target.left), TREADS)
        if part not in target.left:
            hint = suggest_or_list(part, target.left)
            raise Refusal("bad_target", f"The {kind.name} has no “{part}”{hint}")
        guns = [GunAtOgre(str(index), strength) for index, strength in enumerate(self.guns)]
        plans = {each: plan_ogre_fire(target, each, guns) for each in target.left}
        return _advice(kind.name, target, part, plans, lambda gun: str(self.guns[int(gun)]))


def ogre_advice(state: State, volley: Volley, target: str, stated: StatedFacts) -> Advice | None:
    """Advises on a volley at an Ogre's part. Returns None if that part is gone, or there are no guns."""
    ogre, part = state.units.get(owner_of(target)), part_of(target)
    if not (volley and ogre and part and ogre.is_active and target in state.targets_on(ogre.id)):
        return None
    aimed, guns = (
        fire_at_ogre.target_ogre(state, target, stated),
        fire_at_ogre.guns_at_ogre(state, volley, target),
    )
    plans = {each: plan_ogre_fire(aimed, each, guns) for each in aimed.left}
    advice = _advice(state.name(ogre.id), aimed, part, plans, lambda gun: weapons.label_of(state, gun))
    advice = replace(advice, notes=(*advice.notes, *_game_notes(state, volley, guns, target)))
    if advice.suggestion is None:
        return advice
    first = plans[part].attacks[0].volley
    command = Fire(
        firers=tuple(first), target=target, shots=first, ranges=stated.ranges, terrain=stated.terrain
    )
    return replace(advice, suggestion=replace(advice.suggestion, command=command))


def _game_notes(state: State, volley: Volley, guns: Sequence[GunAtOgre], target: str) -> Iterator[str]:
    if idle := len(volley) - len(guns):
        yield f"Left out, as fired or unable to harm it: {counted(idle, 'weapon')}."
    if weapons.is_submerged(state, target):
        yield "It is submerged, so what can reach it fires at half strength."
    missiles = [gun.unit for each in guns if (gun := weapons.weapon(state, each.id)).is_missile]
    if missiles and lasers.enemy_lasers(state, missiles[0].side):
        yield "A laser’s shot at a missile is not counted."
    yield "Spillover on guns that have yet to fire is not counted."


def _advice(
    ogre: str, target: TargetOgre, part: str, plans: Mapping[str, OgreFirePlan], label: Callable[[str], str]
) -> Advice:
    plan, name = plans[part], TREADS if part == TREADS else target.rules.parts[part].name
    figures, charts = _tread_results(target, plan) if part == TREADS else _weapon_results(name, plan)
    first = plan.attacks[0] if plan.attacks else None
    return Advice(
        f"Fire at the {ogre}: {name}",
        figures,
        Suggestion(f"Fire {_firers(first, label)}: {first.strength:g} at {first.odds}.") if first else None,
        charts,
        (_part_table(target, plans), *([_attack_table(plan, label)] if first else [])),
        tuple(_notes(target, plan)),
        plan.is_best,
        {
            "aim": part,
            **_data(plan),
            "attacks": [_attack_data(attack, label) for attack in plan.attacks],
            "move": {f"{move:g}": chance for move, chance in _moves(target, plan).items()},
            "parts": {each: _data(other) for each, other in plans.items()},
        },
    )


def _weapon_results(name: str, plan: OgreFirePlan) -> tuple[tuple[Statistic, ...], tuple[Chart, ...]]:
    figures = Statistic("Strips at least one", plan.chance), Statistic("Stripped", plan.mean_lost, "mean")
    return figures, (distribution_chart(f"Stripped: {name}", "Number destroyed", plan.lost),)


def _tread_results(target: TargetOgre, plan: OgreFirePlan) -> tuple[tuple[Statistic, ...], tuple[Chart, ...]]:
    slower, moves = target.move_with(target.treads - plan.needed), _moves(target, plan)
    figures = (
        Statistic(say("Slows it to {}", inches(slower)), plan.chance),
        Statistic("Treads lost", plan.mean_lost, "mean"),
        Statistic("Stops it", moves.get(0, 0.0)),
    )
    left = {target.treads - lost: chance for lost, chance in plan.lost.items()}
    return figures, (distribution_chart("Treads afterwards", "Treads", left), move_chart(moves))


def _moves(target: TargetOgre, plan: OgreFirePlan) -> dict[float, float]:
    moves = defaultdict[float, float](float)
    for lost, chance in plan.lost.items():
        moves[target.move_with(target.treads - lost * (plan.part == TREADS))] += chance
    return as_chances(moves)


def _firers(attack: PlannedAttack, label: Callable[[str], str]) -> str:
    shots = Counter[str]()
    for gun, count in attack.volley.items():
        shots[label(gun)] += count
    names = [name if count == 1 else f"{name} ×{count}" for name, count in shots.items()]
    others = len(names) - MAX_NAMES
    return listed([*names[:MAX_NAMES], f"{others} more"] if others > 0 else names)


def _part_table(target: TargetOgre, plans: Mapping[str, OgreFirePlan]) -> AdviceTable:
    rows = tuple(
        (
            "Treads" if part == TREADS else target.rules.parts[part].word,
            str(target.left[part]),
            ("" if plan.is_best else "at least ") + percent(plan.chance),
            mean(plan.mean_lost),
            str(len(plan.attacks)),
        )
        for part, plan in plans.items()
    )
    head = ("Part", "Left", "Strips or slows", "Lost", "Attacks")
    return AdviceTable("The same guns at each part", head, rows)


def _attack_table(plan: OgreFirePlan, label: Callable[[str], str]) -> AdviceTable:
    rows = tuple(
        (_firers(attack, label), f"{attack.strength:g}", attack.odds, percent(attack.faces / 6))
        for attack in plan.attacks[:MAX_ROWS]
    )
    count = len(plan.attacks)
    title = "The attacks" if len(rows) == count else f"The first {len(rows)} of {count} attacks"
    return AdviceTable(title, ("Guns", "Strength", "Odds", "Hits"), rows)


def _notes(target: TargetOgre, plan: OgreFirePlan) -> Iterator[str]:
    if not plan.attacks:
        yield "These guns cannot harm that part."
    elif plan.part == TREADS:
        yield f"It slows after losing {counted(plan.needed, 'tread')}. They take one attacker at a time."
        yield "Units with several shots all fire whole, or all shot by shot, whichever slows it more often."
    else:
        yield "The guns are grouped to strip at least one. The number stripped is with every attack made."
    if not plan.is_best:
        yield "There are too many groupings to try. This one may not be the best, but its odds are exact."
    if target.kind.die_penalty:
        yield f"Each die counts {target.kind.die_penalty} less against the {target.kind.name}."


def _data(plan: OgreFirePlan) -> dict[str, Any]:
    return {
        "chance": plan.chance,
        "needed": plan.needed,
        "mean_lost": plan.mean_lost,
        "lost": {str(number): chance for number, chance in plan.lost.items()},
        "is_best": plan.is_best,
    }


def _attack_data(attack: PlannedAttack, label: Callable[[str], str]) -> dict[str, Any]:
    guns = [label(gun) for gun, shots in attack.volley.items() for _ in range(shots)]
    return {"guns": guns, "strength": attack.strength, "odds": attack.odds, "chance": attack.faces / 6}
