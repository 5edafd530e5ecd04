"""Edits the calculator's lists of guns and models, by working out the new list that each control gives."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal, get_args

from assistant.engine.number_parser import BadNumber, read_length
from assistant.engine.text import capitalized, in_unit, inches, join_text
from assistant.games.ogre.rules.rulebook.stats import Rulebook, Terrain, UnitKind
from assistant.games.ogre.rules.setup.scenario import MAX_MODELS
from assistant.games.ogre.rules.state import TREADS
from assistant.games.ogre.rules.tally.words import noun_for, some
from assistant.games.ogre.ui.calculator.question_form import PICK, QuestionForm
from assistant.games.ogre.ui.calculator.rules_source import RulesSource
from assistant.web.length_units import device_unit

TERRAINS = [(kind, "in the open" if kind == "clear" else f"in {kind}") for kind in get_args(Terrain)]
_DETAILS = {**dict(TERRAINS), "cover": "in hard cover", "far": "at long range"}
_ORDER = (*dict(TERRAINS), "far", "cover", "disabled")
QueryChange = dict[str, str | None]


@dataclass(frozen=True, slots=True)
class ListEntry:
    """A list entry, written KIND[/PART][:SQUADS][:DETAIL...][@INCHES][*COUNT]. A gun may be a strength."""

    kind: str
    details: tuple[str, ...]
    inches: str
    count: str

    @classmethod
    def read(cls, token: str) -> "ListEntry":
        entry, _, count = token.partition("*")
        model, _, inches = entry.partition("@")
        kind, *details = model.split(":")
        return cls(kind, tuple(details), inches, count)

    @property
    def squads(self) -> str:
        return next(filter(_is_count, self.details), "")

    @property
    def size(self) -> int:
        """The number of guns, models or squads that the entry stands for."""
        return int(self.squads or 1) * (int(self.count) if _is_count(self.count) else 1)

    def resized(self, size: int) -> "ListEntry":
        return replace(self.swapped(self.squads, ""), count=str(size) if size > 1 else "")

    @property
    def terrain(self) -> str:
        return next((detail for detail in self.details if detail in dict(TERRAINS)), "clear")

    def __str__(self) -> str:
        model = ":".join((self.kind, *self.details))
        return model + f"@{self.inches}" * bool(self.inches) + f"*{self.count}" * bool(self.count)

    def swapped(self, old: str, new: str) -> "ListEntry":
        """Replaces one detail, such as the terrain, with another. A default value is left out."""
        details = [detail for detail in self.details if detail != old]
        details += [] if new in ("", "clear") else [new]
        details.sort(key=lambda detail: _ORDER.index(detail) if detail in _ORDER else -1)
        return replace(self, details=tuple(details))


class ListEditor:
    """Edits one of a question's lists, such as its guns. `place` is the selected entry's index, or -1."""

    def __init__(self, asked: QuestionForm, name: str, source: RulesSource) -> None:
        self.name, self.tokens, self._source = name, asked.tokens(name), source
        places = {f"{name}:{place}": place for place in range(len(self.tokens[:MAX_MODELS]))}
        self.place = places.get(asked.pick, -1)
        self.entries = [ListEntry.read(token) for token in self.tokens[:MAX_MODELS]]

    @property
    def picked(self) -> ListEntry:
        return self.entries[self.place]

    def count_of(self, kind: str) -> int:
        return sum(entry.size for entry in self.entries if entry.kind.partition("/")[0] == kind)

    def labels(self) -> Iterator[tuple[str, str]]:
        """Yields each entry's kind and count, and its details, in words."""
        for entry in self.entries:
            key, _, part = entry.kind.partition("/")
            details = [
                _DETAILS.get(each, each) for each in (part, *entry.details) if each not in ("", entry.squads)
            ]
            details += [f"in groups of {entry.squads}"] if entry.squads and entry.count else []
            details += ["at " + _length(entry.inches)] if entry.inches else []
            words = join_text(", ", details)
            yield (
                self._name(key, entry.size),
                words if len(words) <= 60 else in_unit(words, device_unit())[:60],
            )

    def _name(self, key: str, count: int) -> str:
        rules, monsters = self._source.rules, self._source.monsters
        if key in monsters:
            return monsters[key].name + f" × {count}" * (count != 1)
        if key in rules.units or key in rules.parts:
            return capitalized(
                some(count, noun_for(rules.units[key]) if key in rules.units else rules.parts[key].name)
            )
        return capitalized(f"{some(count, 'gun')} of {key}") if _is_count(key) else key[:24] or "?"

    def toggled(self, place: int) -> QueryChange:
        """Selects an entry, or lets go of it if it is selected."""
        return {PICK: None} if place == self.place else self._pick(place)

    def _pick(self, place: int) -> QueryChange:
        return {PICK: f"{self.name}:{place}"}

    def added(self, token: str) -> QueryChange:
        return {self.name: ",".join([*self.tokens, token]), **self._pick(len(self.tokens))}

    def around(self, field: Literal["kind", "inches", "count"]) -> tuple[str, str]:
        """Returns the list's text before and after one field of the selected entry."""
        entry = self.picked.resized(1) if field == "count" else self.picked
        marked = {"kind": replace(entry, kind=","), "inches": replace(entry, inches=",")}
        lead, _, tail = str(marked.get(field, replace(entry, count=","))).partition(",")
        return ",".join([*self.tokens[: self.place], lead]), ",".join([tail, *self.tokens[self.place + 1 :]])

    def split(self) -> QueryChange:
        """Makes one of the selected entry's guns, models or squads an entry of its own, and selects that."""
        parts = self.picked.resized(self.picked.size - 1), self.picked.resized(1)
        return {self.name: self._with(*parts), **self._pick(self.place + 1)}

    def swapped(self, old: str, new: str) -> QueryChange:
        return {self.name: self._with(self.picked.swapped(old, new))}

    def terrains(self) -> dict[str, str]:
        """Builds a terrain menu for the selected entry. Each option's value is the whole edited list."""
        return {self._with(self.picked.swapped(self.picked.terrain, key)): words for key, words in TERRAINS}

    def parts_of(self, ogre: UnitKind) -> dict[str, str]:
        """Builds a menu of the selected Ogre's parts. Each option's value is the whole edited list."""
        whole = self.picked.kind.partition("/")[0]
        parts = {f"{whole}/{part}": name for part, name in part_names(self._source.rules, ogre).items()}
        kinds = {whole: "every part", **parts}
        return {self._with(replace(self.picked, kind=kind)): words for kind, words in kinds.items()}

    def removed(self) -> QueryChange:
        return {self.name: ",".join(self._others), PICK: None}

    def moved(self, by: int) -> QueryChange:
        tokens = self._others
        tokens.insert(self.place + by, self.tokens[self.place])
        return {self.name: ",".join(tokens), **self._pick(self.place + by)}

    def kinds_among(self, kinds: Collection[str]) -> list[str]:
        return [entry.kind for entry in self.entries if entry.kind in kinds]

    def _with(self, *entries: ListEntry) -> str:
        return ",".join([*self.tokens[: self.place], *map(str, entries), *self.tokens[self.place + 1 :]])

    @property
    def _others(self) -> list[str]:
        return [token for place, token in enumerate(self.tokens) if place != self.place]


def part_names(rules: Rulebook, ogre: UnitKind) -> dict[str, str]:
    return {part: rules.parts[part].name for part in ogre.weapons} | {TREADS: TREADS}


def _length(stated: str) -> str:
    try:
        return inches(read_length(stated), 3)
    except BadNumber:
        return stated


def _is_count(typed: str) -> bool:
    return typed.isdecimal() and len(typed) <= 4
