"""Gives each model a card to stand on, which it keeps whatever happens to the others."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from assistant.engine.cache import cache_per_state
from assistant.engine.objections import RefusalCode
from assistant.games.ogre.rules.board.card_labels import labelled_by_cards, number_shown
from assistant.games.ogre.rules.board.cards import USUAL_ROOM, Card, all_cards
from assistant.games.ogre.rules.map_facts import shape_of
from assistant.games.ogre.rules.side_colours import side_colour
from assistant.games.ogre.rules.state import Model, Monster, State

ID_TAKEN = RefusalCode("id_taken", "A new unit would have the same id as a monster, structure or bridge.")

LONGEST_OGRE_ROOM, LONGEST_MONSTER_ROOM = 1.5, 6


@cache_per_state
def cards_of(state: State) -> dict[str, Card | None]:
    """Gives the card of each model that can stand on the board, or None for a model that has none.

    In a game from before there were cards, each model gets the one with the number on its label.
    """
    models = [model for model in state.models.values() if _can_stand(state, model)]
    stored = {model.id: state.cards[model.id] for model in models if model.id in state.cards}
    cards = {key: None if number is None else all_cards()[number] for key, number in stored.items()}
    if waiting := [model for model in models if model.id not in cards]:
        cards |= _deal(state, waiting, cards, by_label=True)
    return {model.id: cards[model.id] for model in models}


def deal_cards(before: State, after: State) -> State:
    """Takes back the cards of models that have left the game, and deals cards to new ones."""
    models = after.models
    _require_own_ids(after)
    kept = {key: card for key, card in cards_of(before).items() if key in models}
    new = [model for key, model in models.items() if key not in kept and _can_stand(after, model)]
    return with_cards(after, kept, _deal(after, new, kept) if new else {})


def _require_own_ids(state: State) -> None:
    """Refuses a unit of a player's own kind whose id, such as "bunker-1", is taken by something else."""
    for key in state.units.keys() & {*state.monsters, *state.ground.structures, *state.ground.bridges}:
        kind = state.kind(state.units[key]).name
        raise ID_TAKEN(f"The table uses the id “{key}”, which a {kind} needs. Give one of them another id.")


def with_cards(state: State, cards: Mapping[str, Card | None], changes: Mapping[str, Card | None]) -> State:
    """Stores every model's card. Those in `changes` get another, and are labelled to match it."""
    numbers = {key: card.number if card else None for key, card in {**cards, **changes}.items()}
    return labelled_by_cards(replace(state, cards=numbers), changes)


def series_for(state: State, model: Model) -> tuple[str, str]:
    """Gives the colour and the kind of the cards that are made for a model."""
    return "" if isinstance(model, Monster) else _colour_of(state, model.side), model.kind


_colour_of = cache_per_state(side_colour)


def _can_stand(state: State, model: Model) -> bool:
    return isinstance(model, Monster) or not (state.kind(model).is_off_board or state.kind(model).arms_train)


def _deal(
    state: State, models: list[Model], held: Mapping[str, Card | None], by_label: bool = False
) -> dict[str, Card | None]:
    """Deals the cards made for these models, then spares, and then any that are left, the last first."""
    free = _free_cards(state, held)
    dealt: dict[str, Card | None] = dict.fromkeys(model.id for model in models)
    for model in models if by_label else ():
        own, number = free.get(series_for(state, model), []), number_shown(state, model)
        dealt[model.id] = _take(own, (card for card in own if str(card.ordinal) == number))
    for model in models:
        own = free.get(series_for(state, model), [])
        dealt[model.id] = dealt[model.id] or _take(own, _suitable(state, model, own))
    spares = free.pop(("", ""), [])
    others = [card for cards in free.values() for card in cards][::-1]
    for pile in (spares, others):
        pile.sort(key=lambda card: card.room)
        for model in sorted(models, key=lambda model: not state.is_giant(model)):
            dealt[model.id] = dealt[model.id] or _take(pile, _suitable(state, model, pile))
    return dealt


def _free_cards(state: State, held: Mapping[str, Card | None]) -> dict[tuple[str, str], list[Card]]:
    """Sorts the cards that nobody has by colour and kind, without those that bear a model's name."""
    taken = {card.number for card in held.values() if card}
    named = {(series_for(state, model), number_shown(state, model)) for model in map(state.model, held)}
    free: dict[tuple[str, str], list[Card]] = {}
    for card in all_cards().values():
        if card.number not in taken and ((card.colour, card.kind), str(card.ordinal)) not in named:
            free.setdefault((card.colour, card.kind), []).append(card)
    return free


def _take(pile: list[Card], choices: Iterable[Card]) -> Card | None:
    if card := next(iter(choices), None):
        pile.remove(card)
    return card


def _suitable(state: State, model: Model, cards: Collection[Card]) -> Iterable[Card]:
    """Picks out the cards whose tags the miniature would not hide. One made for its kind suits any unit."""
    is_monster, room = isinstance(model, Monster), USUAL_ROOM
    if state.is_giant(model):
        room = min(
            shape_of(state, model).bounds[3], LONGEST_MONSTER_ROOM if is_monster else LONGEST_OGRE_ROOM
        )
    return (
        card
        for card in cards
        if card.for_monster == is_monster and (card.room >= room or (card.colour and card.kind == model.kind))
    )
