"""Loads the Power Cards. Each is a list of effects in data/cards.toml, and no rule names a card."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from assistant.engine.models import FrozenModel, did_you_mean
from assistant.engine.rule_text import load_game_data
from assistant.games.king_of_tokyo.rules.faces import shows

Moment = Literal[
    "always",
    "any_time",
    "arrival",  # The card comes from the deck or is newly mimicked. A change of owner does not count.
    "purchase",
    "departure",
    "turn_start",
    "roll",
    "rival_roll",
    "boost",
    "second_boost",
    "resolve",
    "attack",
    "defence",
    "heavy_loss",
    "yield",
    "zero_health",
    "any_fall",
    "buy",
    "turned_up",
    "turn_end",
]
Action = Literal["points", "energy", "heal", "hurt", "drain", "seize", "turn", "charge", "pay_out", "deflate"]
Modifier = Literal[
    "dice",
    "rolls",
    "attack",
    "splash",
    "poison",
    "shrink",
    "max_health",
    "more_energy",
    "more_health",
    "discount",
]
Ability = Literal["reach", "dodge", "shield", "hide", "ignore", "rebirth", "trap", "peek", "poach"]
Choice = Literal[
    "reroll", "free_reroll", "set_die", "probe", "share", "mimic", "snap_up", "sell", "short_turn"
]
Kind = Action | Modifier | Ability | Choice


class Effect(FrozenModel):
    """One effect of a card: `at` a moment, `do` something of size `n` to `whom`, if its conditions hold.

    An optional effect costs `price` energy, and `spends` a token, the card, or its one use in the turn.
    """

    at: Moment
    do: Kind
    n: int = 1
    whom: Literal["owner", "rivals", "all"] = "owner"
    showing: str = ""
    in_tokyo: bool = False
    when: Literal["always", "last", "harmless", "no_energy"] = "always"
    per_energy: int = 0
    face: str = ""
    price: int = 0
    spends: Literal["nothing", "token", "card", "use"] = "nothing"

    def fits(self, faces: str, is_in_tokyo: bool) -> bool:
        return shows(faces, self.showing) and (is_in_tokyo or not self.in_tokyo)


class Card(FrozenModel):
    name: str
    cost: int
    text: str
    effects: tuple[Effect, ...]
    is_kept: bool
    copies: int = 1


CARDS = {
    name: Card(name=name, is_kept=pile == "keep", **entry)
    for pile, entries in load_game_data(__name__, "cards").items()
    for name, entry in entries.items()
}
DECK = tuple(name for name, card in CARDS.items() for _ in range(card.copies))
RANK = {name: rank for rank, name in enumerate(CARDS)}


def _check_card_name(name: str) -> str:
    if name not in CARDS:
        raise ValueError(f"there is no card “{name[:40]}”{did_you_mean(name, CARDS)}")
    return name


CardName = Annotated[str, AfterValidator(_check_card_name), Field(json_schema_extra={"enum": [*CARDS]})]
