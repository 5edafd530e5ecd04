"""The state of a game of King of Tokyo. A step changes a copy, so a returned state never changes."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, Self

from pydantic import Field

from assistant.games.king_of_tokyo.rules.cards import CARDS, DECK, RANK, CardName, Effect, Kind, Moment
from assistant.games.king_of_tokyo.rules.faces import DICE, MAX_DICE, ROLLS, Faces
from assistant.games.king_of_tokyo.rules.house_rules import HouseRules

HEALTH, MAX_HEALTH, POINTS_TO_WIN, MONSTERS_FOR_THE_BAY = 10, 12, 20, 5
Count = Annotated[int, Field(ge=0, le=1_000_000)]
Place = Literal["outside", "city", "bay"]
Phase = Literal["first", "roll", "resolve", "buy", "end", "over"]
PLACE_NAMES: dict[Place, str] = {"outside": "Outside", "city": "Tokyo City", "bay": "Tokyo Bay"}
TaskKind = Literal[
    "mimic", "start", "probe", "resolve", "numbers", "heals", "energy", "attack",
    "hurt", "dodge", "shield", "absorb", "rescue", "land", "falls", "yield", "enter",
    "shop", "snap_up", "sell", "end", "finish", "short_turn", "next",
]  # fmt: skip
DEFENCES: tuple[TaskKind, ...] = ("dodge", "shield", "absorb", "rescue")


@dataclass(slots=True, eq=False)
class HeldCard:
    """A Keep card that a monster holds. Mimic `copies` a card of the monster `copied_from`."""

    card: CardName
    tokens: Count = 0
    is_used: bool = False
    copies: CardName | None = None
    copied_from: Count | None = None

    @property
    def acts_as(self) -> str:
        return self.copies or self.card

    @property
    def name(self) -> str:
        return f"{self.card} ({self.copies})" if self.copies else self.card

    @property
    def effects(self) -> tuple[Effect, ...]:
        return CARDS[self.card].effects + (CARDS[self.copies].effects if self.copies else ())


@dataclass(slots=True, eq=False)
class Monster:
    seat: Count
    name: str
    health: Count = HEALTH
    points: Count = 0
    energy: Count = 0
    place: Place = "outside"
    poison: Count = 0
    shrink: Count = 0
    cards: list[HeldCard] = field(default_factory=list)
    is_out: bool = False

    @property
    def id(self) -> str:
        """Returns the id that names the monster in events, which is its seat number."""
        return str(self.seat)

    @property
    def is_in_tokyo(self) -> bool:
        return self.place != "outside"

    @property
    def max_health(self) -> int:
        return min(MAX_HEALTH, HEALTH + self.total("max_health"))

    def effects(self, at: Moment) -> list[tuple[HeldCard, Effect]]:
        found = [(held, effect) for held in self.cards for effect in held.effects if effect.at == at]
        return sorted(found, key=lambda pair: RANK[pair[0].acts_as])

    def powers(self, do: Kind) -> list[tuple[HeldCard, Effect]]:
        return [(held, effect) for held in self.cards for effect in held.effects if effect.do == do]

    def total(self, do: Kind) -> int:
        return sum(effect.n for _, effect in self.powers(do))

    def dice(self, short: int = 0) -> int:
        return max(0, min(MAX_DICE, DICE + self.total("dice") - self.shrink - short))

    @property
    def rolls(self) -> int:
        return ROLLS + self.total("rolls")


@dataclass(frozen=True, slots=True)
class Task:
    """A queued piece of work for the monster `who`. The meaning of the other fields depends on `kind`."""

    kind: TaskKind
    who: Count
    n: Count = 0
    card: CardName | None = None
    victims: tuple[Count, ...] = ()
    picks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Question:
    """The question on which the first queued task is waiting. `options` has a label for each answer."""

    kind: TaskKind
    who: Count
    text: str
    rule: str
    options: dict[str, str]


@dataclass(slots=True)
class Wound:
    """The health that the monster `who` is about to lose, before its defensive cards are applied."""

    who: Count
    loss: Count
    is_attack: bool = False
    healed: Count = 0
    has_chosen: bool = False
    flees: bool = False


@dataclass(frozen=True, slots=True)
class ExtraTurn:
    """An extra turn that the monster `who` is owed, with `short` dice fewer than usual."""

    who: Count
    short: Count = 0


@dataclass(frozen=True, slots=True)
class Trap:
    """The damage that a yielding monster's card will do to whoever takes its place in Tokyo."""

    place: Place
    who: Count
    card: CardName
    loss: Count


@dataclass(slots=True)
class Turn:
    """The current turn. `faces` is empty until dice are entered or, if `is_by_tablet`, thrown by the app."""

    number: Count = 0
    who: Count = 0
    short: Count = 0
    dice: Annotated[int, Field(ge=0, le=MAX_DICE)] = DICE
    rolls_left: Count = ROLLS
    faces: Faces = ""
    is_by_tablet: bool = False
    is_probed: bool = False
    rolled_in_tokyo: bool = False
    attacks: Count = 0
    shops: bool = True
    has_hurt: bool = False
    is_cut_short: bool = False
    short_turns: Annotated[int, Field(ge=0, le=100)] = 0
    shielded: tuple[Count, ...] = ()
    traps: tuple[Trap, ...] = ()


@dataclass(slots=True)
class State:
    """The whole game. The deck, market and discards are empty unless the tablet `deals` the cards.

    `regular` is the monster that last had a turn which was not an extra one. `agenda` is the task queue.
    """

    rules: HouseRules
    monsters: Annotated[list[Monster], Field(min_length=2, max_length=6)]
    deals: bool = False
    deck: tuple[CardName, ...] = ()
    market: tuple[CardName, ...] = ()
    discards: tuple[CardName, ...] = ()
    shuffles: Count = 0
    phase: Phase = "first"
    turn: Turn = field(default_factory=Turn)
    regular: Count = 0
    extras: tuple[ExtraTurn, ...] = ()
    agenda: tuple[Task, ...] = ()
    wounds: list[Wound] = field(default_factory=list)
    question: Question | None = None
    winner: Count | None = None

    def copied(self) -> Self:
        monsters = [replace(each, cards=[copy(held) for held in each.cards]) for each in self.monsters]
        return replace(self, monsters=monsters, turn=copy(self.turn), wounds=[copy(w) for w in self.wounds])

    @property
    def active(self) -> Monster:
        return self.monsters[self.turn.who]

    @property
    def living(self) -> list[Monster]:
        return [monster for monster in self.monsters if not monster.is_out]

    def rivals(self, of: Monster) -> list[Monster]:
        """Returns the other living monsters, clockwise from this one."""
        others = self.monsters[of.seat + 1 :] + self.monsters[: of.seat]
        return [monster for monster in others if not monster.is_out]

    def at(self, place: Place) -> Monster | None:
        return next((monster for monster in self.monsters if monster.place == place), None)

    @property
    def is_bay_open(self) -> bool:
        return self.rules.use_bay and len(self.living) >= MONSTERS_FOR_THE_BAY

    @property
    def cards_not_in_play(self) -> list[str]:
        """Returns the sorted names of the cards of which at least one copy is not in play."""
        return sorted(Counter(DECK) - Counter(held.card for each in self.monsters for held in each.cards))
