"""The printed cards that models stand on. A card's words, tag and measurements are the same in every game."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property

from assistant.games.ogre.rules.rulebook.stats import read_data, standard_rulebook

UNIT_TAG, MONSTER_TAG = 0.8, 1.2
TAG_CELLS = 8
USUAL_ROOM = 0.5
NAME_STRIP = 0.2


@dataclass(frozen=True)
class Card:
    """The card with the tag `number`: the `ordinal`th for a `kind` in the army of a `colour`.

    A monster's has no colour, and a spare has no kind either. Behind the model's point come `room` inches for
    the miniature, a strip for the card's name, one cell of white, and then the tag.
    """

    number: int
    ordinal: int
    colour: str = ""
    kind: str = ""
    room: float = USUAL_ROOM
    for_monster: bool = False

    @property
    def tag_size(self) -> float:
        return MONSTER_TAG if self.for_monster else UNIT_TAG

    @property
    def tag_behind(self) -> float:
        """The inches from the model's point back to the tag's centre."""
        return round(self.room + NAME_STRIP + self.tag_size / TAG_CELLS + self.tag_size / 2, 4)

    @property
    def id(self) -> str:
        """The card's id in the API, such as "blue-heavy-tank-3", "godzilla-1" or "spare-12"."""
        return f"{self.colour}-{self.kind or 'spare'}-{self.ordinal}".lstrip("-")

    @property
    def words(self) -> tuple[str, str]:
        """The words and the number that are printed on it. A giant's first card has no number."""
        rules, number = standard_rulebook(), str(self.ordinal)
        if not self.kind:
            return "Spare", number
        if self.for_monster:
            return rules.monsters[self.kind].name, number * (self.ordinal > 1)
        kind = rules.units[self.kind]
        if kind.is_ogre:
            number = f"({number})" * (self.ordinal > 1)
        return f"{self.colour.capitalize()} {kind.word}", number

    @cached_property
    def name(self) -> str:
        """All that is printed on it, such as "Blue Heavy 3", "Red Mark V", "Godzilla" or "Spare 12"."""
        return " ".join(self.words).strip()


@cache
def all_cards() -> dict[int, Card]:
    """Reads every card, by the number of its tag."""
    cards, so_far = {}, Counter[tuple[str, str]]()
    for run in read_data("cards")["runs"]:
        fields = {key: value for key, value in run.items() if key not in ("first", "count")}
        series = run.get("colour", ""), run.get("kind", "")
        for number in range(run["first"], run["first"] + run["count"]):
            so_far[series] += 1
            cards[number] = Card(number, so_far[series], **fields)
    return cards
