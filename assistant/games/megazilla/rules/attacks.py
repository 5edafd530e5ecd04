"""MZ-20 to MZ-22, MZ-R18: the attacks on the monster, and the best that its hand can do about them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Literal

from pydantic import Field

from assistant.engine.models import FrozenModel
from assistant.games.megazilla.rules.commands import Parry
from assistant.games.megazilla.rules.pieces import (
    CARDS,
    COPIES,
    DOMINO,
    KINDS,
    TRIPLE,
    UNKNOWN,
    Sort,
)
from assistant.games.megazilla.rules.state import State, Unit

SHELL_DAMAGE = 3
# The narrowest first, so that Tough Hide is left for what nothing else stops.
_DEFENCES = ("skyscrapers", "dodge", "tough-hide")


class Defend(FrozenModel):
    """Plays each `{card, attacks, domino?}`, where attacks are ids, and takes the damage that is left."""

    type: Literal["defend"] = "defend"
    cards: Annotated[tuple[Parry, ...], Field(max_length=3 * COPIES)] = ()


@dataclass(frozen=True, slots=True)
class Attack:
    id: str
    name: str
    damage: int
    sort: Sort
    rule: str

    @property
    def cards(self) -> tuple[str, ...]:
        """Those that can cancel it."""
        return tuple(key for key, card in CARDS.items() if self.sort in card.cancels)


@dataclass(frozen=True, slots=True)
class Defence:
    """`total` is the damage that gets through."""

    total: int
    command: Defend


def strike_damage(kind: str, distance: int | None) -> int:
    if kind == "shell":
        return SHELL_DAMAGE if distance == 0 else 0
    return KINDS[kind].damage if distance == 0 else KINDS[kind].splash if distance == 1 else 0


def close_damage(state: State, unit: Unit) -> int:
    """MZ-R14."""
    return unit.figures.damage if state.rules.long_range_double or not unit.has_fired else 0


def attacks_on(state: State) -> list[Attack]:
    """On the monster where it was last seen, the heaviest first."""
    attacks = [
        Attack(
            unit.id,
            unit.name,
            unit.figures.damage,
            "air" if "air" in unit.figures.traits else "close",
            "MZ-22",
        )
        for unit in state.living
        if close_damage(state, unit) and state.away(unit.at) in (0, 1)
    ]
    numbers = Counter[str]()
    for strike in state.strikes:
        if damage := strike_damage(strike.kind, state.away(strike.at)):
            numbers[strike.kind] += 1
            number = numbers[strike.kind]
            name = "Shell" if strike.kind == "shell" else KINDS[strike.kind].name
            rule = "MZ-21" if strike.kind == "nuke" else "MZ-20"
            attacks.append(Attack(f"{strike.kind}-{number}", f"{name} {number}", damage, strike.kind, rule))
    return sorted(attacks, key=lambda attack: -attack.damage)


def best_defence(state: State) -> Defence | None:
    """The least total that the hand allows, with the fewest cards. None if the hand is hidden."""
    if UNKNOWN in state.hand:
        return None
    attacks, hand = attacks_on(state), state.free_cards
    ways = [[(n, tripled) for n in range(hand[card] + 1) for tripled in range(n + 1)] for card in _DEFENCES]

    def outcomes() -> Iterator[tuple[int, int, list[tuple[str, bool, list[Attack]]]]]:
        for choice in product(*ways):
            if sum(tripled for _, tripled in choice) <= hand[DOMINO]:
                plays = _spent_on(attacks, choice)
                stopped = sum(attack.damage for _, _, cancelled in plays for attack in cancelled)
                yield -stopped, sum(map(sum, choice)), plays

    saving, _, plays = min(outcomes(), key=lambda outcome: outcome[:2])
    parries = (
        Parry(card=card, domino=domino, attacks=tuple(a.id for a in some)) for card, domino, some in plays
    )
    return Defence(sum(attack.damage for attack in attacks) + saving, Defend(cards=tuple(parries)))


def _spent_on(
    attacks: Sequence[Attack], choice: Sequence[tuple[int, int]]
) -> list[tuple[str, bool, list[Attack]]]:
    """Each card takes the heaviest attacks left to it. `choice` counts those played, and tripled."""
    left, plays = list(attacks), []
    for card, (count, tripled) in zip(_DEFENCES, choice, strict=True):
        for copy in range(count):
            cancelled = [a for a in left if a.sort in CARDS[card].cancels][: TRIPLE if copy < tripled else 1]
            left = [attack for attack in left if attack not in cancelled]
            plays.append((card, copy < tripled, cancelled))
    return plays
