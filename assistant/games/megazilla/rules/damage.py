"""MZ-23 to MZ-26: the damage phase, and the best defence that the monster's hand allows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.commands import rule_for
from assistant.engine.events import Change
from assistant.engine.formatting import listed
from assistant.engine.models import Id
from assistant.engine.objections import Objection
from assistant.engine.steps import Step
from assistant.games.megazilla.rules import destruction, phases
from assistant.games.megazilla.rules.attacks import Attack, attacks_on
from assistant.games.megazilla.rules.codes import TOO_MANY_TARGETS, UNKNOWN_ID, WRONG_CARD
from assistant.games.megazilla.rules.command_bases import CardPlay, Ids, MonsterCommand, one_of
from assistant.games.megazilla.rules.pieces import CARDS, COPIES, DOMINO, TRIPLE, UNKNOWN, played_name
from assistant.games.megazilla.rules.state import Ending, State

# The card that cancels the fewest sorts of attack comes first, so that Tough Hide is kept for the rest.
_DEFENCES = ("skyscrapers", "dodge", "tough-hide")


class Parry(CardPlay):
    card: Annotated[Id, one_of([key for key, card in CARDS.items() if card.cancels])]
    attacks: Annotated[Ids, Field(min_length=1)]


class Defend(MonsterCommand):
    """Plays the monster's defence cards, and takes the damage that is left. Each card is `{card, attacks,
    domino?}`, where the attacks are ids.
    """

    type: Literal["defend"] = "defend"
    cards: Annotated[tuple[Parry, ...], Field(max_length=3 * COPIES)] = ()


def cards_in(parries: Sequence[Parry]) -> list[str]:
    return [card for parry in parries for card in parry.cards_with(parry.card)]


def defend_objections(state: State, command: Defend) -> Iterator[Objection]:
    phases.require_phase(state, "damage")
    state.require_cards(cards_in(command.cards))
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
    """Plays the cards, applies the damage that is left, and starts the destroy phase."""
    left = {attack.id: attack for attack in attacks_on(state)}
    if left:
        attacks = listed(f"{attack.name} for {attack.damage}" for attack in left.values())
        step.log("attack", f"Attacks: {attacks}.", "MZ-R18", "jdf")
    else:
        step.log("miss", "Nothing hits the monster.", "MZ-R18", "jdf")
    for parry in command.cards:
        cancelled = listed([left.pop(attack_id).name for attack_id in parry.attacks])
        card = played_name(parry.card, parry.domino)
        step.log("defend", f"{card} cancels {cancelled}.", "MZ-26", "monster")
    before, total = state.monster.damage, sum(attack.damage for attack in left.values())
    after = state.with_discarded(cards_in(command.cards)).with_damage(before + total)
    if total:
        change = Change("damage", before, before + total)
        step.change("monster", f"The monster takes {total}", [change], "MZ-22")
    if after.speed < state.speed:
        step.effect("slowed", "It is slowed to 1 block a turn.", "MZ-12", "monster")
    after = _clear_strikes(after, step)
    if after.monster.damage >= after.rules.damage_to_win:
        rule = "MZ-1" if after.rules.damage_to_win == 75 else "MZ-25"
        step.effect("victory", "The monster is dead. The JDF wins.", rule, "jdf")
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
            victims = [unit for unit in state.living if unit.at in struck]
            state = destruction.destroy_units(state, victims, step, "MZ-R15")
    missiles = tuple(strike.kind for strike in state.strikes if strike.kind != "shell")
    return replace(state, strikes=(), spent=state.spent + missiles)


@dataclass(frozen=True, slots=True)
class Defence:
    """The cards to play against the attacks, as a `command`, and the `total` damage that they leave."""

    total: int
    command: Defend


def best_defence(state: State) -> Defence | None:
    """Finds the defence that leaves the least damage, with the fewest cards. None if the hand is hidden."""
    if UNKNOWN in state.hand:
        return None
    attacks, hand = attacks_on(state), state.free_cards
    ways = [[(n, tripled) for n in range(hand[card] + 1) for tripled in range(n + 1)] for card in _DEFENCES]

    def outcomes() -> Iterator[tuple[int, int, list[tuple[str, bool, list[Attack]]]]]:
        for choice in product(*ways):
            if sum(tripled for _, tripled in choice) <= hand[DOMINO]:
                plays = _assign_cards(attacks, choice)
                stopped = sum(attack.damage for _, _, cancelled in plays for attack in cancelled)
                yield -stopped, sum(map(sum, choice)), plays

    saving, _, plays = min(outcomes(), key=lambda outcome: outcome[:2])
    parries = (
        Parry(card=card, domino=domino, attacks=tuple(a.id for a in some)) for card, domino, some in plays
    )
    return Defence(sum(attack.damage for attack in attacks) + saving, Defend(cards=tuple(parries)))


def _assign_cards(
    attacks: Sequence[Attack], choice: Sequence[tuple[int, int]]
) -> list[tuple[str, bool, list[Attack]]]:
    """Gives each card the heaviest attacks left. `choice` has (copies, tripled copies) for each defence."""
    left, plays = list(attacks), []
    for card, (count, tripled) in zip(_DEFENCES, choice, strict=True):
        for copy in range(count):
            cancelled = [a for a in left if a.sort in CARDS[card].cancels][: TRIPLE if copy < tripled else 1]
            left = [attack for attack in left if attack not in cancelled]
            plays.append((card, copy < tripled, cancelled))
    return plays
