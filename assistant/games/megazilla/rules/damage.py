"""MZ-23 to MZ-26: the damage phase."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.engine.commands import rule_for
from assistant.engine.formatting import listed
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.megazilla.rules import destruction
from assistant.games.megazilla.rules.attacks import Defend, attacks_on
from assistant.games.megazilla.rules.codes import TOO_MANY_TARGETS, UNKNOWN_ID, WRONG_CARD
from assistant.games.megazilla.rules.phases import require_phase
from assistant.games.megazilla.rules.pieces import CARDS, TRIPLE, played_name
from assistant.games.megazilla.rules.state import Ending, State


def _cards_of(command: Defend) -> list[str]:
    return [card for parry in command.cards for card in parry.cards_with(parry.card)]


def defend_objections(state: State, command: Defend) -> Iterator[Objection]:
    require_phase(state, "damage")
    state.require_cards(_cards_of(command))
    left = {attack.id: attack for attack in attacks_on(state)}
    for parry in command.cards:
        name = played_name(parry.card, parry.domino)
        if len(parry.attacks) > (most := TRIPLE if parry.domino else 1):
            rule = "MZ-R20" if parry.domino else "MZ-6"
            yield TOO_MANY_TARGETS(rule, f"{name} cancels no more than {most}.")
        for attack_id in parry.attacks:
            if (attack := left.pop(attack_id, None)) is None:
                raise UNKNOWN_ID(f"There is no attack “{attack_id}” left to cancel.")
            if parry.card not in attack.cards:
                yield WRONG_CARD("MZ-R18", f"{CARDS[parry.card].name} does not stop {attack.name}.")


@rule_for(Defend, defend_objections)
def defend(state: State, command: Defend, step: Step) -> State:
    """The whole of phase 6, and the start of phase 7."""
    left = {attack.id: attack for attack in attacks_on(state)}
    if left:
        step.log("defend", f"Attacks: {listed(f'{a.name} for {a.damage}' for a in left.values())}.", "MZ-R18")
    else:
        step.log("defend", "Nothing hits the monster.", "MZ-R18")
    for parry in command.cards:
        cancelled = listed([left.pop(attack_id).name for attack_id in parry.attacks])
        step.log("defend", f"{played_name(parry.card, parry.domino)} cancels {cancelled}.", "MZ-26")
    before, total = state.monster.damage, sum(attack.damage for attack in left.values())
    after = state.discarding(_cards_of(command)).with_damage(before + total)
    if total:
        step.effect("defend", f"The monster takes {total}: damage {before} → {before + total}.", "MZ-22")
    if after.speed < state.speed:
        step.effect("defend", "It is slowed to 1 block a turn.", "MZ-12")
    after = _clear_strikes(after, step)
    if after.monster.damage >= after.rules.damage_to_win:
        step.effect(
            "defend",
            "The monster is dead. The JDF wins.",
            "MZ-1" if after.rules.damage_to_win == 75 else "MZ-25",
        )
        return replace(after, ending=Ending("jdf", "damage"))
    return destruction.begin(after, step)


def _clear_strikes(state: State, step: Step) -> State:
    if not state.strikes:
        return state
    step.chore("Take the shells and missiles off the map.", "MZ-24")
    if board := state.board:
        struck = [b for strike in state.strikes for b in board.within(strike.at, int(strike.kind == "nuke"))]
        state = destruction.ruin(state, struck, step, "MZ-23", is_trodden=False)
        if state.rules.friendly_fire:
            state = destruction.lose(state, [u for u in state.living if u.at in struck], step, "MZ-R15")
    missiles = tuple(strike.kind for strike in state.strikes if strike.kind != "shell")
    return replace(state, strikes=(), spent=state.spent + missiles)
