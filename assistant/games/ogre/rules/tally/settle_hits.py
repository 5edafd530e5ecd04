"""Settles separate attacks by the number of hits for each kind (OG-6)."""

from collections import Counter
from collections.abc import Mapping, Sequence

from assistant.engine.events import AttackRecord
from assistant.engine.formatting import counted
from assistant.engine.objections import RefusalCode
from assistant.engine.steps import Step
from assistant.games.ogre.rules import codes
from assistant.games.ogre.rules.combat.attack import (
    Attack,
    chance_to_hit,
)
from assistant.games.ogre.rules.combat.damage import apply_result
from assistant.games.ogre.rules.state import State, owner_of
from assistant.games.ogre.rules.tally import guns_by_kind
from assistant.games.ogre.rules.tally.hits import Shot, has_mixed_kind, why_order_matters
from assistant.games.ogre.rules.tally.pick_guns import plural_of
from assistant.games.ogre.rules.tally.words import sentence

ORDER_MATTERS = RefusalCode(
    "order_matters", "The number of hits cannot settle these attacks: they need dice."
)


def settle_hits(state: State, run: Sequence[Shot], hits: Mapping[str, int], step: Step) -> State:
    """Applies the hits, and refuses them if some order of the attacks would end differently."""
    by_kind = {kind: [shot for shot in run if shot.kind == kind] for kind in [*(s.kind for s in run), *hits]}
    scored = {kind: _count_hits(state, kind, shots, hits.get(kind)) for kind, shots in by_kind.items()}
    landed = [shot.attack for kind, shots in by_kind.items() for shot in shots[: scored[kind]]]
    missed = [shot.attack for kind, shots in by_kind.items() for shot in shots[scored[kind] :]]
    why: str | None
    if any(0 < scored[kind] < len(shots) and has_mixed_kind(shots) for kind, shots in by_kind.items()):
        why = "guns of one kind differ in strength"
    elif why := why_order_matters(state, landed, missed):
        why = None if _only_the_last_kills(state, landed, missed) else why
    if why:
        advice = "Give “hits” for fewer attacks, or leave it out and give a die for each."
        raise ORDER_MATTERS(f"The order of these attacks matters, because {why}. {advice}")
    for kind, shots in by_kind.items():
        if shots:
            _log_hits(state, shots, scored[kind], step)
    for attack in landed:
        state = apply_result(state, attack, "X", step)
    return state


def _count_hits(state: State, kind: str, shots: Sequence[Shot], given: int | None) -> int:
    """Checks the hits given for a kind. An attack that cannot miss counts as a hit without being told."""
    words, most = plural_of(state, kind), sum(shot.attack.can_harm for shot in shots)
    least = sum(shot.attack.least_hit == 1 for shot in shots)
    if given is not None and given > most:
        raise codes.BAD_NUMBER(f"Too many hits: {words} can score at most {most} here, not {given}.")
    if given is not None and given < least:
        raise codes.BAD_NUMBER(f"Too few hits: {words} cannot miss here, and score {least}.")
    return given or least


def _only_the_last_kills(state: State, hits: Sequence[Attack], misses: Sequence[Attack]) -> bool:
    """Tells whether equal attacks all hit a monster, and nothing could stop them before the last."""
    is_equal = len({hit.damage for hit in hits}) == 1 and hits[0].target in state.monsters
    return is_equal and not misses and not why_order_matters(state, hits[1:], hits[:1])


def _log_hits(state: State, shots: Sequence[Shot], hits: int, step: Step) -> None:
    attack, volley = shots[0].attack, Counter[str]()
    for shot in shots:
        volley[shot.firer] += shot.shots
    first, *others = (index < hits for index in range(len(shots)))
    side = state.units[owner_of(shots[0].firer)].side
    record = AttackRecord(side, chance_to_hit(attack.results), first, tuple(others))
    (who, fires), score = guns_by_kind.who_fires(state, volley), counted(hits, "hit") if hits else "no hits"
    text = sentence(
        f"{who} {fires}{' separately' if others else ''} at {state.name(attack.target)}: {score}."
    )
    step.log("attack", text, attack.rule, attack.target, record if attack.needs_roll else None)
