"""Reads the guns of a question, each given by its strength or its kind, and names guns by kind and count."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Discriminator, Tag

from assistant.engine.formatting import listed
from assistant.engine.models import Id, suggest_or_list
from assistant.engine.objections import Refusal
from assistant.games.ogre.rules.combat import weapons
from assistant.games.ogre.rules.rulebook.stats import PartKind, Positive, Rulebook, UnitKind
from assistant.games.ogre.rules.state import State
from assistant.games.ogre.rules.tally.words import noun_for, some

GunOrStrength = Annotated[
    Annotated[Positive, Tag("strength")] | Annotated[Id, Tag("kind")],
    Discriminator(lambda gun: "kind" if isinstance(gun, str) and not gun.isdecimal() else "strength"),
]


@dataclass(frozen=True, slots=True)
class Gun:
    """A unit's or a squad's gun, or one weapon of an Ogre. `strength` is that of each of its `shots`.

    One that was given only by its strength has no `noun` or `kind`.
    """

    strength: float
    noun: str = ""
    shots: int = 1
    kind: str = ""
    is_antipersonnel: bool = False
    structure_factor: int = 1

    @property
    def attack(self) -> float:
        return self.strength * self.shots


def gun_kinds(rules: Rulebook) -> dict[str, UnitKind | PartKind]:
    """Lists the kinds of unit that have a gun of their own, and then the kinds of weapon."""
    kinds: dict[str, UnitKind | PartKind] = {**rules.units, **rules.parts}
    return {key: kind for key, kind in kinds.items() if kind.attack}


def read_guns(rules: Rulebook, given: Iterable[int | str], *, allows_ap: bool = False) -> list[Gun]:
    """Looks up each gun's strength. Raises Refusal for an unknown kind, or for an AP gun unless allowed."""
    kinds, guns = gun_kinds(rules), []
    for each in given:
        if isinstance(each, int):
            guns.append(Gun(each))
        elif each not in kinds:
            raise Refusal("unknown_id", f"There is no gun “{each}”{suggest_or_list(each, kinds)}")
        elif isinstance(kind := kinds[each], UnitKind):
            strength = kind.attack / kind.guns if kind.attack % kind.guns else kind.attack // kind.guns
            guns.append(
                Gun(strength, noun_for(kind), kind.guns, each, structure_factor=kind.structure_factor)
            )
        elif kind.is_antipersonnel and not allows_ap:
            raise Refusal("bad_target", "An AP gun cannot harm a monster or an Ogre.")
        else:
            guns.append(Gun(kind.attack, kind.name, 1, each, kind.is_antipersonnel))
    return guns


def each_shot(guns: Iterable[Gun]) -> list[Gun]:
    """Lists each gun once for every shot that it has."""
    return [gun for gun in guns for _ in range(gun.shots)]


def gun_in_game(state: State, firer: str) -> Gun:
    weapon = weapons.weapon(state, firer)
    kind = state.kind(weapon.unit)
    if weapon.part:
        return Gun(weapon.attack, weapon.part.name)
    return Gun(weapon.attack, noun_for(kind), kind.guns)


def shots_in_words(shots: Iterable[Gun]) -> str:
    """Names some shots by kind and count, as in "3 heavy tanks, 1 superheavy tank gun and 2 guns of 4"."""
    names = []
    for gun, count in Counter(shots).items():
        whole, odd = divmod(count, gun.shots)
        if not gun.noun:
            names.append(f"{some(count, 'gun')} of {gun.strength:g}")
        else:
            names.append(some(count, f"{gun.noun} gun") if odd else some(whole, gun.noun))
    return listed(names)
