"""Stores a King of Tokyo state as JSON, and checks one that is read back."""

from collections import Counter

from assistant.engine.serialize import StateFormat
from assistant.games.king_of_tokyo.rules.cards import DECK
from assistant.games.king_of_tokyo.rules.state import DEFENCES, State


def _consistency_checks(state: State) -> dict[str, bool]:
    seats = range(len(state.monsters))
    named = [state.turn.who, state.regular, state.winner or 0, state.question.who if state.question else 0]
    for items in (state.agenda, state.wounds, state.extras, state.turn.traps):
        named += (item.who for item in items)
    named += (victim for task in state.agenda for victim in task.victims)
    held = (held.card for monster in state.monsters for held in monster.cards)
    cards = Counter((*held, *state.deck, *state.market, *state.discards))
    defending = {task.who for task in state.agenda if task.kind in DEFENCES}
    return {
        "monsters": [each.seat for each in state.monsters] == [*seats] and all(n in seats for n in named),
        "cards": cards == Counter(DECK) if state.deals else cards <= Counter(DECK),
        "questions": bool(state.question) == bool(state.agenda)
        and defending <= {wound.who for wound in state.wounds},
    }


FORMAT = StateFormat("King of Tokyo", State, _consistency_checks)
