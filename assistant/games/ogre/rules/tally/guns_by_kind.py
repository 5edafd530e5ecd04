"""Counts a side's guns by kind, and turns a count of each kind back into particular guns (OG-6)."""

from collections import Counter
from collections.abc import Iterable, Mapping

from assistant.engine.formatting import listed
from assistant.engine.text import capitalized
from assistant.games.ogre.rules.combat.weapons import Weapon, weapon, weapons_of
from assistant.games.ogre.rules.state import State, part_of
from assistant.games.ogre.rules.tally.words import noun_for, some


def gun_kind(state: State, gun: Weapon) -> str:
    """Names a gun's kind, as in "heavy-tank" or "superheavy/ap". An Ogre's or train's keep their ids."""
    if state.kind(gun.unit).is_ogre or state.kind(gun.unit).is_train:
        return gun.id
    return f"{gun.unit.kind}/{part_of(gun.id)}" if gun.part else gun.unit.kind


def count_of(state: State, gun: Weapon, shots: int) -> int:
    """Counts shots as players do: infantry in squads, parts one by one, and any other unit as one."""
    return shots if gun.part or state.kind(gun.unit).is_infantry else min(shots, 1)


def gun_name(state: State, gun: Weapon) -> str:
    """Names a kind of gun for a card, as in "Heavy tank" or "Main battery"."""
    return capitalized(gun.part.name) if gun.part else state.kind(gun.unit).name


def gun_words(state: State, gun: Weapon, count: int) -> str:
    """Counts guns of one kind, as in "3 heavy tanks" or "2 main batteries of Mark V (O1)"."""
    kind = state.kind(gun.unit)
    if gun.part is None:
        return some(count, noun_for(kind))
    if not kind.is_ogre:
        return some(count, gun.part.name)
    return state.name(gun.id) if count == 1 else f"{some(count, gun.part.name)} of {state.name(gun.unit.id)}"


def count_by_kind(state: State, volley: Mapping[str, int]) -> dict[str, tuple[Weapon, int]]:
    """Gives, for each kind in a volley, one of its guns and how many fire."""
    found: dict[str, tuple[Weapon, int]] = {}
    for firer, shots in volley.items():
        kind = gun_kind(state, gun := weapon(state, firer))
        found[kind] = (gun, found.get(kind, (gun, 0))[1] + count_of(state, gun, shots))
    return found


def volley_words(state: State, volley: Mapping[str, int]) -> str:
    """Lists a volley's guns by kind, as in "3 heavy tanks and 5 squads of infantry"."""
    return listed(gun_words(state, gun, count) for gun, count in count_by_kind(state, volley).values())


def who_fires(state: State, volley: Mapping[str, int]) -> tuple[str, str]:
    """Gives a volley's guns in words, and the verb that they take."""
    is_one = sum(count for _, count in count_by_kind(state, volley).values()) == 1
    return volley_words(state, volley), "fires" if is_one else "fire"


def guns_by_kind(state: State, side: str) -> dict[str, list[Weapon]]:
    """Lists the guns of a side's units on the board by kind, whether or not they can fire now."""
    found: dict[str, list[Weapon]] = {}
    for unit in state.units.values():
        if unit.side == side and state.is_present(unit):
            for gun in weapons_of(state, unit):
                found.setdefault(gun_kind(state, gun), []).append(gun)
    return found


def take_shots(state: State, guns: Iterable[Weapon], count: int, taken: dict[str, int]) -> int:
    """Adds up to `count` of these guns to the shots `taken`, and says how many it could not find.

    A squad that fires its heavy weapon has no other shot.
    """
    for gun in guns:
        left = gun.left
        if state.kind(gun.unit).is_infantry:
            others = [gun.unit.id, *(f"{gun.unit.id}/{part}" for part in gun.unit.parts)]
            free = gun.unit.squads - gun.unit.fired - sum(taken.get(other, 0) for other in others)
            left = min(left, free)
        if (number := min(count, count_of(state, gun, left))) > 0:
            taken[gun.id] = left if number == count_of(state, gun, left) else number
            count -= number
    return count


def counts_fired(state: State, side: str) -> dict[str, int]:
    """Counts the guns of each kind that a side has fired in this turn. Missiles are left out."""
    counts = Counter[str]()
    for kind, guns in guns_by_kind(state, side).items():
        for gun in guns:
            if not gun.is_spent_by_firing:
                counts[kind] += count_of(state, gun, gun.shots - gun.left)
    return dict(+counts)
