"""Gives each model a card to stand on, which it keeps whatever happens to the others."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.engine.cache import cache_per_state
from assistant.games.ogre.rules.board.cards import USUAL_ROOM, Card, all_cards
from assistant.games.ogre.rules.map_facts import shape_of
from assistant.games.ogre.rules.side_colours import side_colour
from assistant.games.ogre.rules.state import Model, Monster, State

LONGEST_OGRE_ROOM, LONGEST_MONSTER_ROOM = 1.5, 7


@cache_per_state
def cards_of(state: State) -> dict[str, Card | None]:
    """Gives the card of each model that can stand on the board, or None for a model that has none.

    Models with no entry in the state, as in a game from before there were cards, are dealt theirs in order.
    """
    models = [model for model in state.models.values() if can_stand(state, model)]
    waiting = [model for model in models if model.id not in state.cards]
    numbers = state.cards | _deal(state, waiting) if waiting else state.cards
    return {
        model.id: None if (number := numbers[model.id]) is None else all_cards()[number] for model in models
    }


def can_stand(state: State, model: Model) -> bool:
    return isinstance(model, Monster) or not state.kind(model).is_off_board


def with_cards(state: State, cards: Mapping[str, Card | None]) -> State:
    """Stores the cards of those models that are in the game, and forgets all others."""
    models = state.models
    numbers = {key: card.number if card else None for key, card in cards.items() if key in models}
    return replace(state, cards=numbers)


def _deal(state: State, models: list[Model]) -> dict[str, int | None]:
    """Deals the cards made for these models, then spares, and then any that are left, the last first."""
    taken = {state.cards.get(key) for key in state.models}
    free: dict[tuple[str, str], list[Card]] = {}
    for card in all_cards().values():
        if card.number not in taken:
            free.setdefault((card.colour, card.kind), []).append(card)
    colours = {side.id: side_colour(state, side.id) for side in state.scenario.sides}
    dealt = {}
    for model in models:
        is_monster = isinstance(model, Monster)
        own = free.get(("" if is_monster else colours[model.side], model.kind), [])
        dealt[model.id] = _take(own, is_monster, _room_needed(state, model) if is_monster else 0)
    spares = free.pop(("", ""), [])
    others = [card for cards in free.values() for card in cards][::-1]
    for pile in (spares, others):
        pile.sort(key=lambda card: card.room)
        for model in models:
            if dealt[model.id] is None:
                dealt[model.id] = _take(pile, isinstance(model, Monster), _room_needed(state, model))
    return dealt


def _take(pile: list[Card], for_monster: bool, room: float) -> int | None:
    """Removes the first card that has enough room from a pile, and gives its number."""
    fitting = (at for at, card in enumerate(pile) if card.for_monster == for_monster and card.room >= room)
    return None if (at := next(fitting, None)) is None else pile.pop(at).number


def _room_needed(state: State, model: Model) -> float:
    """Measures how far a miniature reaches behind its point, up to the most that any card allows for."""
    if not state.is_giant(model):
        return USUAL_ROOM
    most = LONGEST_MONSTER_ROOM if isinstance(model, Monster) else LONGEST_OGRE_ROOM
    return min(float(shape_of(state, model).bounds[3]), most)
