"""Advises on fire at an Ogre."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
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
from assistant.engine.formatting import counted, mean, percent
from assistant.engine.models import Id, suggest_or_list
from assistant.engine.objections import Refusal
from assistant.engine.text import inches, say
from assistant.games.ogre.advice.guns import Gun, GunOrStrength, gun_in_game, read_guns, shots_in_words
from assistant.games.ogre.advice.question import OddsQuestion
from assistant.games.ogre.advice.wording import WORTH_MENTIONING, amount, first_that_fits, useful_first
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
from assistant.games.ogre.rules.rulebook.stats import Rulebook, Terrain, UnitKind
from assistant.games.ogre.rules.state import TREADS, State, owner_of, part_of
from assistant.games.ogre.rules.tally.words import plural

MAX_ROWS = 12


class OgreQuestion(OddsQuestion):
    """Asks what `guns` do to an Ogre. `aim` is a kind of weapon, or "treads"."""

    guns: tuple[GunOrStrength, ...] = Field(
        ("heavy-tank", "heavy-tank", "missile-tank", "missile-tank", "gev"), min_length=1, max_length=600
    )
    ogre: Id = "mark-5"
    aim: Id | None = None
    treads: Annotated[int, Field(ge=0, le=200)] | None = None
    terrain: Terrain = "clear"
    hard_cover: bool = False

    def advice(self, rules: Rulebook) -> Advice:
        kind = ogre_kind(rules, self.ogre)
        treads = kind.treads if self.treads is None else self.treads
        if treads > kind.treads:
            raise Refusal("bad_number", f"The {kind.name} has at most {kind.treads} treads, not {treads}.")
        target = TargetOgre(rules, kind, kind.weapons, treads, self.terrain, self.hard_cover)
        part = self.aim or next(iter(target.left), TREADS)
        if part not in target.left:
            hint = suggest_or_list(part, target.left)
            raise Refusal("bad_target", f"The {kind.name} has no “{part}”{hint}")
        named = {str(index): gun for index, gun in enumerate(read_guns(rules, self.guns))}
        guns = [GunAtOgre(key, gun.strength, gun.shots) for key, gun in named.items()]
        plans = {each: plan_ogre_fire(target, each, guns) for each in target.left}
        return _advice(kind.name, target, part, plans, named)


def ogre_kind(rules: Rulebook, key: str) -> UnitKind:
    """Looks up a kind of Ogre. Raises Refusal if there is none with that id."""
    kinds = {each: kind for each, kind in rules.units.items() if kind.is_ogre}
    if key not in kinds:
        raise Refusal("unknown_id", f"There is no Ogre “{key}”{suggest_or_list(key, kinds)}")
    return kinds[key]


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
    named = {gun.id: replace(gun_in_game(state, gun.id), strength=gun.strength) for gun in guns}
    advice = _advice(state.name(ogre.id), aimed, part, plans, named)
    advice = replace(advice, notes=(*advice.notes, *_game_notes(state, volley, guns, target)))
    if advice.suggestion is None:
        return advice
    first = plans[part].attacks[0].volley
    command = Fire(
        firers=tuple(first), target=target, shots=first, ranges=stated.ranges, terrain=stated.terrain
    )
    return advice.with_command(command)


def _game_notes(state: State, volley: Volley, guns: Sequence[GunAtOgre], target: str) -> Iterator[str]:
    if idle := len(volley) - len(guns):
        yield f"This leaves out {counted(idle, 'weapon')} that cannot fire, or cannot harm it."
    if weapons.is_submerged(state, target):
        yield "It is submerged, so what can reach it fires at half strength."
    missiles = [gun.unit for each in guns if (gun := weapons.weapon(state, each.id)).is_missile]
    if missiles and lasers.enemy_lasers(state, missiles[0].side):
        yield "A laser’s shot at a missile is not counted."
    yield "Spillover on guns that have yet to fire is not counted."


def _advice(
    ogre: str, target: TargetOgre, part: str, plans: Mapping[str, OgreFirePlan], guns: Mapping[str, Gun]
) -> Advice:
    plan, name = plans[part], TREADS if part == TREADS else target.rules.parts[part].name
    figures, charts = _tread_results(target, plan) if part == TREADS else _weapon_results(name, plan)
    first = plan.attacks[0] if plan.attacks else None
    return Advice(
        f"Fire at the {ogre}: {name}",
        useful_first(figures),
        Suggestion(f"Fire {_firers(first, guns)}, at odds of {first.odds}.") if first else None,
        charts,
        (_part_table(target, plans), *([_attack_table(plan, guns)] if first else [])),
        tuple(_notes(target, plan)),
        plan.is_best,
        {
            "aim": part,
            **_data(plan),
            "attacks": [_attack_data(attack, guns) for attack in plan.attacks],
            "move": {f"{move:g}": chance for move, chance in _moves(target, plan).items()},
            "parts": {each: _data(other) for each, other in plans.items()},
        },
        sentence=_sentence(target, name, plan, guns),
    )


def _sentence(target: TargetOgre, part_name: str, plan: OgreFirePlan, guns: Mapping[str, Gun]) -> str:
    if not plan.attacks:
        return f"These guns cannot harm its {part_name}."
    chance = "sure" if plan.chance == 1 else f"{percent(plan.chance)} likely"
    if plan.part == TREADS:
        loss = f"On average it loses {amount(plan.mean_lost, 'tread')}"
        if plan.chance < WORTH_MENTIONING:
            return f"{loss}."
        slower = target.move_with(target.treads - plan.needed)
        return say("{}, and it is {} to {}.", loss, chance, "slow to " + inches(slower) if slower else "stop")
    first = plan.attacks[0]
    if plan.attacks[1:]:
        lead = f"make {len(plan.attacks)} attacks"
        orders = [
            f"{lead}, first with {_firers(first, guns)}",
            f"{lead}, first with {first.strength:g} strength",
        ]
    else:
        together = " together" * (len(first.volley) > 1)
        orders = [f"fire {_firers(first, guns)}{together}", f"fire {first.strength:g} strength together"]
    return first_that_fits(*(f"{order}: {chance} to destroy one {part_name}." for order in orders))


def _weapon_results(name: str, plan: OgreFirePlan) -> tuple[tuple[Statistic, ...], tuple[Chart, ...]]:
    figures = (
        Statistic("Chance to destroy at least one", plan.chance),
        Statistic("Destroyed, on average", plan.mean_lost, "mean"),
    )
    return figures, (distribution_chart(f"Number of {plural(name)} destroyed", "Number", plan.lost),)


def _tread_results(target: TargetOgre, plan: OgreFirePlan) -> tuple[tuple[Statistic, ...], tuple[Chart, ...]]:
    slower, moves = target.move_with(target.treads - plan.needed), _moves(target, plan)
    figures = (
        Statistic(say("Chance to slow it to {}", inches(slower)), plan.chance),
        Statistic("Treads it loses, on average", plan.mean_lost, "mean"),
        Statistic("Chance to stop it", moves.get(0, 0.0)),
    )
    left = {target.treads - lost: chance for lost, chance in plan.lost.items()}
    return figures, (distribution_chart("Treads afterwards", "Treads", left), move_chart(moves))


def _moves(target: TargetOgre, plan: OgreFirePlan) -> dict[float, float]:
    moves = defaultdict[float, float](float)
    for lost, chance in plan.lost.items():
        moves[target.move_with(target.treads - lost * (plan.part == TREADS))] += chance
    return as_chances(moves)


def _firers(attack: PlannedAttack, guns: Mapping[str, Gun]) -> str:
    return shots_in_words(_shots(attack, guns))


def _shots(attack: PlannedAttack, guns: Mapping[str, Gun]) -> list[Gun]:
    return [guns[gun] for gun, shots in attack.volley.items() for _ in range(shots)]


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
    head = ("Part", "Left", "Chance to destroy one, or slow it", "Average lost", "Attacks")
    return AdviceTable("If these guns fired at each part", head, rows)


def _attack_table(plan: OgreFirePlan, guns: Mapping[str, Gun]) -> AdviceTable:
    rows = tuple(
        (_firers(attack, guns), f"{attack.strength:g}", attack.odds, percent(attack.faces / 6))
        for attack in plan.attacks[:MAX_ROWS]
    )
    count = len(plan.attacks)
    title = "The attacks" if len(rows) == count else f"The first {len(rows)} of {count} attacks"
    return AdviceTable(title, ("Guns", "Strength", "Odds", "Chance to hit"), rows)


def _notes(target: TargetOgre, plan: OgreFirePlan) -> Iterator[str]:
    if not plan.attacks:
        yield "These guns cannot harm that part."
    elif plan.part == TREADS:
        yield f"It slows after losing {counted(plan.needed, 'tread')}. Each attacker rolls on its own."
        yield "Units with several shots fire them together or separately, whichever slows it more often."
    else:
        yield "The guns are grouped for the best chance to destroy one. The average counts every attack."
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


def _attack_data(attack: PlannedAttack, guns: Mapping[str, Gun]) -> dict[str, Any]:
    strengths = [f"{gun.strength:g}" for gun in _shots(attack, guns)]
    return {"guns": strengths, "strength": attack.strength, "odds": attack.odds, "chance": attack.faces / 6}
