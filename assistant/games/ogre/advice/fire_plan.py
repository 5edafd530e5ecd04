"""Advises an army on the best way to fire at a monster."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from assistant.engine.advice import Advice, AdviceTable, Statistic, Suggestion
from assistant.engine.formatting import counted, percent
from assistant.games.ogre.advice import fire_outcome
from assistant.games.ogre.advice.fire_outcome import DEAD_COUNTS_NOTHING, GunsQuestion
from assistant.games.ogre.advice.guns import Gun, each_shot, gun_in_game, read_guns, shots_in_words
from assistant.games.ogre.advice.wording import (
    WORTH_MENTIONING,
    first_that_fits,
    loses_or_gains,
    useful_first,
)
from assistant.games.ogre.odds.fire_plan import FireGoal, FirePlan, NextAttack, kill_chances
from assistant.games.ogre.odds.partial_healing import target_monster
from assistant.games.ogre.odds.target_monster import FireOutcome, TargetMonster
from assistant.games.ogre.odds.volley import volley_outcome
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import fire, gun_reach, weapons
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.command_fields import StatedFacts
from assistant.games.ogre.rules.monster import heal_target
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.state import State

STEPS_SHOWN = 12


class PlanQuestion(GunsQuestion):
    """Asks for the best way to fire. Its suggestion's command is this question with the guns then left."""

    goal: FireGoal = "kill"

    def advice(self, rules: Rulebook) -> Advice:
        species, body, energy = self.vitals(rules)
        victim, guns = TargetMonster(rules, species, self.terrain), read_guns(rules, self.guns)
        shots, singly = each_shot(guns), [int(gun.attack) for gun in guns]
        plan = FirePlan(victim, [shot.strength for shot in shots], [body + energy], self.goal)
        advice = _PlanAnswer(victim, shots, singly, body, energy, self.goal, plan).advice()
        if not (first := plan.choice(plan.start)):
            return advice
        left: list[int | str] = []
        for gun, count in Counter(shot for n, shot in enumerate(shots) if n not in first.guns).items():
            whole, odd = divmod(count, gun.shots) if gun.kind else (0, count)
            left += [gun.kind] * whole + [max(1, int(gun.strength))] * odd
        return advice.with_command(self.model_copy(update={"guns": tuple(left)}))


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
    teams = gun_reach.combining_groups(state, guns)
    plan = FirePlan(victim, strengths, [victim.reserve(monster.body, energy)], goal, teams)
    whole = Fire(firers=tuple(volley), target=target, terrain=stated.terrain)
    singly = [
        fire.volley_attack(state, whole, each).damage for each in fire.split_volley(state, volley, True)
    ]

    shots = [
        replace(gun_in_game(state, gun.id), strength=strength)
        for gun, strength in zip(guns, strengths, strict=True)
    ]
    answer = _PlanAnswer(victim, shots, singly, monster.body, energy, goal, plan)
    if monster.order == "never":
        note = "His order is never to heal, so only his body counts."
        answer = replace(answer, healing=note, counts_energy=False)
    elif fire_outcome.may_heal_by_hand(state, monster):
        vitals = [(monster.body, energy)]
        unhealed = kill_chances(state.rules, victim.species, strengths, vitals, victim.terrain, teams, 0)
        note = "His player may heal him at any moment, so the plan assumes that he heals all he can."
        proviso = fire_outcome.healing_proviso(state, monster)
        answer = replace(answer, healing=note, unhealed_kill=unhealed.kill[0], proviso=proviso)
    elif heal_target(state, monster):
        answer = replace(answer, healing=fire_outcome.standing_order_note(monster))
    if not (first := plan.choice(plan.start)):
        return answer.advice()
    fired = dict(Counter(guns[gun].id for gun in first.guns))
    command = Fire(firers=tuple(fired), target=target, shots=fired, terrain=stated.terrain)
    return answer.advice().with_command(command)


@dataclass(frozen=True, slots=True)
class _PlanAnswer:
    """Turns a fire plan into advice. `singly` has the strengths of the attacks if each unit fires alone.

    `unhealed_kill` is given if the monster's player chooses when to heal. The body and energy that he will
    have left are then unknown.
    """

    victim: TargetMonster
    shots: Sequence[Gun]
    singly: Sequence[int]
    body: int
    energy: int
    goal: FireGoal
    plan: FirePlan
    healing: str = "He heals all he can."
    counts_energy: bool = True
    unhealed_kill: float | None = None
    proviso: str = ""

    @property
    def losing(self) -> str:
        return "body and energy" if self.counts_energy else "body"

    def advice(self) -> Advice:
        after, attacks = self.plan.outcome(), list(self._attacks_while_missing())
        goal = "kill" if self.goal == "kill" and after.kill else "drain"
        loss = fire_outcome.loss_figure(after, self.body + self.energy, self.losing)
        aim = {
            ("kill", "kill"): "The plan tries to kill him. Once it cannot, it does him the most harm it can.",
            ("kill", "drain"): f"These guns cannot kill him, so the plan costs him the most {self.losing}.",
            ("drain", "drain"): f"The plan costs him the most {self.losing}.",
        }[self.goal, goal]
        title = f"{counted(len(self.shots), 'gun')} against {self.victim.species.name}, with {self.body} body"
        charts = fire_outcome.outcome_charts(after) if self.unhealed_kill is None else ()
        hold_fire = "Hold your fire: no attack would do him harm."
        next_guns = [self.shots[gun].strength for gun in attacks[0].guns] if attacks else []
        return Advice(
            title + f" and {self.energy} energy" * self.counts_energy,
            useful_first(self._figures(after, loss)),
            Suggestion(f"Fire {self._words(attacks[0])}." if attacks else hold_fire),
            charts if self.counts_energy else charts[::2],
            (self._attack_table(attacks),) if attacks else (),
            (aim, "It chooses again after each roll.", self.healing, DEAD_COUNTS_NOTHING),
            self.plan.is_best,
            fire_outcome.outcome_data(after)
            | {"drained": loss.value, "goal": goal, "is_best": self.plan.is_best, "next": next_guns},
            self.proviso,
            self._sentence(attacks, after.kill, loss.value) if attacks else hold_fire,
            is_routine=bool(attacks) and after.kill < WORTH_MENTIONING and not self._masses(attacks),
        )

    def _attacks_while_missing(self) -> Iterator[NextAttack]:
        choice = self.plan.choice(self.plan.start)
        while choice:
            yield choice
            choice = self.plan.choice(choice.if_missed) if choice.hit < 1 else None

    def _figures(self, after: FireOutcome, loss: Statistic) -> Iterator[Statistic]:
        yield from (fire_outcome.kill_figure(after), loss)
        if self.unhealed_kill is not None:
            yield Statistic("Chance to kill him if he does not heal", self.unhealed_kill)
        singly = volley_outcome(self.victim, self.singly, self.body, self.energy, "always")
        yield Statistic("Chance to kill him, firing one by one", singly.kill)
        if self.unhealed_kill is None:
            yield from fire_outcome.mean_figures(after)[: 2 if self.counts_energy else 1]

    def _words(self, attack: NextAttack | None) -> str:
        if attack is None:
            return "nothing more"
        named = shots_in_words(self.shots[gun] for gun in attack.guns)
        return f"{named} together (strength {attack.strength})" if attack.guns[1:] else named

    def _masses(self, attacks: Sequence[NextAttack]) -> bool:
        """Tells whether the plan makes an attack that is strong enough for better odds."""
        strongest = max(attack.strength for attack in attacks)
        return fire_outcome.massing_helps(self.victim) and strongest >= self.victim.species.massed_strength

    def _sentence(self, attacks: Sequence[NextAttack], kill: float, loss: float) -> str:
        first, massed = attacks[0], self.victim.species.massed_strength
        guns = [self.shots[gun] for gun in first.guns]
        together = " together" * (len(guns) > guns[0].shots)
        if len(guns) < len(self.shots):
            orders = [f"start with {shots_in_words(guns)}{together}", f"start with {first.strength} strength"]
        else:
            orders = [f"fire all {first.strength} together" if together else f"fire {shots_in_words(guns)}"]
        if kill >= WORTH_MENTIONING:
            chance = percent(kill) + ", even if he heals" * bool(self.proviso)
            lead = "You are sure to kill him" if kill == 1 else f"You can kill him ({chance})"
            return first_that_fits(*(f"{lead}: {order}." for order in orders))
        if self._masses(attacks):
            if first.strength >= massed:
                endings = [f": a hit is likelier at {massed} or more."]
            else:
                endings = [f", and keep {massed} or more to fire together, which hits more often."]
                endings.append(f", and keep {massed} or more to fire together.")
            return first_that_fits(*(order + ending for order in orders for ending in endings))
        if (
            attacks[1:]
            and all(len(attack.guns) == 1 for attack in attacks)
            and len(attacks) == len(self.shots)
        ):
            orders = ["fire each gun separately"]
        average = f"on average he {loses_or_gains(loss, self.losing)}"
        return first_that_fits(*(f"{order}: {average}." for order in orders))

    def _attack_table(self, attacks: Sequence[NextAttack]) -> AdviceTable:
        rows = []
        for attack in attacks[:STEPS_SHOWN]:
            is_alive = attack.if_hit.reserve
            then = f"fire {self._words(self.plan.choice(attack.if_hit))}" if is_alive else "he is dead"
            rows.append((self._words(attack), percent(attack.hit), then))
        head = ("Fire", "Chance to hit", "If it hits")
        return AdviceTable("The attacks in order, while they miss", head, tuple(rows))
