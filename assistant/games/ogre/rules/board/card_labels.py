"""Labels units after their cards, so that a miniature has one name on the table and on the screen."""

from collections.abc import Mapping
from dataclasses import replace

from assistant.games.ogre.rules.board.cards import Card
from assistant.games.ogre.rules.setup.forces import new_unit
from assistant.games.ogre.rules.side_colours import split_label
from assistant.games.ogre.rules.state import Model, Monster, State, Unit


def number_shown(state: State, model: Model) -> str:
    """Gives the number in a unit's label, or nothing for a giant or a label of the players' own."""
    if isinstance(model, Monster) or (kind := state.kind(model)).is_ogre or kind.prefix not in model.label:
        return ""
    return split_label(model.label, kind.prefix)[1]


def labelled_by_cards(state: State, cards: Mapping[str, Card | None]) -> State:
    """Gives each of these units the number of its card, if that is for its kind and its army lacks it.

    Labels must differ, so where two armies have the same kind, the later has its colour too: H1 and Red H1.
    """
    following = {
        key: card
        for key, card in cards.items()
        if card and card.kind == state.model(key).kind and number_shown(state, state.model(key))
    }
    if not following:
        return state
    units = dict(state.units)
    labels = {monster.label for monster in state.monsters.values()}
    numbers: set[tuple[str, str, str]] = set()
    sides_without_colour: dict[str, set[str]] = {}

    def settle(unit: Unit) -> None:
        number = number_shown(state, unit)
        labels.add(unit.label)
        numbers.add((unit.side, unit.kind, number))
        if unit.label == state.kind(unit).prefix + number:
            sides_without_colour.setdefault(unit.kind, set()).add(unit.side)
        units[unit.id] = unit

    for unit in state.units.values():
        if unit.id not in following:
            settle(unit)
    for key, card in following.items():
        unit = units[key]
        label = f"{state.kind(unit).prefix}{card.ordinal}"
        if label in labels or sides_without_colour.get(unit.kind, set()) - {unit.side}:
            label = f"{card.colour.capitalize()} {label}"
        if label in labels or (unit.side, unit.kind, str(card.ordinal)) in numbers:
            label = (
                unit.label if unit.label not in labels else new_unit(state.rules, units, unit.kind, "").label
            )
        settle(unit if label == unit.label else replace(unit, label=label))
    return replace(state, units=units)
