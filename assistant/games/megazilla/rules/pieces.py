"""MZ-4 to MZ-6: the statistics of the JDF's counters and of the monster's cards."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from assistant.engine.formatting import listed

Trait = Literal["ground", "water", "air", "long_range", "missile"]
AttackSort = Literal["close", "air", "shell", "cruise-missile", "nuke"]

# This stands in for each card or counter that a seat may not see.
UNKNOWN = "unknown"
COPIES = 5
SHELLS = 12
DOMINO = "domino-effect"
TRIPLE = 3
LAND = ("city", "rural")
ANYWHERE = ("city", "rural", "water")


@dataclass(frozen=True, slots=True)
class CounterKind:
    """A kind of JDF counter. It starts on `starts_on` terrain or in reserve, unusable until `first_turn`."""

    name: str
    count: int
    move: int
    range: int
    damage: int
    traits: tuple[Trait, ...]
    starts_on: tuple[str, ...] = ()
    first_turn: int = 1
    least_move: int = 0
    splash: int = 0

    @property
    def terrains(self) -> tuple[str, ...]:
        """MZ-14: returns the terrains that this kind can enter."""
        if "water" in self.traits:
            return ANYWHERE if "ground" in self.traits else ("water",)
        return LAND if "ground" in self.traits else ANYWHERE


KINDS: dict[str, CounterKind] = {
    "police": CounterKind("Police", 10, 1, 1, 1, ("ground",), ("city",)),
    "soldiers": CounterKind("Army Soldiers", 18, 1, 1, 2, ("ground",), ("rural",)),
    "tank": CounterKind("Tanks", 10, 2, 1, 3, ("ground",), ("rural",)),
    "hovercraft": CounterKind("Hovercraft", 2, 2, 1, 1, ("ground", "water"), ("rural", "water")),
    "artillery": CounterKind("Artillery", 8, 1, 8, 3, ("ground", "long_range"), ("rural",)),
    "navy-ship": CounterKind("Navy Ships", 4, 2, 8, 3, ("water", "long_range"), ("water",)),
    "coast-guard": CounterKind("Coast Guard Boats", 6, 2, 1, 1, ("water",), ("water",)),
    "helicopter": CounterKind("Helicopter", 7, 4, 1, 3, ("air",), first_turn=2),
    "jet": CounterKind("Jet", 6, 8, 1, 3, ("air",), first_turn=3, least_move=4),
    "cruise-missile": CounterKind("Cruise Missile", 6, 0, 0, 5, ("missile",), first_turn=3),
    "nuke": CounterKind("Nuke", 2, 0, 0, 10, ("missile",), first_turn=3, splash=5),
    "scientist": CounterKind("The Scientist", 1, 2, 1, 0, ("ground",), LAND),
}


def _kinds_with(trait: Trait) -> tuple[str, ...]:
    return tuple(key for key, kind in KINDS.items() if trait in kind.traits)


@dataclass(frozen=True, slots=True)
class Card:
    """A monster card. It `cancels` some sorts of attack, or `kills` some kinds of unit at a `distance`."""

    name: str
    phase: Literal["orders", "damage", "destroy"] | None
    effect: str
    cancels: tuple[AttackSort, ...] = ()
    kills: tuple[str, ...] = ()
    distance: int = 1
    hits_stack: bool = True


CARDS: dict[str, Card] = {
    "regeneration": Card("Regeneration", "orders", "Heals 3 damage."),
    "megahustle": Card("Megahustle", "orders", "Adds a block to this turn’s move."),
    "tough-hide": Card(
        "Tough Hide", "damage", "Cancels any one attack.", ("close", "air", "shell", "cruise-missile", "nuke")
    ),
    "dodge": Card("Dodge", "damage", "Cancels a Cruise Missile or an air attack.", ("air", "cruise-missile")),
    "skyscrapers": Card("Skyscrapers", "damage", "Cancels a shell.", ("shell",)),
    "energy-breath": Card("Energy Breath", "destroy", "Destroys an adjacent stack.", kills=tuple(KINDS)),
    "stomp": Card(
        "Stomp", "destroy", "Destroys an adjacent ground unit.", kills=_kinds_with("ground"), hits_stack=False
    ),
    "swat": Card(
        "Swat", "destroy", "Destroys an adjacent air unit.", kills=_kinds_with("air"), hits_stack=False
    ),
    "tail-sweep": Card(
        "Tail Sweep",
        "destroy",
        "Destroys the Army Soldiers and Police of an adjacent stack.",
        kills=("police", "soldiers"),
    ),
    "tidal-wave": Card(
        "Tidal Wave", "destroy", "Destroys the water units of an adjacent stack.", kills=_kinds_with("water")
    ),
    "topple-building": Card(
        "Topple Building",
        "destroy",
        "Destroys the ground units of a stack exactly 2 blocks away.",
        kills=_kinds_with("ground"),
        distance=2,
    ),
    DOMINO: Card("Domino Effect", None, "Triples the card that it is played with."),
}

ALL_COUNTERS = Counter({key: kind.count for key, kind in KINDS.items()})
ALL_CARDS = Counter(dict.fromkeys(CARDS, COPIES))


def in_words(pieces: Iterable[str], table: Mapping[str, CounterKind] | Mapping[str, Card]) -> str:
    """Names and counts pieces in the order of `table`, which hides the order in which they were drawn."""
    counts = Counter(pieces)
    names = [
        f"{table[key].name}{f' ×{counts[key]}' if counts[key] > 1 else ''}" for key in table if counts[key]
    ]
    return listed(names) if names else "nothing"


def played_name(card: str, domino: bool) -> str:
    return f"{CARDS[card].name} with Domino Effect" if domino else CARDS[card].name
