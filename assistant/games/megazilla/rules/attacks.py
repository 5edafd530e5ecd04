"""MZ-20 to MZ-22, MZ-R18: works out which attacks hit the monster, and for how much."""

from collections import Counter
from dataclasses import dataclass

from assistant.games.megazilla.rules.pieces import CARDS, KINDS, AttackSort
from assistant.games.megazilla.rules.state import State, Unit

SHELL_DAMAGE = 3


@dataclass(frozen=True, slots=True)
class Attack:
    id: str
    name: str
    damage: int
    sort: AttackSort
    rule: str

    @property
    def cards(self) -> tuple[str, ...]:
        """Returns the cards that can cancel this attack."""
        return tuple(key for key, card in CARDS.items() if self.sort in card.cancels)


def strike_damage(kind: str, distance: int | None) -> int:
    if kind == "shell":
        return SHELL_DAMAGE if distance == 0 else 0
    return KINDS[kind].damage if distance == 0 else KINDS[kind].splash if distance == 1 else 0


def close_damage(state: State, unit: Unit) -> int:
    """MZ-R14: returns a unit's damage to a monster in or beside its block. Firing a shell may forfeit it."""
    return unit.stats.damage if state.rules.long_range_double or not unit.has_fired else 0


def attacks_on(state: State) -> list[Attack]:
    """Lists the attacks on the block where the monster was last seen, heaviest first."""
    attacks, numbers = [], Counter[str]()
    for unit in state.living:
        if close_damage(state, unit) and state.distance_to_monster(unit.at) in (0, 1):
            sort: AttackSort = "air" if "air" in unit.stats.traits else "close"
            attacks.append(Attack(unit.id, unit.name, unit.stats.damage, sort, "MZ-22"))
    for strike in state.strikes:
        if damage := strike_damage(strike.kind, state.distance_to_monster(strike.at)):
            numbers[strike.kind] += 1
            number = numbers[strike.kind]
            name = "Shell" if strike.kind == "shell" else KINDS[strike.kind].name
            rule = "MZ-21" if strike.kind == "nuke" else "MZ-20"
            attacks.append(Attack(f"{strike.kind}-{number}", f"{name} {number}", damage, strike.kind, rule))
    return sorted(attacks, key=lambda attack: -attack.damage)
