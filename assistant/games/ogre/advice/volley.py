"""Advises on a volley at a monster, whose attacks are made in a given order."""

from collections.abc import Sequence
from dataclasses import replace

from assistant.engine.advice import Advice, AdviceTable
from assistant.engine.formatting import counted, mean, percent
from assistant.games.ogre.advice import fire_outcome
from assistant.games.ogre.advice.fire_outcome import DEAD_COUNTS_NOTHING, GunsQuestion
from assistant.games.ogre.advice.guns import read_guns
from assistant.games.ogre.advice.wording import WORTH_MENTIONING, loses_or_gains, useful_first
from assistant.games.ogre.odds.partial_healing import target_monster
from assistant.games.ogre.odds.target_monster import FireOutcome, TargetMonster
from assistant.games.ogre.odds.volley import Healing, volley_outcome
from assistant.games.ogre.rules import map_facts
from assistant.games.ogre.rules.combat import fire
from assistant.games.ogre.rules.combat.fire import Fire
from assistant.games.ogre.rules.monster import heal_target
from assistant.games.ogre.rules.rulebook.stats import Rulebook
from assistant.games.ogre.rules.state import State

_HEALING_WORDS: dict[Healing, str] = {"always": "heals all he can", "never": "never heals"}
_HEALING_NOTES: dict[Healing, str] = {
    "always": "He heals all he can before the first attack and after each hit.",
    "never": "He does not heal.",
}


class VolleyQuestion(GunsQuestion):
    heal: Healing = "always"

    def outcome(self, rules: Rulebook) -> FireOutcome:
        species, body, energy = self.vitals(rules)
        victim = TargetMonster(rules, species, self.terrain)
        return volley_outcome(victim, self._strengths(rules), body, energy, self.heal)

    def advice(self, rules: Rulebook) -> Advice:
        species, body, energy = self.vitals(rules)
        victim = TargetMonster(rules, species, self.terrain)
        return _advice(victim, self._strengths(rules), body, energy, self.heal, _HEALING_NOTES[self.heal])

    def _strengths(self, rules: Rulebook) -> list[int]:
        return [int(gun.attack) for gun in read_guns(rules, self.guns)]


def volley_advice(state: State, command: Fire) -> Advice:
    """Advises on the fire command that is being built, whether its guns fire together or one by one."""
    monster = state.monsters[command.target]
    terrain = map_facts.terrain_of(state, monster.id, command.terrain)
    victim = TargetMonster(state.rules, state.species(monster), terrain)
    attacks = fire.split_volley(state, fire.volley_of(state, command), command.one_by_one)
    strengths = [fire.volley_attack(state, command, attack).damage for attack in attacks]
    body, energy = monster.body, monster.energy
    if heal_target(state, monster):
        ordered = target_monster(state, monster, victim.terrain)
        advice = _advice(victim, strengths, body, energy, ordered, fire_outcome.standing_order_note(monster))
    elif fire_outcome.may_heal_by_hand(state, monster):
        note = "His player chooses when to heal, so these figures count no healing."
        advice = _advice(victim, strengths, body, energy, "never", note, "if he does not heal")
    else:
        advice = _advice(victim, strengths, body, energy, "never", _HEALING_NOTES["never"])
    return advice if strengths[1:] else replace(advice, sentence=_nearly_massed(victim, sum(strengths), body))


def _nearly_massed(victim: TargetMonster, strength: int, body: int) -> str:
    """Says if one attack is just short of better odds. All else about it can be read from the die's faces."""
    massed = victim.species.massed_strength
    if not (fire_outcome.massing_helps(victim) and massed * 2 / 3 <= strength < min(massed, body)):
        return ""
    better, now = percent(victim.hit_chance(massed)), percent(victim.hit_chance(strength))
    return f"Add {massed - strength} more strength, and the chance to hit rises from {now} to {better}."


def _advice(
    victim: TargetMonster,
    strengths: Sequence[int],
    body: int,
    energy: int,
    heal: Healing | TargetMonster,
    note: str,
    proviso: str = "",
) -> Advice:
    """Turns a volley's odds into advice. `heal` is "always", "never", or a monster with a standing order."""
    both = {way: volley_outcome(victim, strengths, body, energy, way) for way in _HEALING_WORDS}
    rows = tuple(
        (_HEALING_WORDS[way], percent(after.kill), mean(after.mean_body), mean(after.mean_energy))
        for way, after in both.items()
    )
    after = both[heal] if isinstance(heal, str) else volley_outcome(heal, strengths, body, energy, "always")
    loss = fire_outcome.loss_figure(after, body + energy)
    if after.kill >= WORTH_MENTIONING:
        sentence = f"This kills him {percent(after.kill)} of the time{f', {proviso}' if proviso else ''}."
    else:
        sentence = f"On average he {loses_or_gains(loss.value)}."
    head = ("If he", "Chance to kill", "Average body left", "Average energy left")
    return Advice(
        f"{counted(len(strengths), 'attack')} on {victim.species.name}, with {body} body and {energy} energy",
        useful_first((fire_outcome.kill_figure(after), loss, *fire_outcome.mean_figures(after))),
        charts=fire_outcome.outcome_charts(after),
        grids=(AdviceTable("With and without healing", head, rows),),
        notes=(note, DEAD_COUNTS_NOTHING),
        data=fire_outcome.outcome_data(after),
        proviso=proviso,
        sentence=sentence,
    )
