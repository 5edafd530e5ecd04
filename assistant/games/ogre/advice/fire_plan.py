"""Advises an army on the best way to fire at a monster."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.engine.advice import Advice, AdviceTable, Statistic, Suggestion
from assistant.engine.formatting import counted, listed, percent
from assistant.games.ogre.advice import fire_outcome
from assistant.games.ogre.advice.fire_outcome import DEAD_COUNTS_NOTHING, GunsQuestion
from assistant.games.ogre.odds.fire_plan import FireGoal, FirePlan, NextAttack, kill_chances
from assistant.games.ogre.odds.partial_healing import target_monster
from assistant.games.ogre.odds.target_monster import TargetMonster
from assistant.games.ogre.odds.volley import volley_outcome
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import fire, weapons
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.monster import heal_target
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.state import State

STEPS_SHOWN = 12
# Names some of the guns, given their places in the list of guns.
GunNamer = Callable[[Sequence[int]], str]


class PlanQuestion(GunsQuestion):
    goal: FireGoal = "kill"

    def advice(self, rules: Rulebook) -> Advice:
        species, body, energy = self.vitals(rules)
        victim = TargetMonster(rules, species, self.terrain)
        plan = FirePlan(victim, self.guns, [body + energy], self.goal)

        def named(guns: Sequence[int]) -> str:
            strengths = sorted((self.guns[gun] for gun in guns), reverse=True)
            return " + ".join(map(str, strengths)) if guns[1:] else f"a gun of {strengths[0]}"

        return _advice(PlanAnswer(victim, self.guns, self.guns, body, energy, self.goal, plan), named)


@dataclass(frozen=True, slots=True)
class PlanAnswer:
    """A fire plan with its inputs. `singly` has the strengths of the attacks if each gun fires alone."""

    victim: TargetMonster
    guns: Sequence[float]
    singly: Sequence[int]
    body: int
    energy: int
    goal: FireGoal
    plan: FirePlan

    @property
    def title(self) -> str:
        return f"{counted(len(self.guns), 'gun')} against {self.victim.species.name}, with {self.body} body"


def plan_advice(
    state: State, volley: fire.Volley, target: str, stated: StatedFacts, goal: FireGoal = "kill"
) -> Advice | None:
    """Advises on how to group these guns into attacks on a monster. A unit's shots may be split up."""
    monster = state.monsters[target]
    guns = [weapons.weapon(state, firer) for firer, shots in volley.items() for _ in range(shots)]
    guns = [gun for gun in guns if weapons.strength_multiplier(state, gun, target)]
    if not guns:
        return None
    strengths = [gun.attack * weapons.strength_multiplier(state, gun, target) for gun in guns]
    terrain = map_facts.terrain_of(state, target, stated.terrain)
    victim = TargetMonster(state.rules, state.species(monster), terrain)
    energy = monster.energy
    if monster.order == "never":  # Energy is then useless, so the monster is modelled without any.
        victim, energy = replace(victim, species=victim.species.model_copy(update={"absorbs": 0})), 0
    elif heal_target(state, monster):
        victim = target_monster(state, monster, victim.terrain)
    teams = fire.combining_groups(state, guns)
    plan = FirePlan(victim, strengths, [victim.reserve(monster.body, energy)], goal, teams)
    whole = Fire(firers=tuple(volley), target=target, terrain=stated.terrain)
    singly = [
        fire.volley_attack(state, whole, each).damage for each in fire.split_volley(state, volley, True)
    ]

    def shots_of(chosen: Sequence[int]) -> fire.Volley:
        return dict(Counter(guns[gun].id for gun in chosen))

    def named(chosen: Sequence[int]) -> str:
        return listed(
            weapons.label_of(state, firer) + (f" ({counted(shots, 'shot')})" if shots < volley[firer] else "")
            for firer, shots in shots_of(chosen).items()
        )

    answer = PlanAnswer(victim, strengths, singly, monster.body, energy, goal, plan)
    if monster.order == "never":
        advice = _advice_if_never_healing(answer, named)
    elif fire_outcome.may_heal_by_hand(state, monster):
        vitals = [(monster.body, energy)]
        unhealed = kill_chances(state.rules, victim.species, strengths, vitals, victim.terrain, teams, 0)
        proviso = fire_outcome.healing_proviso(state, monster)
        advice = replace(_advice_if_healing_by_hand(answer, named, unhealed.kill[0]), proviso=proviso)
    elif heal_target(state, monster):
        advice = _advice(answer, named, fire_outcome.standing_order_note(monster))
    else:
        advice = _advice(answer, named)
    if not ((first := plan.choice(plan.start)) and advice.suggestion):
        return advice
    shots = shots_of(first.guns)
    command = Fire(firers=tuple(shots), target=target, shots=shots, terrain=stated.terrain)
    return replace(advice, suggestion=replace(advice.suggestion, command=command))


def _advice_if_healing_by_hand(planned: PlanAnswer, named: GunNamer, unhealed_kill: float) -> Advice:
    """Builds a fire plan's advice without the body and energy left, which depend on the monster's player."""
    note = "He may heal by hand at any moment, so the plan is the best one against his healing all he can."
    advice = _advice(planned, named, note)
    kill, drain, singly, _, _ = advice.figures
    figures = (kill, drain, Statistic("Kill if he does not heal", unhealed_kill), singly)
    return replace(advice, figures=figures, charts=())


def _advice_if_never_healing(planned: PlanAnswer, named: GunNamer) -> Advice:
    """Builds a fire plan's advice for a monster who never heals, leaving out everything about energy."""
    advice = _advice(planned, named)
    kill, drain, singly, body, _ = advice.figures
    figures = (kill, replace(drain, label="Mean damage"), singly, body)
    note = "His order is never to heal, so only his body counts. The plan chooses again after each result."
    return replace(advice, title=planned.title, figures=figures, charts=advice.charts[::2], notes=(note,))


def _advice(planned: PlanAnswer, named: GunNamer, healing: str = "He heals all he can.") -> Advice:
    victim, plan, body, energy = planned.victim, planned.plan, planned.body, planned.energy
    after, first = plan.outcome(), plan.choice(plan.start)
    goal = "kill" if planned.goal == "kill" and after.kill else "drain"
    kill, drain = Statistic("Kill", after.kill), fire_outcome.drained_figure(after, body + energy)
    singly = volley_outcome(victim, planned.singly, body, energy, "always")

    def words(choice: NextAttack | None) -> str:
        if choice is None:
            return "hold fire"
        return named(choice.guns) + (f" together, for {choice.strength}" if choice.guns[1:] else "")

    next_guns = [planned.guns[gun] for gun in first.guns] if first else []
    aim = {
        ("kill", "kill"): "The plan plays for the kill, and once there is no chance of one, to drain him.",
        ("kill", "drain"): "There is no chance of a kill, so the plan drains the most body and energy.",
        ("drain", "drain"): "The plan drains the most body and energy.",
    }[planned.goal, goal]
    return Advice(
        f"{planned.title} and {energy} energy",
        (kill, drain, Statistic("Kill, one by one", singly.kill), *fire_outcome.mean_figures(after)),
        Suggestion(f"Fire {words(first)}." if first else "Hold fire: no attack would do him harm."),
        fire_outcome.outcome_charts(after),
        (_attack_table(plan, first, words),) if first else (),
        (aim, "It chooses again after each result.", healing, DEAD_COUNTS_NOTHING),
        plan.is_best,
        fire_outcome.outcome_data(after)
        | {"drained": drain.value, "goal": goal, "is_best": plan.is_best, "next": next_guns},
    )


def _attack_table(
    plan: FirePlan, first: NextAttack, words: Callable[[NextAttack | None], str]
) -> AdviceTable:
    rows: list[tuple[str, ...]] = []
    choice: NextAttack | None = first
    while choice and len(rows) < STEPS_SHOWN:
        if not choice.if_hit.reserve:
            then = "he is dead"
        else:
            then = f"then {words(plan.choice(choice.if_hit))}" if any(choice.if_hit.left) else "that is all"
        rows.append((words(choice), percent(choice.hit), then))
        choice = plan.choice(choice.if_missed) if choice.hit < 1 else None
    return AdviceTable("For as long as the attacks miss", ("Fire", "Hits", "If it hits"), tuple(rows))
