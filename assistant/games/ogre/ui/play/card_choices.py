"""Lists models and printed cards for the dialogs that give a model another card."""

from functools import cached_property

from assistant.games.ogre.rules.board.cards import Card, all_cards
from assistant.games.ogre.rules.board.deal_cards import cards_of, series_for
from assistant.games.ogre.rules.state import Monster, State


class CardChoices:
    """`held` is each model's card, and `holders` the model that has each card."""

    def __init__(self, state: State) -> None:
        self._state, self.held = state, cards_of(state)

    @cached_property
    def holders(self) -> dict[Card, str]:
        return {card: model for model, card in self.held.items() if card}

    def models_by_kind(self, side: str) -> dict[str, list[str]]:
        """Lists a side's models under the name of each kind."""
        state, kinds = self._state, dict[str, list[str]]()
        for model in map(state.model, self.held):
            if model.side == side:
                kind = state.species(model) if isinstance(model, Monster) else state.kind(model)
                kinds.setdefault(kind.name, []).append(model.id)
        return kinds

    def made_for(self, model: str) -> list[Card]:
        series = series_for(self._state, self._state.model(model))
        return [card for card in all_cards().values() if (card.colour, card.kind) == series]

    def others_for(self, model: str) -> dict[str, list[Card]]:
        """Lists under headings the other cards that a model might use, with the spares first."""
        listed, is_monster = {*self.made_for(model), self.held[model]}, model in self._state.monsters
        groups: dict[str, list[Card]] = {"Spares": []}
        for card in all_cards().values():
            if card.for_monster == is_monster and card not in listed:
                heading = (card.colour.capitalize() or "Monsters") if card.kind else "Spares"
                groups.setdefault(heading, []).append(card)
        return groups
