"""Describes the cards on which a player of the calculator counts guns and models, or chooses a target."""

from collections.abc import Iterable
from dataclasses import dataclass

from assistant.engine.formatting import counted
from assistant.engine.text import capitalized, inches, say
from assistant.games.ogre.advice.guns import gun_kinds
from assistant.games.ogre.pictures import picture_of_kind
from assistant.games.ogre.rules.rulebook.stats import PartKind, Rulebook
from assistant.games.ogre.rules.state import TREADS
from assistant.games.ogre.ui.calculator.one_attack import targets_in
from assistant.games.ogre.ui.calculator.rules_source import RulesSource

# These come first, in this order, then the players' own kinds. The rest wait behind "More kinds".
_COMMON = (
    *("godzilla", "heavy-tank", "missile-tank", "light-tank", "superheavy"),
    *("gev", "howitzer", "infantry", "mobile-howitzer"),
)
_FIXTURES = {"structure": "structure", "block": "town", "any": "heavy-tank"}


@dataclass(frozen=True, slots=True)
class KindCard:
    key: str
    name: str
    picture: str
    colour: str
    figures: str = ""
    counts_squads: bool = False
    is_own: bool = False

    @property
    def is_common(self) -> bool:
        return self.is_own or self.key in _COMMON


def gun_cards(rules: Rulebook, *, with_ap: bool = False) -> list[KindCard]:
    return _common_first(
        _card(rules, key, capitalized(kind.name), say("Attack {} at {}", kind.attack, inches(kind.range)))
        for key, kind in gun_kinds(rules).items()
        if with_ap or not (isinstance(kind, PartKind) and kind.is_antipersonnel)
    )


def model_cards(source: RulesSource, *, with_monsters: bool = False) -> list[KindCard]:
    rules = source.rules
    cards = [_card(rules, key, kind.name) for key, kind in source.monsters.items() if with_monsters]
    for key, kind in rules.units.items():
        if not (kind.is_off_board or kind.arms_train):
            figures = f"Defence {kind.defence} · " * (kind.is_vehicle or kind.is_infantry)
            cards.append(_card(rules, key, kind.name, figures + counted(kind.cost, "point")))
    return _common_first(cards)


def target_cards(source: RulesSource) -> list[KindCard]:
    """Lists one attack's targets: the common ones, an Ogre's parts and buildings, and then the rest."""
    rules = source.rules
    names = {key: kind.name for key, kind in source.monsters.items()} | targets_in(rules)
    cards = [_card(rules, key, name) for key, name in names.items()]
    return _common_first(sorted(cards, key=lambda card: card.key in (*rules.units, *source.monsters)))


def _common_first(cards: Iterable[KindCard]) -> list[KindCard]:
    return sorted(
        cards,
        key=lambda card: _COMMON.index(card.key) if card.key in _COMMON else len(_COMMON) + (not card.is_own),
    )


def _card(rules: Rulebook, key: str, name: str, figures: str = "") -> KindCard:
    if kind := rules.units.get(key):
        colour = "red" if kind.is_ogre else "blue"
        return KindCard(
            key, name, picture_of_kind(rules, key), colour, figures, kind.is_infantry, bool(kind.like)
        )
    if key in _FIXTURES:
        return KindCard(key, name, _FIXTURES[key], "grey")
    if key != TREADS and key not in rules.parts:
        return KindCard(key, name, picture_of_kind(rules, key), "green")
    owners = [each for each, unit in rules.units.items() if key in unit.weapons]
    if owners and not any(rules.units[each].is_ogre for each in owners):
        return KindCard(key, name, picture_of_kind(rules, owners[0]), "blue", figures)
    return KindCard(key, name, "mark-5", "red", figures)
