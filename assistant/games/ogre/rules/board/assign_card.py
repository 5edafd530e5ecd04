"""The command that stands a model on another card, or on none."""

from typing import Literal

from assistant.engine.commands import BAD_COMMAND, NO_CHANGE, rule_for
from assistant.engine.models import FrozenModel, Id
from assistant.engine.steps import Step
from assistant.games.ogre.rules.board.cards import all_cards
from assistant.games.ogre.rules.board.deal_cards import cards_of, with_cards
from assistant.games.ogre.rules.name_lookup import known_id
from assistant.games.ogre.rules.state import State


class AssignCard(FrozenModel):
    """Gives a model another printed card, and so another tag, or with null none. `card` is an id, such as
    `blue-heavy-tank-3` or `spare-1`, or the words on the card. A model that had that card gets this one's.
    A unit takes the number of a card for its kind as its label, unless the players chose the label.
    """

    type: Literal["assign_card"] = "assign_card"
    model: Id
    card: Id | None


@rule_for(AssignCard)
def assign_card(state: State, command: AssignCard, step: Step) -> State:
    key, held, card = state.model(command.model).id, cards_of(state), None
    if key not in held:
        raise BAD_COMMAND(f"{state.name(key)} does not stand on the board, so it has no card.")
    if command.card is not None:
        by_id = {each.id: each for each in all_cards().values()}
        names = {each.id: each.name for each in by_id.values()}
        card = by_id[known_id("the printed set", "card", command.card, names)]
    if card == held[key]:
        raise NO_CHANGE(f"{state.name(key)} already has {'that' if card else 'no'} card.")
    changes = {key: card} | {other: held[key] for other, its in held.items() if card and its == card}
    after = with_cards(state, held, changes)
    sentences = []
    for model, new in changes.items():
        was, now = state.name(model), after.name(model)
        has = f"the card “{new.name}”" if new else "no card"
        sentences.append(f"{was} now has {has}{f', and is called {now}' * (now != was)}.")
    step.log("assign_card", sentences[0], subject=key)
    for sentence in sentences[1:]:
        step.note(sentence)
    return after
