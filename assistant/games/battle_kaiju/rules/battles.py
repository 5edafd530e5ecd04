"""BK-15 to BK-18 and BK-27 to BK-29: melee, special abilities and range attacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from assistant.engine.commands import rule_for
from assistant.engine.dice import BAD_DIE, Roll
from assistant.engine.formatting import counted
from assistant.engine.models import FrozenModel, Id
from assistant.engine.objections import Objection, ObjectionCode, RefusalCode
from assistant.engine.steps import Step
from assistant.games.battle_kaiju.rules import cards, turn, wounds
from assistant.games.battle_kaiju.rules.codes import CANNOT, OUT_OF_SIGHT, TOO_FAR
from assistant.games.battle_kaiju.rules.house_rules import BattleDice
from assistant.games.battle_kaiju.rules.state import AttackKind, Figure, State

OWN_TEAM = ObjectionCode("own_team", "The target is on the attacker's team.")
WAITING = ObjectionCode("waiting", "The kaiju must wait more rounds before its next range attack.")
BAD_TARGET = RefusalCode("bad_target", "A kaiju cannot attack itself.")
NEEDS_DISTANCE = RefusalCode("needs_distance", "A range attack has no `distance`.")

Score = tuple[int, ...]

SCORES: dict[BattleDice, range] = {"highest": range(1, 7), "total": range(2, 13)}
_VERBS_AND_RULES: dict[AttackKind, tuple[str, str]] = {
    "melee": ("attacks", "BK-17"),
    "special": ("uses its special ability on", "BK-18"),
    "range": ("fires at", "BK-27"),
}


def score(reading: BattleDice, dice: Sequence[int]) -> Score:
    """BK-R1: turns one side's two dice into its score. The attacker wins only with the higher score."""
    if reading == "highest_then_second":
        return (max(dice), min(dice))
    return (max(dice) if reading == "highest" else sum(dice),)


def reach(kaiju: Figure, kind: AttackKind) -> int | None:
    """Returns how many spaces that kind of attack reaches, or None if it has no limit."""
    return {"melee": 1, "special": kaiju.card.special_reach, "range": kaiju.card.range_reach}[kind]


def wait_after(state: State, kaiju: Figure, distance: int) -> int:
    """BK-R16: returns the rounds to wait after a shot. A card's last entry covers all longer shots."""
    table = kaiju.card.range_wait if state.rules.range_wait == "card" else ()
    return table[min(distance, len(table)) - 1] if table else distance


def target_objections(state: State, kaiju: Figure, target_id: str) -> Iterator[Objection]:
    target = turn.require_figure(state, target_id)
    if target.id == kaiju.id:
        raise BAD_TARGET(f"{kaiju.name} cannot attack itself.")
    if target.team == kaiju.team:
        yield OWN_TEAM("BK-17", f"{target.name} is on the same team.")


class Attack(FrozenModel):
    """Makes one attack. `kind` is `melee` (the default), `special` or `range`, which needs `distance`. It
    takes four dice, the attacker's two first, or else `scores`: the two better dice, or the two totals.
    """

    type: Literal["attack"] = "attack"
    kaiju: Id
    target: Id
    kind: AttackKind = "melee"
    distance: cards.Spaces | None = None
    in_sight: bool = True
    scores: tuple[int, int] | None = None


def attack_objections(state: State, command: Attack) -> Iterator[Objection]:
    kaiju, kind = turn.require_kaiju(state, command.kaiju), command.kind
    yield from turn.action_objections(state, kaiju, kind)
    yield from target_objections(state, kaiju, command.target)
    if (most := reach(kaiju, kind)) and (command.distance or 1) > most:
        rule = "BK-R10" if kind == "melee" else "BK-R15"
        yield TOO_FAR(rule, f"That attack reaches only {counted(most, 'space')}.")
    if kind != "range":
        return
    if command.distance is None:
        raise NEEDS_DISTANCE("A range attack needs its distance, which sets the wait.")
    if not kaiju.card.range_attack:
        yield CANNOT("BK-27", f"{kaiju.name} has no range attack.")
    if state.rounds_to_wait(kaiju):
        yield WAITING("BK-29", f"{kaiju.name} cannot fire until round {kaiju.ready_round}.")
    if not command.in_sight:
        yield OUT_OF_SIGHT("BK-28", "A kaiju or a building is in the way.")


def _roll_scores(state: State, command: Attack, step: Step) -> tuple[Score, Score, str]:
    """Returns the attacker's score, the defender's score, and the dice in words for the log."""
    reading = state.rules.battle_dice
    if command.scores is None:
        names = (state.figures[command.kaiju].name, state.figures[command.target].name)
        dice = step.dice.roll_all([Roll(f"{name}, die {die}") for name in names for die in (1, 2)])
        return score(reading, dice[:2]), score(reading, dice[2:]), "{} and {} against {} and {}".format(*dice)
    if reading not in SCORES:
        raise BAD_DIE("The lower dice break a tie, so all four dice are needed.")
    (attack, defence), possible = command.scores, SCORES[reading]
    if attack not in possible or defence not in possible:
        raise BAD_DIE(f"A score is from {possible[0]} to {possible[-1]}.")
    return (attack,), (defence,), f"{attack} against {defence}"


@rule_for(Attack, attack_objections)
def attack(state: State, command: Attack, step: Step) -> State:
    kaiju, target = state.figures[command.kaiju], state.figures[command.target]
    distance = command.distance or 1
    ours, theirs, dice = _roll_scores(state, command, step)
    verb, rule = _VERBS_AND_RULES[command.kind]
    step.log("attack", f"{kaiju.name} {verb} {target.name}: {dice}.", rule, kaiju.id)
    if ours > theirs:
        state = wounds.apply_hits(state, target.id, 1, step)
    else:
        is_tie = ours == theirs
        rule = "BK-16" if is_tie else "BK-R2"
        step.effect("unharmed", f"{'A tie: ' * is_tie}{target.name} is unharmed.", rule, target.id)
        hits_back = {"never": False, "outright": not is_tie, "always": True}[state.rules.defender_hits_back]
        if hits_back and (command.kind == "melee" or (command.kind == "special" and distance == 1)):
            step.effect("attack", "It hits back.", "BK-R2", target.id)
            state = wounds.apply_hits(state, kaiju.id, 1, step)
    if command.kind == "special":
        step.chore(f"If {kaiju.name}’s card does more, apply that by hand.", "BK-R15")
    if command.kind == "range":
        ready = state.round + wait_after(state, kaiju, distance) + 1
        step.effect("reload", f"{kaiju.name} can fire again in round {ready}.", "BK-R16", kaiju.id)
        state = state.with_figure(replace(state.figures[kaiju.id], ready_round=ready))
    return turn.finish_action(state, kaiju.id, step)
